#!/bin/sh
# Has the Lua language server judge games by the types that `pinion build` writes. A line that ends in `-- wrong: CODE`
# must draw that warning, and no other line any. A GAME is a project's folder, or the name of a starter.
set -eu

[ $# -gt 2 ] || {
    echo "usage: $0 SERVER PINION GAME..." >&2
    exit 2
}
server=$1 pinion=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

failed=0
for game; do
    copy=$work/$(basename "$game")
    if [ -d "$game" ]; then
        cp -R "$game" "$copy"
        "$pinion" build "$copy" --vscode >/dev/null
    else
        "$pinion" new "$copy" --template "$game" >/dev/null
    fi

    # Its status is 1 after any warning.
    "$server" --check="$copy" --checklevel=Warning --check_format=pretty --logpath="$work/log" --metapath="$work/meta" |
        tr '\r' '\n' | sed 's/\x1b\[[0-9;]*m//g' >"$work/report"
    awk -F: -v copy="$copy/" '
        index($0, copy) == 1 { place = substr($1, length(copy) + 1) ":" $2 }
        place && match($0, /\([a-z-]+\)$/) { print place, substr($0, RSTART + 1, RLENGTH - 2); place = "" }
    ' "$work/report" | sort -u >"$work/found"
    (cd "$copy" && grep -rn --include='*.lua' -e '-- wrong: ' . || true) |
        sed 's/^\.\/\([^:]*:[0-9]*\):.*-- wrong:/\1/' | sort >"$work/wanted"

    verdict=ok
    summary='Diagnosis complete'
    [ -s "$work/wanted" ] || summary='no problems found'
    if ! diff "$work/wanted" "$work/found" >&2 || ! grep -q "$summary" "$work/report"; then
        grep -v '^- ' "$work/report" >&2
        verdict=FAILED failed=1
    fi
    printf '%-12s %3d warnings  %s\n' "$(basename "$game")" "$(wc -l <"$work/found")" $verdict
done
exit $failed
