#!/bin/sh
# Installs the build given, moves the tree, and makes a game from it in each of the three ways.
set -eu

build=$1 libdir=$2 has_jolt=$3 has_editor=$4
tests=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

greets() {
    output=$("$@")
    [ "$output" = "hello from Lua 5.4, 3D physics $has_jolt" ]
}

DESTDIR=$scratch/staged cmake --install "$build" --prefix /opt/pinion
prefix="$scratch/moved here é"
mv staged/opt/pinion "$prefix"
cp -R "$tests/consumer" .

# Nothing may lead back to the checkout.
if grep -rF "$(dirname "$(dirname "$tests")")" "$prefix/$libdir/cmake" "$prefix/$libdir/pkgconfig"; then
    exit 1
fi

if readelf --dynamic "$prefix"/bin/* "$prefix/$libdir"/pinion/*.so 2>/dev/null | grep -E 'PATH.*(\[|:)/'; then
    exit 1
fi

cmake -S consumer -B built -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build built
greets built/game

# pkg-config escapes the blanks in a path for a shell to read, as in a Makefile.
flags=$(PKG_CONFIG_PATH="$prefix/$libdir/pkgconfig" pkg-config --cflags --libs pinion)
eval "\"\$CC\" -std=c11 -Wall -Wextra -Wpedantic -Werror consumer/game.c -o game $flags"
greets ./game

if [ "$has_jolt" = 1 ]; then
    "$prefix/bin/pinion" run "$tests/../physics3d/drop" --headless --strict --frames 60 | grep -x landed

    # A game is shipped with the two files beside it.
    mkdir shipped
    mv game "$prefix/$libdir"/pinion/*.so* shipped
    greets shipped/game
    "$prefix/bin/pinion" run "$tests/../physics3d/drop" --headless --frames 1 2>&1 | grep 'no 3D physics: libpinion_jolt.so'
    mv shipped/*.so* "$prefix/$libdir/pinion"
fi

if [ "$has_editor" = 1 ]; then
    ldd "$prefix/bin/pinion-edit" | grep -E 'imgui|glfw' | grep -cF "$prefix" | grep -x 2
    DISPLAY= WAYLAND_DISPLAY= HOME=$scratch "$prefix/bin/pinion" edit --frames 2 --screenshot gallery.png
    [ -s gallery.png ]
    rm "$prefix/bin/pinion-edit"
fi
"$prefix/bin/pinion" edit 2>&1 | grep 'this build has no editor'

mkdir -p project/system bin
cp consumer/game.c project/system
ln -s "$prefix/bin/pinion" bin/pinion
export CFLAGS=-DIN_PROJECT
play() {
    greets bin/pinion run project --headless --frames 1
}
is_rebuilt() {
    before=$(stat --format %y "project/.pinion/$1")
    play || exit
    [ "$(stat --format %y "project/.pinion/$1")" != "$before" ]
}
play
[ "$(cat project/.pinion/.gitignore)" = "*" ]
if is_rebuilt game; then
    exit 1
fi

# A new engine is noticed.
touch -t 200001010000 "$prefix/$libdir/libpinion.a"
is_rebuilt game
touch -t 200001010000 "$prefix/include/pinion/world.h"
is_rebuilt system/game.o
