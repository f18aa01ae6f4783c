#!/bin/sh
# Takes the unpacked tarball. Ships a C program as docs/c.md says, and runs it once the tarball is gone.
set -eux

mv "$1" pinion
export PKG_CONFIG_PATH="$PWD/pinion/lib/pkgconfig"

mkdir -p shipped/lib
cc /tests/install/consumer/game.c -o shipped/game -Wl,-rpath='$ORIGIN/lib' $(pkg-config --cflags --libs pinion)
cp -RL pinion/lib/pinion/*.so* pinion/lib/pinion/spare shipped/lib
cp -R pinion/share/doc/pinion/licenses shipped

rm -r pinion
env -i shipped/game | grep '3D physics 1'
