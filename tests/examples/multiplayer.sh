#!/bin/sh
# Plays examples/c/multiplayer, whose program is given, as a server and a client. A script that both load looks on.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p resources/component_types
echo '{"network": {"bind": "127.0.0.1", "port": 0, "timeout": 60}}' >resources/game.config
cat >resources/component_types/Onlooker.lua <<END
Onlooker = {}
Net.OnLeave(Application.Quit)
local function look()
    local own = Net.GetActor()
    if not (own and math.abs(own.transform.y - 0.5) < 0.01 and #Actor.FindAll("square") == 2) then
        return Net.Send("look")
    end
    print("in the second row")
    Application.Quit()
end
Net.On("look", function(_, player) if player then Net.Send("look", nil, player) else look() end end)
Net.OnJoin(function(player) if player == 2 and not Net.IsServer() then look() end end)
END
export PINION_MAX_FRAMES=3600
: >served
"$1" --server 2>served &
until port=$(sed -n 's/.*listening on port //p' served) && [ -n "$port" ]; do
    kill -0 $! && sleep 0.1 || { cat served && exit 1; }
done
[ "$("$1" --client --host "127.0.0.1:$port")" = "in the second row" ]
wait $!
