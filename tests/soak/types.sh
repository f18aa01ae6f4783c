#!/bin/sh
# The Lua language server finds nothing wrong with any starter or example.
set -eu

build=${1:?usage: tests/soak/types.sh BUILD}
root=$(cd "$(dirname "$0")/../.." && pwd)
server=$(PATH=$root/.deps/luals/bin:$PATH command -v lua-language-server) || {
    echo "There is no lua-language-server. With conda on the PATH, \`tools/setup test\` installs it." >&2
    exit 1
}

set -- 2d 3d multiplayer
for resources in "$root"/examples/*/resources; do
    set -- "$@" "${resources%/*}"
done
exec "$root/tests/docs/language_server.sh" "$server" "$build/pinion" "$@"
