#!/bin/sh
# Follows the tutorial given, with the pinion in the folder given. A paragraph that starts with a `path` is followed by
# that file's contents. After each step the game must pass `check` and that step's case in tutorials/, and then the
# step's own commands are run.
set -eu

page=$1
cases=$(dirname "$0")/tutorials/$(basename "$page" .md).lua
PATH=$2:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/game"
cd "$scratch/game"

save_files() {
    awk -v step="$1" '
        /^## / { is_here = $2 == step "." }
        !is_here { next }
        /^```/ { is_code = !is_code; if (!is_code) { close(path); path = "" }; next }
        is_code { print > path; next }
        /^`(resources|system|tests)\// && last == "" {
            split($0, words, "`")
            path = words[2]
            system("mkdir -p $(dirname " path ")")
        }
        /^    pinion / && !/^    pinion run/ { print > "../commands" }
        { last = $0 }' "$page"
}

steps=$(grep -c '^## [0-9]' "$page")
[ "$steps" -ge 4 ]
for step in $(seq "$steps"); do
    echo "Step $step"
    : >../commands
    save_files "$step"
    pinion check --strict
    if [ -s ../commands ]; then
        sh -ex ../commands
    else
        mkdir -p tests
        cp "$cases" tests/steps.lua
        pinion test --strict --filter "steps.lua: $step."
        rm tests/steps.lua
    fi
done

for program in ../*_linux/game; do
    "$program" --headless --strict --frames 60
done
