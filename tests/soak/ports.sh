#!/bin/sh
# Has compilers for Windows and macOS check the engine and the editor, and runs tests/ports under Wine.
set -u

work=$(realpath -m "${1:?usage: tests/soak/ports.sh BUILD}/soak/ports")
mkdir -p "$work"
failed=0

# With UCRT, as under MSYS2; Debian's MinGW would link the older msvcrt. Optimising the whole program drops the
# calls of utf8proc, which Debian does not have for Windows.
build_for_windows() {
    cc=x86_64-w64-mingw32-gcc-posix
    $cc -dumpspecs | sed 's/-lmsvcrt/-lucrt/' >"$work/ucrt.specs" &&
        (cd src/base/windows && x86_64-w64-mingw32-windres manifest.rc "$work/manifest.o") &&
        cp /usr/include/utf8proc.h "$($cc -print-file-name=libwinpthread-1.dll)" "$work" &&
        $cc -specs="$work/ucrt.specs" -std=c11 -D_UCRT -O1 -flto -Wl,--stack,8388608 -Iinclude -Isrc -Itests \
            -I"$work" tests/ports/*.c src/base/windows/*.c src/base/generic/*.c src/platform/windows/*.c \
            $(printf 'src/base/%s.c ' file jobs log map memory system task text thread underlay) \
            "$work/manifest.o" -lpthread -o "$work/ports.exe"
}

run_under_wine() {
    export WINEPREFIX="$work/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
    build_for_windows && timeout 600 wine "$work/ports.exe"
    status=$?
    wineserver --wait
    return $status
}

# Takes the row's name, and a command.
row() {
    name=$1
    shift
    if "$@" >"$work/log" 2>&1; then
        printf '%-32s ok\n' "$name"
    else
        cat "$work/log" >&2
        printf '%-32s FAILED\n' "$name"
        failed=1
    fi
}

row "tests/ports under Wine" run_under_wine
row "Compiled for Windows" tools/check-ports windows src editor
row "Compiled for macOS" tools/check-ports macos src editor
exit $failed
