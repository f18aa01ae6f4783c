#!/bin/sh
# Takes an installed `pinion`, and makes, plays, tests, edits and exports a game with 3D physics.
# With `c` after it, the game has C code too.
set -eu

pinion=$1 language=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME="$scratch"
unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_STATE_HOME
set -x

"$pinion" new game --template 3d
cp -R "$(dirname "$0")/../physics3d/drop" drop
if [ "$language" = c ]; then
    "$pinion" create plugin Turret --path game
    "$pinion" create plugin Turret --path drop
fi

"$pinion" run game --headless --strict --frames 5 --screenshot played.png
"$pinion" test game --strict
"$pinion" edit game --frames 2 --screenshot edited.png
[ -s played.png ]
[ -s edited.png ]
"$pinion" run drop --headless --strict --frames 60 | grep -x landed

"$pinion" export drop -o exported
mv exported "given away"
rm -r drop
env -i "given away/drop" --headless --strict --frames 60 | grep -x landed
