#!/bin/sh
# Records a game on one thread with the `pinion` given, and has it verified on others.
set -eux

pinion=$1
game=$(dirname "$0")/drop
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$pinion" run "$game" --headless --strict --frames 120 --threads 1 --record "$scratch/drop" --full
for threads in 2 8; do
    "$pinion" run "$game" --headless --strict --threads $threads --replay "$scratch/drop"
done
"$pinion" test "$game"
