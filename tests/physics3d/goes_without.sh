#!/bin/sh
# Takes a reason, and the words of a `pinion` that has no 3D physics. A game must say why once, and go on.
set -eux

reason=$1
shift
output=$("$@" run "$(dirname "$0")/drop" --headless --frames 60 2>&1)
[ "$(echo "$output" | sed "1s/.*there is no 3D physics: .*$reason.*/told/")" = "told
running" ]
