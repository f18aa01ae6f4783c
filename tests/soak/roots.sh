#!/bin/sh
# Tries the packages, exports and the README's commands, each in a fresh Debian 12. PINION_ROOTS chooses among the
# cases. Those from `install` on build the last commit, not the working tree.
set -eu

cases=${PINION_ROOTS:-deb tarball game server install user user_conda root root_conda}
checkout=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1/soak/roots"
build=$(cd "$1" && pwd)

# The packages are made as the user. With `packed` after the folder, those that are there are used.
if [ "${2-}" != packed ]; then
    make -C "$checkout" package BUILD="$build"
    [ "$(id -u)" -eq 0 ] || exec sudo --preserve-env env "PATH=$PATH:/usr/sbin" "$0" "$build" packed
fi

version=$("$build/pinion" --version | cut -d ' ' -f 2)
work=$build/soak/roots
root=$work/root
. "$checkout/tests/soak/roots/root.sh"

# First without what it recommends, which only C may need.
try_deb() {
    cp "$build/pinion_${version}_"*.deb "$root/pinion.deb"
    install_packages /pinion.deb
    as_user /tests/install/commands.sh pinion lua
    install_packages $(dpkg-deb --field "$root/pinion.deb" Recommends | sed 's/ |[^,]*//g; s/,//g') pkgconf xvfb
    as_user /tests/install/commands.sh pinion c
    as_user /tests/soak/roots/on_a_display.sh pinion edit --frames 2
    as_user sh -c 'cc /tests/install/consumer/game.c -o game $(pkg-config --cflags --libs pinion) && ./game'
    as_root apt-get purge --yes pinion
    [ -z "$(find "$root/usr" -iname '*pinion*')" ]
}

try_tarball() {
    install_packages $desktop
    cp "$build/pinion-$version-"*.tar.gz "$root/pinion.tar.gz"
    as_user sh -c 'tar -xf /pinion.tar.gz && mv pinion-* "my tools"'
    as_user /tests/install/commands.sh "/home/user/my tools/bin/pinion" lua
    as_user /tests/soak/roots/on_a_display.sh "my tools/bin/pinion" edit --frames 2
    install_packages gcc libc6-dev pkgconf
    as_user /tests/install/commands.sh "/home/user/my tools/bin/pinion" c
    as_user /tests/soak/roots/ship_c_program.sh "my tools"
}

try_game() {
    install_packages $desktop
    "$build/pinion" export "$checkout/examples/island" -o "$root/island"
    as_user /tests/soak/roots/on_a_display.sh /island/island --strict --frames 3
    cp "$root/home/user/window.png" "$work/game.png"
}

try_server() {
    "$build/pinion" export "$checkout/examples/island" -o "$root/island" --server
    as_user env -i /island/island --server --strict --bind 127.0.0.1 --port 0 --frames 60
}

# Takes the user, and whether conda is there.
clone_and_run() {
    home=$(enter "$1" pwd)
    git clone --quiet "file://$checkout" "$root$home/pinion"
    install_packages make ccache
    if [ "$1" = user ]; then
        install_packages sudo
        echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
    fi
    if [ "$2" = conda ]; then
        cp "$(command -v micromamba)" "$root/usr/local/bin"
    fi
    as_root chown -R "$1:" "$home" /var/cache/ccache
    enter "$1" make -C pinion run
    [ -s "$root$home/pinion/build/defense.png" ]
}

# Root installs, and another user plays.
try_install() {
    clone_and_run root conda
    as_root sh -c 'make -C pinion install && find . -mindepth 1 -delete'
    as_user /tests/install/commands.sh pinion c
}

try_readme() {
    clone_and_run "$@"
    enter "$1" make -C pinion test
}

try_user() { try_readme user none; }
try_user_conda() { try_readme user conda; }
try_root() { try_readme root none; }
try_root_conda() { try_readme root conda; }

trap 'remove_root; chown -R --reference="$build" "$work"' EXIT
failed=0
for case in $cases; do
    start=$(date +%s)
    # As a condition, the subshell would ignore `set -e`.
    set +e
    (set -ex; make_root; "try_$case") >"$work/$case.log" 2>&1 </dev/null
    status=$?
    set -e
    result=passed
    if [ $status -ne 0 ]; then
        result="FAILED, see $work/$case.log"
        failed=1
    fi
    printf '%-12s %5d s  %s\n' "$case" $(($(date +%s) - start)) "$result"
done
exit $failed
