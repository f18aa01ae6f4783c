#!/bin/sh
# The files in version1/ were written for, or by, the first release. They never change, and must always open
# whole. A copy of each that claims a newer version must be refused, and left as it is.
# Usage: files.sh PINION
set -eu
pinion=$1
frozen=$(dirname "$0")/version1
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cp -R "$frozen/." "$scratch"
cd "$scratch"
export XDG_DATA_HOME="$scratch/data"

play() {
    "$pinion" run --headless --strict --frames 1 -- "$1"
}

"$pinion" check --strict
play settings | diff settings.txt -
for scene in level packed saved/game.scene saved/game.bscene; do
    play "$scene" | diff level.txt -
done
"$pinion" run --headless --replay saved/play.rec | diff play.txt -

# The file must be named, with its version, by the command that follows.
refuses() {
    file=$1
    shift
    cp "$file" older
    case $file in
    *.rec) printf '\002' | dd of="$file" bs=1 seek=21 conv=notrunc 2>/dev/null ;;
    *.bscene | *.btemplate) LC_ALL=C sed -i 's/\(version.\)\x01/\1\x02/' "$file" ;;
    *) sed -i 's/"version": 1/"version": 2/' "$file" ;;
    esac
    cp "$file" newer
    "$@" >said 2>&1 || true
    if ! grep -q "$(basename "$file").*version\"\{0,1\} 2, and this Pinion reads" said; then
        echo "a newer $file was not refused:" >&2
        cat said >&2
        exit 1
    fi
    cmp "$file" newer
    mv older "$file"
}

for file in resources/*.config resources/*.json resources/*/*.anim resources/actor_templates/* resources/scenes/*; do
    refuses "$file" "$pinion" check
done
for file in data/pinion/Frozen/*.save; do
    refuses "$file" play settings
done
for file in saved/game.*; do
    refuses "$file" play "$file"
    refuses "$file" "$pinion" convert resources/scenes/level.scene "$file"
done
refuses saved/play.rec "$pinion" run --headless --replay saved/play.rec
