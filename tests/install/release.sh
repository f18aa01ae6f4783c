#!/bin/sh
# Makes the .deb and the tarball of the build given, and uses each from where it is unpacked.
# tests/soak/roots.sh installs them on machines that have nothing else.
set -eu

build=$1
tests=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

# The libraries that the files in these folders name, and that are not among them.
needed_by() {
    find "$@" -name export -prune -o -printf '%f\n' >present
    find "$@" -name export -prune -o -xtype f ! -name '*.a' -exec objdump -p {} + | sed -n 's/ *NEEDED *//p' |
        sort -u | grep -vxFf present
}

has_licenses() {
    folder=$1/share/doc/pinion/licenses
    shift
    for name; do
        grep -qi copyright "$folder/$name.txt"
    done
}

cpack --config "$build/CPackConfig.cmake" -B .

dpkg-deb --extract pinion_*.deb deb
"$tests/commands.sh" "$scratch/deb/usr/bin/pinion" lua
has_licenses deb/usr imgui glfw jolt-physics fonts-inter fonts-material-design-icons-iconfont fonts-dejavu-core \
    liblua5.4-dev libstb-dev rapidjson-dev
[ -s deb/usr/share/man/man1/pinion.1.gz ]
[ -s deb/usr/share/zsh/vendor-completions/_pinion ]
if find deb -name '*.so*' -exec file {} + | grep 'not stripped'; then
    exit 1
fi

# The dependencies can be met, and they include the package of each library that a program names or opens.
depends=$(dpkg-deb --field pinion_*.deb Depends)
dpkg-checkbuilddeps -I -d "$depends" /dev/null
{ needed_by deb/usr/bin deb/usr/lib/pinion && echo libEGL.so.1; } | sed 's|^|*-linux-gnu/|' |
    xargs dpkg-query --search | sed 's/:.*//' >needed
echo "$depends" | tr , '\n' | awk '{ print $1 }' >declared
grep -qx libvulkan1 needed
if grep -vxFf declared needed; then
    exit 1
fi

tar -xf pinion-*.tar.gz
prefix="$scratch/moved here é"
mv pinion-*/ "$prefix"
"$tests/commands.sh" "$prefix/bin/pinion" c
has_licenses "$prefix" libsdl2-2.0-0 libpulse0 libvulkan1 libbox2d2

# It lacks only what any desktop has. Of the rest, it takes sound from the machine and its own libraries from itself.
needed_by "$prefix/bin" "$prefix/lib/pinion" >needed
grep -qx libc.so.6 needed
if grep -vFf "$prefix/lib/pinion/export/game.assumed" needed; then
    exit 1
fi
ldd "$prefix/bin/pinion-edit" | grep -F "$prefix" >own
[ "$(grep -cE 'libSDL2|libbox2d|libvulkan' own)" = 3 ]
if grep /spare/ own; then
    exit 1
fi
