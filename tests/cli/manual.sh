#!/bin/sh
# The man page, and the completions as bash and zsh give them at a terminal. Takes the program and docs/.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
pinion=$1
docs=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
    echo "$*" >&2
    exit 1
}

"$pinion" --man >pinion.1
MANWIDTH=2000 LC_ALL=C.UTF-8 man --warnings=w -l pinion.1 >page 2>warnings
[ ! -s warnings ] || fail "$(cat warnings)"
tr -s ' ' <page >squeezed
commands=$("$pinion" --help | sed -n 's/^  pinion \([a-z][a-z]*\) .*/\1/p')
for command in $commands; do
    "$pinion" "$command" --help | tr -s ' ' | tr -d '`' | sed 's/^Usage: //' | while read -r line; do
        case $line in
        -*) grep -qrF -- "${line%% *}" "$docs" || fail "no page of docs/ has ${line%% *} of $command" ;;
        esac
        tr -d '\n' <squeezed | tr -s ' ' | grep -qF -- "$line" || fail "the man page lacks: $line"
    done
done

mkdir -p shells/functions play/resources/scenes/caves 'play/my game/resources/scenes'
"$pinion" --completions bash >shells/pinion.bash
"$pinion" --completions zsh >shells/functions/_pinion
! "$pinion" --completions fish 2>/dev/null || fail "there are completions for fish"
cd play
touch shot.png shot.txt myth.svg resources/scenes/caves/deep.bscene 'resources/scenes/boss $(touch ran).scene' \
    'my game/resources/scenes/title.scene'

# What is typed before a tab, and the arguments that the command then gets.
cat >../cases <<'END'
conv|[convert]
--vers|[--version]
--completions z|[--completions][zsh]
run --headl|[run][--headless]
build --vs|[build][--vscode]
run my|[run][my game]
run --headless my|[run][--headless][my game]
run --frames 3 my|[run][--frames][3][my game]
run --frames my|[run][--frames][my]
run -- --headl|[run][--][--headl]
run --screenshot sh|[run][--screenshot][shot.png]
run --input shot.t|[run][--input][shot.txt]
run --scene caves/|[run][--scene][caves/deep]
run --scene=bo|[run][--scene=boss $(touch ran)]
run my\ game --scene t|[run][my game][--scene][title]
new --template mu|[new][--template][multiplayer]
new --template=3|[new][--template=3d]
create pl|[create][plugin]
create script sh|[create][script][sh]
convert shot.png myt|[convert][shot.png][myth.svg]
END
cut -d'|' -f2 ../cases >../expected
for shell in bash zsh; do
    cut -d'|' -f1 ../cases | HOME=$folder zsh -f "$here/press_tab.zsh" $shell "$folder/shells" "$folder/$shell.out"
    sed 's|/\]|]|' "../$shell.out" | diff ../expected - || fail "$shell completes otherwise"
done
[ ! -e ran ] || fail "the name of a scene was run"
