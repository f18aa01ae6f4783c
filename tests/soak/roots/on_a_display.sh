#!/bin/sh
# Runs a command with nothing in its environment but an X display, and checks that it drew there.
set -eux

rm -f display window.png
mkfifo display
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp 3>display &
trap 'kill $!' EXIT
read -r number <display
env -i DISPLAY=":$number" SDL_VIDEODRIVER=x11 "$@" --screenshot window.png
[ -s window.png ]
