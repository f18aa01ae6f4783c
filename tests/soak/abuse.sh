#!/bin/sh
# Runs tests/lua/test_abuse.c with many seeds, under ASan and UBSan. Each has a process of its own, so that one
# fault hides no other.
#
#     PINION_SEEDS       How many; 300.
#     PINION_FIRST_SEED  The first; 1.
set -eu

mkdir -p "${1:?usage: tests/soak/abuse.sh BUILD}/soak/address"
work=$(cd "$1/soak/address" && pwd)
cd "$(dirname "$0")/../.."

cmake -S . -B "$work" -G Ninja --log-level=WARNING -DPINION_TESTS=ON -DPINION_REQUIRE_JOLT=ON \
    -DPINION_SANITIZE=address,undefined,float-cast-overflow \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1' -DCMAKE_CXX_FLAGS_DEBUG='-O1 -g1' >/dev/null
cmake --build "$work" --target lua_abuse

export UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=handle_abort=1:hard_rss_limit_mb=4096
first=${PINION_FIRST_SEED:-1}
count=${PINION_SEEDS:-300}
failures=0
for seed in $(seq "$first" $((first + count - 1))); do
    log=$work/abuse_$seed.log
    if PINION_TRACE=1 PINION_SEEDS=1 PINION_FIRST_SEED=$seed "$work/tests/lua_abuse" >"$log" 2>&1; then
        rm "$log"
    else
        echo "Seed $seed failed; its calls are in $log"
        failures=$((failures + 1))
    fi
done
echo "$count seeds from $first: $failures failed"
[ $failures = 0 ]
