#!/bin/sh
# Takes a root, the folder of the caches, a user and a command. Only for namespaces of its own; see root.sh.
set -eu

root=$1 caches=$2 user=$3
shift 3
mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
mount -t devpts -o ptmxmode=666 devpts "$root/dev/pts"
mount -t tmpfs tmpfs "$root/dev/shm"
mount --bind "$caches/archives" "$root/var/cache/apt/archives"
mount --bind "$caches/ccache" "$root/var/cache/ccache"
chroot "$root" /usr/bin/setpriv --reuid="$user" --regid="$user" --init-groups --reset-env \
    /bin/sh -ac '. /etc/environment && cd && "$@"' sh "$@"
