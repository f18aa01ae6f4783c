#!/bin/sh
# Goes just past each limit that the manual states, each in a process with a cap on its memory and its CPU time.
# tests/lua/specs/limits.lua lists the cases, and fails if the manual has a limit that none of them tries.
#
#     LIMITS_COSTS  Those to run, of "cheap dear vast others"; all. The others are cases of other tests.
set -eu

mkdir -p "${1:?usage: tests/soak/limits.sh BUILD}/soak/limits"
build=$(cd "$1" && pwd)
work=$build/soak/limits
cd "$(dirname "$0")/../.."
costs=${LIMITS_COSTS:-cheap dear vast others}
specs="$build/tests/lua_specs $PWD/tests/lua/spec.lua $PWD/tests/lua/specs/limits.lua"
failed=0

# Takes a name, a cap in MiB, one in seconds, and the command. The Lua heap's reserved addresses are no data.
try() {
    name=$1 mebibytes=$2 seconds=$3 result=passed
    shift 3
    /usr/bin/time -o "$work/usage" -f '%U %S %M' prlimit --data=$((mebibytes << 20)) --cpu="$seconds" "$@" \
        >"$work/log" 2>&1 </dev/null || { result=FAILED failed=1; }
    tail -n 1 "$work/usage" | awk '{ printf "%6.1f %6d  ", $1 + $2, $3 / 1024 }'
    echo "$result  $name"
    [ $result = passed ] || tail -n 20 "$work/log"
}

run_cases() {
    grep "	$1	" "$work/list" >"$work/cases"
    while IFS='	' read -r number _ title; do
        try "$title" "$2" "$3" env PINION_LIMIT="$number" $specs
    done <"$work/cases"
}

# Each of these programs runs whole, so its cap on time is for all of its cases.
run_others() {
    tests=$(cut -f 2 "$work/list" | sed -n 's,/test_\(.*\)\.c$,_\1,p; s,/specs/\(.*\)\.lua$,_\1,p' | sort -u)
    cmake --build "$build" --target soak_limits $(echo "$tests" | grep -v ^lua_) >"$work/log" || { cat "$work/log" && exit 1; }
    for test in $tests; do
        try "$test" 2048 60 ctest --test-dir "$build" --output-on-failure --no-tests=error -R "^$test\$"
    done
    for case in $(sed -n 's/^ *[A-Z]*_TEST(\(.*\)),$/\1/p' tests/soak/limits/dear.c); do
        try "$case" 2048 10 "$build/tests/soak_limits" "$case"
    done
}

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DPINION_TESTS=ON >/dev/null
cmake --build "$build" --target lua_specs
PINION_LIMIT=list $specs >"$work/list"

printf '%6s %6s\n' 'CPU s' MiB
try "the manual has no limit that nothing tries" 2048 60 ctest --test-dir "$build" --output-on-failure -R '^lua_limits$'
for cost in $costs; do
    case $cost in
    cheap) run_cases cheap 512 2 ;;
    dear) run_cases dear 1024 5 ;;
    vast) run_cases vast 5120 60 ;;
    others) run_others ;;
    esac
done
exit $failed
