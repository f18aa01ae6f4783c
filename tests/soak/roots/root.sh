# A Debian 12 in the folder $root, and commands in it. What is kept between roots is in $work.
# Each command has mounts and processes of its own, which end with it. So nothing is mounted when a root is removed.

# A graphics driver and a window system.
desktop="libgl1 libegl1 libgl1-mesa-dri xvfb"

# Takes the user, and the command.
enter() {
    unshare --mount --pid --kill-child "$checkout/tests/soak/roots/enter.sh" "$root" "$work" "$@"
}

as_root() { enter root "$@"; }
as_user() { enter user "$@"; }

install_packages() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

remove_root() {
    rm -rf --one-file-system "$root"
}

# The root reaches the network as this machine does.
copy_network_settings() {
    apt-config dump | grep -E '^Acquire::(https?::|Check-)' >"$root/etc/apt/apt.conf.d/99machine" || true
    cp /etc/hosts /etc/resolv.conf "$root/etc"
    cp -RL /usr/local/share/ca-certificates "$root/usr/local/share" # of no use until that package is installed
    export -p | grep -iE '^export (https?|no)_proxy=' >>"$root/etc/environment" || true
}

make_base() {
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | head -n 1)
    eval "$(apt-config shell proxy Acquire::http::Proxy)"
    http_proxy=${proxy-${http_proxy-}} unshare --mount debootstrap --variant=minbase bookworm "$root" "${mirror:?}"
    tar -C "$root" --exclude='*.deb' -cf "$work/base.new" .
    mv "$work/base.new" "$work/base.tar"
    remove_root
}

make_root() {
    remove_root
    [ -f "$work/base.tar" ] || make_base
    mkdir -p "$work/archives/partial" "$work/ccache" "$root/var/cache/ccache"
    tar -C "$root" -xf "$work/base.tar"
    mkdir -m 1777 "$root/tmp/.X11-unix"
    cp -R "$checkout/tests" "$root/tests"
    chmod -R a+rX "$root/tests"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/speed"
    # The cache hides no missing package: ccache reads every header again, and linking is not cached.
    printf '%s\n' CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_DIR=/var/cache/ccache \
        CCACHE_BASEDIR=\$HOME CCACHE_NOHASHDIR=1 "CMAKE_FLAGS='${CMAKE_FLAGS-}'" >"$root/etc/environment"
    copy_network_settings
    as_root useradd --create-home user
    as_root apt-get update -qq
}
