#!/bin/sh
# Fails if a link between the pages of the repository given leads to no file or heading, or if the README lacks a page.
set -eu
cd "$1"

# The pages are read twice: for their headings, and then for their links.
awk '
    function fault(text) { print text; failed = 1 }
    function check(link,    parts, path) {
        split(link, parts, "#")
        path = parts[1] == "" ? FILENAME : FILENAME ~ /^docs/ ? "docs/" parts[1] : parts[1]
        if (FILENAME == "README.md") listed[path]
        if (!(path in pages) && system("test -e " path) != 0) fault(FILENAME ": there is no " parts[1])
        else if (parts[2] != "" && !((path, parts[2]) in anchors)) fault(FILENAME ": there is no heading for " link)
    }
    !is_second {
        pages[FILENAME]
        if (sub(/^#+ /, "")) {
            anchor = tolower($0)
            gsub(/ /, "-", anchor)
            gsub(/[^a-z0-9_-]/, "", anchor)
            anchors[FILENAME, anchor]
        }
        next
    }
    {
        for (rest = $0; match(rest, /\]\([^):]*\)/); rest = substr(rest, RSTART + RLENGTH))
            check(substr(rest, RSTART + 2, RLENGTH - 3))
    }
    END {
        for (page in pages) if (page != "README.md" && !(page in listed)) fault("README.md: it does not list " page)
        exit failed
    }' README.md docs/*.md is_second=1 README.md docs/*.md
