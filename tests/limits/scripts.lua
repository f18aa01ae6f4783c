-- The limits that a script can run into. See lua/specs/limits.lua.
local t, page = ...
local limit = page("limits")

local function nested(depth)
    return depth > 1 and { nested(depth - 1) } or {}
end

limit("Nesting of a table", "64 levels", function()
    t.equal(Save.Write("a", nested(64)), true)
    t.complains("more than 64 deep", Save.Write, "a", nested(65))
end)

limit("Signals emitted", "50 deep", function()
    local echo = t.instance("Echo", "Echo = { depth = 0 } function Echo:Call() self.depth = self.depth + 1 self.actor:Emit('a') end")
    echo.actor:Connect("a", nil, "Call")
    t.step()
    t.complains("nested 50 deep", echo.actor.Emit, echo.actor, "a")
    t.equal(echo.depth, 50)
end)

-- Each handler publishes `fan(depth)` more.
local function publish_tree(part, fan)
    local calls = 0
    Event.Subscribe("a", nil, function(_, depth)
        calls = calls + 1
        for _ = 1, fan(depth) do
            Event.Publish("a", depth + 1)
        end
    end)
    t.step()
    t.complains(part, Event.Publish, "a", 1)
    return calls
end

limit("Events published", "150 deep", function()
    t.equal(publish_tree("150", function() return 1 end), 150)
end)

limit("Events published", "10,000 from below the 20th level", function()
    t.equal(publish_tree("10000", function(depth) return depth < 21 and 1 or depth == 21 and 10001 or 0 end) < 10030, true)
end)

limit("`Application.Sleep`", "10 s", "dear", function()
    t.complains("10000 ms at most", Application.Sleep, 10001)
end)

limit("Lua's objects", "4 GiB", "vast", function()
    local hoarder = t.instance("Hoarder", [[
Hoarder = { count = 0 }
function Hoarder:OnStart()
    local all, text = {}, ("a"):rep(480)
    for count = 1, 9000000 do
        all[count], self.count = text .. "a", count
    end
end]])
    collectgarbage("stop")
    t.step()
    t.contains(t.log(), "4 GiB")
    t.equal(hoarder.count > 8000000, true)
end)

limit("Different messages", "20", function()
    for index = 1, 21 do
        warn("note " .. index)
    end
    local log = t.log()
    t.contains(log, "note 20")
    t.equal(log:find("note 21"), nil)
end)

limit("Actions and axes", "1,024, each with 32 bindings", function()
    t.write("resources/input.json", '{"actions": {' .. t.joined(1025, '"a%d": []', ",") .. "}}")
    t.complains("up to 1024 actions", Input.GetAction, "a1")
    local bindings = {}
    for index = 1, 33 do
        bindings[index] = { key = "a" }
    end
    t.complains("up to 32 bindings", Input.SetBindings, "a1", bindings)
end)

page("input")("Up to three more that must be held", "three", function()
    t.write("resources/input.json", '{"actions": {"a": []}}')
    t.complains("up to 3 keys", Input.AddBinding, "a", { key = "a", with = { "b", "c", "d", "e" } })
end)

limit("Gamepads and players", "8; 10", function()
    t.complains("8", t.input, "0 pad_down 9 a")
    t.complains("8", t.input, "0 action 9 a 1")
    t.complains("10", t.input, "0 touch_down 11 0 0")
    t.equal(Input.GetControllerButton("a", 9) or Input.GetTouch(11), false)
    t.log()
end)

page("text_edit")("which is cut at 1 MiB", "1 MiB", function()
    t.complains("1048576 bytes", Input.SetClipboard, ("a"):rep((1 << 20) + 1))
    t.equal(#Input.GetClipboard(), 1 << 20)
end)

page("multiplayer")("Up to 1,024.", "1,024 players", function()
    t.complains("1024", Net.Host, { max_players = 1025, bind = "127.0.0.1", port = 0 })
end)

-- What is shown and heard

limit("The canvas", "8,192", function()
    t.complains("8192", Window.Set, "width", 8193)
    t.equal(Window.Get("width"), 8192)
end)

limit("Font size", "1 to 1,024", function()
    t.complains("1 to 1024", function() Text.Draw("a", 0, 0, "", 0, 0, 0, 0, 255) end)
    t.complains("1 to 1024", function() Text.Draw("a", 0, 0, "", 1025, 0, 0, 0, 255) end)
end)

limit("Zoom", "0.0001 to 10,000", function()
    t.complains("0.0001 to 10000", function() Camera.SetZoom(0.00009) end)
    t.complains("0.0001 to 10000", function() Camera.SetZoom(10001) end)
end)

limit("Sound channels", "50", function()
    t.complains("49", Audio.Halt, 50)
end)

limit("A terrain", "2 to 8,192", function()
    local terrain = Actor.Create("a"):AddComponent("Terrain")
    t.complains("at least 2", function() terrain.columns = 1 end)
    t.complains("at most 8192", function() terrain.rows = 8193 end)
    t.equal(terrain.columns, 2)
    t.equal(terrain.rows, 8192)
end)

-- Time

local animation = page("animation")

animation("Passes of a tween", "1,000", function()
    local passes = 0
    Tween.To({}, {}, 1e-9):Call(function() passes = passes + 1 end):Repeat()
    t.step()
    t.equal(passes, 1000)
end)

animation("Passes of a tween", "1,000 of a clip", function()
    t.write("resources/animations/a.anim", [[{"loop": true, "tracks": [{"field": "x", "keys": [ [0, 0], [1e-6, 1] ]}],
        "events": [{"time": 5e-7, "signal": "a"}]}]])
    local counter = t.instance("Counter", "Counter = { count = 0 } function Counter:Add() self.count = self.count + 1 end")
    t.spawn("a", '"Animation": {"clip": "a"}'):Connect("a", counter.actor, "Add")
    t.step(2)
    local before = counter.count
    t.step()
    t.equal(math.abs(counter.count - before - 1000) <= 1, true)
end)

animation("Clips in one cross-fade", "8", function()
    local player = t.spawn("a", '"Animation": {}'):GetComponent("Animation")
    for index = 1, 9 do
        t.write(("resources/animations/a%d.anim"):format(index), '{"tracks": [{"field": "x", "keys": [[0, 0], [9, 1]]}]}')
    end
    for index = 1, 9 do
        player:Play("a" .. index, 5)
        t.step()
    end
    t.equal(#player.fading + 1, 8)
    t.equal(player.fading[1].clip ~= "a1" and player.fading[7].clip ~= "a1", true)
end)

page("time")("goes off up to 100 times in a tick", "100", function()
    local calls = 0
    Time.Every(1e-6, function() calls = calls + 1 end)
    t.step(2)
    local before = calls
    t.step()
    t.equal(calls - before, 100)
end)
