#!/bin/sh
# Plays each example for an hour of game time, headless and on random input, and fails if its memory grows.
#
#     HOURS_GAMES    Those to play; all.
#     HOURS_MINUTES  Of game time; 60.
#     HOURS_SEED     Of the game and of its input; 1.
set -eu

mkdir -p "${1:?usage: tests/soak/hours.sh BUILD}/soak/hours"
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
export HOURS_MINUTES="${HOURS_MINUTES:-60}" HOURS_SEED="${HOURS_SEED:-1}"

# How to play: the `scene` that is the game itself, the `keys` to press there, after how many moves the mouse
# `clicks`, the key that would `pause` it, one to press `first`, and the `answer` to type into a menu.
habits_of() {
    scene='' keys='left right up down space return' clicks=1 pause='' first='' answer=''
    case $1 in
    castle) scene=castle keys='w a s d left right up down space' ;;
    defense) scene=battle keys='1 2 3 4 u s space' pause=escape ;;
    island) scene=island keys='w a s d left right up down space f' ;;
    menus) scene=glade keys='left right up down i' pause=escape answer=Bramble ;;
    platformer) scene=meadow keys='left right d space down' pause=escape ;;
    shooter) scene=match keys='left right up down z x' clicks=0 pause=escape ;;
    physics) clicks=30 ;;
    save_and_load) keys=l first=s ;;
    esac
    export scene keys clicks pause first answer
}

# `headless` and `tweens` have no loop to play: they take no input, and end after three seconds.
all_games() {
    for project in examples/*/resources examples/c/*/resources; do
        basename "$(dirname "$project")"
    done
    grep -l pn_run examples/c/*.c | xargs basename -s .c
}

play() (
    habits_of "$1"
    if [ -f "examples/c/$1.c" ]; then
        cd "$build/soak/hours" && "$build/tests/soak/hours/hour_$1"
    else
        cd "$(find examples -maxdepth 2 -name "$1")" && "$build/tests/soak/hours/hour_project" "$1"
    fi
)

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DPINION_TESTS=ON >/dev/null
cmake --build "$build" --target hours

echo "Peaks in MiB, in the first and the last third of $HOURS_MINUTES minutes"
printf '%-14s %6s %7s %16s %16s %16s %6s\n' Game Played Sounds Resident Allocated Lua 'CPU s'
failed=0
for game in ${HOURS_GAMES:-$(all_games)}; do
    printf '%-14s ' "$game"
    play "$game" 2>&1 >/dev/null || failed=1
done
exit $failed
