#!/bin/sh
# Fails if a link between the pages of the repository given leads to no file or heading, or if the README lacks a page.
set -eu
cd "$1"

anchors_of() {
    sed -n 's/^#\{1,\} //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

faults=$(
    for page in README.md docs/*.md; do
        grep -o '](\([^):]*\))' "$page" | sed 's/^](//; s/)$//' | sort -u | while read -r link; do
            file=${link%%#*}
            path=$(dirname "$page")/${file:-$(basename "$page")}
            if [ ! -e "$path" ]; then
                echo "$page: there is no $file"
            elif [ "$link" != "$file" ] && ! anchors_of "$path" | grep -qx -- "${link#*#}"; then
                echo "$page: there is no heading for $link"
            fi
        done
        [ "$page" = README.md ] || grep -qF "]($page)" README.md || echo "README.md: it does not list $page"
    done
)
[ -z "$faults" ] || { echo "$faults" >&2 && exit 1; }
