#!/bin/sh
# Runs each fuzz target under ASan and UBSan until it has had its share of CPU time.
#
#     FUZZ_TARGETS  Those to run; all.
#     FUZZ_SECONDS  Of CPU time for each; 600.
#     FUZZ_CORPUS   The folder that keeps their inputs from run to run.
set -eu

mkdir -p "${1:?usage: tests/soak/fuzz.sh BUILD}/soak/fuzz"
work=$(cd "$1/soak/fuzz" && pwd)
corpus=$(realpath -m "${FUZZ_CORPUS:-$work/corpus}")
cd "$(dirname "$0")/../.."

# The files whose strings are a target's dictionary.
parsers_of() {
    case $1 in
    svg) echo src/svg/*.c src/assets/drawing.c ;;
    tiled) echo src/assets/tiled*.c src/tilemap/*.c ;;
    script) echo src/input/script.c src/input/names.c ;;
    scene | beve) echo src/scene/plan*.c src/scene/scene.c src/base/value.h src/base/easing.c src/lua/values.c ;;
    recording | server | client) echo tests/fuzz/project/resources/input.json ;;
    others)
        echo src/app/config.c src/input/action_map.c src/input/bindings_read.c src/scene/save_slots.c src/ui/theme.c
        echo src/assets/sheet.c src/assets/timeline.c src/assets/string_table.c src/assets/plurals.c src/assets/gltf*.c
        ;;
    esac
}

fuzz() (
    export TMPDIR="$scratch" UBSAN_OPTIONS=print_stacktrace=1
    export ASAN_OPTIONS=quarantine_size_mb=16:malloc_context_size=3 # more of either only slows the runs
    grep -oh '"[A-Za-z$#@][A-Za-z0-9_.:=-]*"' $(parsers_of "$1") | sort -u >"$work/$1.words"
    mkdir -p "$corpus/$1" "$work/faults"
    "$work/fuzzer" --target="$1" --sow="$corpus/$1"
    "$work/fuzzer" --target="$1" --seconds="${FUZZ_SECONDS:-600}" -dict="$work/$1.words" -max_len=8192 \
        -rss_limit_mb=4096 -print_final_stats=1 -entropic_scale_per_exec_time=1 \
        -artifact_prefix="$work/faults/$1-" "$corpus/$1"
)

CC=clang CXX=clang++ cmake -S tests/fuzz -B "$work" -G Ninja --log-level=WARNING >/dev/null
cmake --build "$work" --target fuzzer

# Targets write and sync files in each run.
scratch=$(mktemp -d -p /dev/shm)
trap 'rm -rf "$scratch"' EXIT

failed=0
printf '%-10s %12s %8s  %s\n' Target Runs Edges Result
for target in ${FUZZ_TARGETS:-scene beve svg tiled script recording server client others}; do
    log=$work/$target.log
    result=passed
    fuzz "$target" >"$log" 2>&1 || { result="failed; see $log" && failed=1; }
    printf '%-10s %12s %8s  %s\n' "$target" "$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")" \
        "$(sed -n 's/^#.* cov: \([0-9]*\).*/\1/p' "$log" | tail -n 1)" "$result"
done
exit $failed
