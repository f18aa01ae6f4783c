#!/bin/sh
# Fails if a page of the repository given has a pn_ or PN_ name that no public header has. One that ends in an
# underscore is a prefix, and NAME stands for any word.
set -eu
cd "$1"

grep -owE '(pn|PN)_\w+' include/pinion/*.h README.md docs/*.md | awk -F: '
    $1 ~ /\.h$/ { declared = declared " " $2 " "; next }
    !seen[$0]++ {
        pattern = $2
        sub(/_$/, "_[^ ]+", pattern)
        sub(/_NAME_/, "_[^ ]+_", pattern)
        if (declared !~ " " pattern " ") { print $1 ": no header has " $2; failed = 1 }
    }
    END { exit failed }'
