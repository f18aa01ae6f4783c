#!/bin/sh
# Each public header compiles alone, as strict C11 and as C++, and pinion.h includes it.
# Usage: headers.sh INCLUDE_FOLDER, with CC and CXX set.
set -eu
cd "$1"
flags='-fsyntax-only -I. -Wall -Wextra -Wconversion -Wshadow -pedantic-errors -Werror'
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

for header in pinion/*.h; do
    name=$(basename "$header" .h)
    echo "#include <$header>" | tee "$scratch/$name.c" >"$scratch/$name.cpp"
    if [ "$name" != pinion ] && ! { grep -q "\"$header\"" pinion/pinion.h && grep -q '^PN_BEGIN_C' "$header"; }; then
        echo "$header must be in pinion.h, and have PN_BEGIN_C" >&2
        exit 1
    fi
done
# shellcheck disable=SC2086
$CC -std=c11 $flags "$scratch"/*.c
# shellcheck disable=SC2086
$CXX -std=c++11 $flags "$scratch"/*.cpp
