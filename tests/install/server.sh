#!/bin/sh
# Builds the engine without rendering or Jolt in the folder given, as FetchContent does for a game, and compares it
# with the full build given.
set -eu

folder=$1 full=$2
consumer=$folder/consumer
server=$consumer/_deps/pinion-build
tests=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

# The repository to fetch from has the files as they are now, committed or not.
in_origin() {
    git -C "$tests/.." --git-dir="$folder/origin.git" --work-tree=. -c user.name=test -c user.email= \
        -c commit.gpgSign=false "$@"
}
git init --quiet --bare --initial-branch=main "$folder/origin.git"
in_origin add CMakeLists.txt cmake include src
in_origin commit --quiet --no-verify --allow-empty --message=Snapshot

# With no build type it is unoptimised, which takes a third of the time.
cmake -S "$tests/install/consumer" -B "$consumer" -G Ninja -DENGINE_URL="file://$folder/origin.git" \
    -DPINION_RENDER=OFF -DPINION_WERROR=ON 2>configured || { cat configured && false; }
grep '3D physics is left out' configured
cmake --build "$consumer"
[ "$("$consumer/game")" = "hello from Lua 5.4, 3D physics 0" ]

# The game's project gets none of the engine's flags and settings, and builds and installs only its own programs.
ninja -C "$consumer" -t commands CMakeFiles/game.dir/game.c.o | tail -n 1 >command
grep -e -ffp-contract=off command
if grep -E -e '-W|-D' command || grep -E '^(CMAKE_BUILD_TYPE:.*=.|CMAKE_INSTALL_LIBDIR)' "$consumer/CMakeCache.txt" ||
    ninja -C "$consumer" -t commands all | grep pinion_cli; then
    exit 1
fi
cmake --install "$consumer" --prefix installed
[ ! -e installed ]

cmake --build "$consumer" --target pinion_cli
ldd "$server/pinion" >libraries
if grep -E 'SDL|sdl|(lib|-l)(E|Open)?GL|epoxy|openal|X11' libraries "$server/pinion_cli_kit.c"; then
    exit 1
fi

public_names() {
    nm --defined-only --extern-only --just-symbols "$1/libpinion.a" | grep '^pn_' | sort
}
public_names "$full" >full.names
public_names "$server" | diff full.names -

# Asking the linker for every public name shows a missing substitute that `pinion` itself would never need.
mkdir -p types/system
cp "$tests/install/list_types.c" types/system
"$full/pinion" run types --headless --frames 1 >full.types
LDLIBS=$(sed 's/^/-u /' full.names) "$server/pinion" run types --headless --frames 1 >server.types
grep -qx ParticleSystem server.types
diff full.types server.types

for game in "$tests"/conformance/*/; do
    cmake -DPROGRAM="$server/pinion" -DGAME="$game" -P "$tests/conformance/play.cmake"
done
defense=$tests/../examples/defense
"$server/pinion" run "$defense" --headless --strict --stats --frames 600 --input "$defense/demo.input"

# Each build has the other's schema, and a full client plays on the server's.
mkdir -p match/resources/scenes match/resources/component_types
echo '{"game_title": "Match", "initial_scene": "main"}' >match/resources/game.config
echo '{"actors": [{"name": "ball", "components": {"Replicated": {}, "Shape": {}, "Ball": {}}}]}' \
    >match/resources/scenes/main.scene
cat >match/resources/component_types/Ball.lua <<END
Ball = { players = 0, replicated = { "players" } }
function Ball:OnStart() Net.OnLeave(Application.Quit) end
function Ball:OnUpdate()
    if Net.IsServer() then self.players = #Net.GetPlayers()
    elseif self.players == 1 then print("in") Application.Quit() end
end
END
: >served
"$server/pinion" run match --server --headless --strict --bind 127.0.0.1 --port 0 --frames 3600 2>served &
until port=$(sed -n 's/.*listening on port //p' served) && [ -n "$port" ]; do
    kill -0 $! && sleep 0.1 || { cat served && exit 1; }
done
[ "$("$full/pinion" run match --client --headless --strict --port "$port" --frames 3600)" = in ]
wait $!

"$tests/physics3d/goes_without.sh" 'built without Jolt' "$server/pinion"

is_refused() {
    status=0
    "$server/pinion" run "$defense" --frames 1 "$@" 2>message || status=$?
    [ $status -eq 1 ] && grep -q 'built without rendering' message
}
is_refused
is_refused --headless --screenshot last.png
