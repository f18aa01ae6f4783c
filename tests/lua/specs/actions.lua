local t = ...

local BINDINGS = [[
{"actions": {"jump": [{"key": "space"}, {"pad": "a"}, {"touch": 2}],
             "save": [{"key": "s", "with": "lctrl"}],
             "save_as": [{"key": "s", "with": ["lctrl", "lshift"]}],
             "duck": [{"key": "s"}, {"pad": "+lefty"}],
             "fire": [{"mouse": 1}, {"key": "rctrl", "player": 2}, {"pad": "righttrigger"}],
             "zoom": [{"mouse": "wheelup"}],
             "menu": [{"touch": "any", "area": [0, 0, 100, 50]}]},
 "axes":    {"move_x": [{"negative": "a", "positive": "d"}, {"negative": "dpleft", "positive": "dpright"},
                        {"pad": "leftx", "dead_zone": 0.25}],
             "look_y": [{"pad": "righty", "invert": true}]}}
]]

local SLOT = "data/pinion/Spec/pinion.bindings.save"

local function bind(text)
    t.write("resources/game.config", '{"game_title": "Spec"}')
    t.write("resources/input.json", text or BINDINGS)
end

-- A word for each tick: D for a press, H while held, U for a release, and "." at rest.
local function trace(ticks, ...)
    local traces = {}
    for tick = 1, ticks do
        t.step()
        for i, name in ipairs({ ... }) do
            local word = (Input.GetActionDown(name) and "D" or "") .. (Input.GetAction(name) and "H" or "")
                .. (Input.GetActionUp(name) and "U" or "")
            traces[i] = (tick > 1 and traces[i] .. " " or "") .. (word == "" and "." or word)
        end
    end
    return table.concat(traces, " | ")
end

local function described(name, player)
    local words = {}
    for i, binding in ipairs(Input.GetBindings(name, player)) do
        words[i] = Input.DescribeBinding(binding)
    end
    return table.concat(words, ", ")
end

t.case("several bindings make one press", function()
    bind()
    t.input("0 key_down space\n1 pad_down 1 a\n2 key_up space\n3 pad_up 1 a")
    t.equal(trace(5, "jump"), "DH H H U .")
end)

t.case("a tap shorter than a tick counts once, on every device", function()
    bind()
    t.input([[
        0 key_down space
        0 key_up space
        0 pad_down 1 a
        0 pad_up 1 a
        0 pad_axis 1 righttrigger 1
        0 pad_axis 1 righttrigger 0
        2 touch_down 2 300 300
        2 touch_up 2
        2 mouse_down 1
        2 mouse_up 1
        2 scroll 1]])
    t.equal(trace(4, "jump", "fire", "zoom"), "DHU . DHU . | DHU . DHU . | . . DHU .")
end)

t.case("a second tap in one tick waits for the next", function()
    bind()
    t.input("0 key_down space\n0 key_up space\n0 key_down space\n0 key_up space")
    t.equal(trace(3, "jump"), "DHU DHU .")
end)

t.case("each player has a pad, and a binding may be one player's", function()
    bind()
    t.input("0 pad_down 2 a\n0 key_down rctrl\n1 key_down space")
    t.step()
    assert(Input.GetAction("jump", 2) and not Input.GetAction("jump") and not Input.GetAction("jump", 3))
    assert(Input.GetAction("fire", 2) and not Input.GetAction("fire", 1))
    t.step()
    assert(Input.GetActionDown("jump", 8) and not Input.GetActionDown("jump", 2))
    assert(not Input.GetAction("jump", 0) and not Input.GetAction("jump", 9))
end)

t.case("the binding with the most compose keys gets the press, until its release", function()
    bind()
    t.input([[
        0 key_down lctrl
        1 key_down s
        2 key_up lctrl
        3 key_up s
        4 key_down lshift
        4 key_down lctrl
        4 key_down s
        5 key_up s]])
    t.equal(trace(6, "save", "save_as", "duck"), ". DH U . . . | . . . . DH U | . . . . . .")
end)

t.case("a compose key may come last", function()
    bind()
    t.input("0 key_down s\n1 key_down lctrl\n2 key_up s")
    t.equal(trace(3, "save", "duck"), ". DH U | DH H U")
end)

t.case("within a tick, a compose key counts only if it outlasted the press", function()
    bind()
    t.input([[
        0 key_down lctrl
        1 key_down s
        1 key_up s
        1 key_up lctrl
        2 key_down lctrl
        3 key_up lctrl
        3 key_down s]])
    t.equal(trace(4, "save", "duck"), ". DHU . . | . . . DH")
end)

t.case("an axis takes the strongest pull each way, outside a rescaled dead zone", function()
    bind()
    t.input([[
        0 pad_axis 1 leftx 0.25
        1 pad_axis 1 leftx -0.625
        1 pad_axis 1 righty 0.6
        2 key_down a
        2 pad_down 1 dpleft
        3 key_down d]])
    for _, expected in ipairs({ 0.0, -0.5, -1.0, 0.0 }) do
        t.step()
        t.equal(Input.GetAxis("move_x"), expected)
    end
    t.near(Input.GetAxis("look_y"), -0.5)
    t.equal(tostring(Input.GetAxis("look_y", 2)), "0.0")
end)

t.case("a stick that trembles at the edge presses once", function()
    bind()
    t.input("0 pad_axis 1 lefty -1\n1 pad_axis 1 lefty 0.51\n2 pad_axis 1 lefty 0.49\n3 pad_axis 1 lefty 0.51\n"
        .. "4 pad_axis 1 lefty 0.3")
    t.equal(trace(5, "duck"), ". DH H H U")
end)

t.case("a finger on an area is no click, and slides out and in", function()
    bind()
    t.input([[
        0 touch_down 1 10 10
        1 touch_move 1 100 10
        2 touch_move 1 99 49
        3 touch_up 1
        4 touch_down 1 200 200]])
    t.equal(trace(5, "menu", "fire"), "DH U DH U . | . . . . DH")
end)

t.case("scripts read each finger", function()
    t.input("0 touch_down 3 10 20\n1 touch_move 3 15 18\n1 touch_move 3 16 17\n2 touch_up 3\n2 touch_move 3 0 0")
    t.step()
    assert(Input.GetTouchDown(3) and not Input.GetTouch())
    t.at(Input.GetTouchDelta(3), 0, 0)
    t.step()
    t.at(Input.GetTouchDelta(3), 6, -3)
    t.step()
    assert(Input.GetTouchUp(3) and not Input.GetTouch(3))
    t.at(Input.GetTouchPosition(3), 16, 17)
end)

t.case("a script or an input file holds an action by its name", function()
    bind()
    t.input("0 action 1 jump 1\n0 action 1 jump 0\n0 action 2 move_x -0.25")
    t.equal(trace(2, "jump"), "DHU .")
    t.equal(Input.GetAxis("move_x", 2), -0.25)
    Input.SetAction("jump", true)
    t.equal(trace(2, "jump"), "DH H")
    Input.SetAction("jump", false)
    t.equal(trace(1, "jump"), "U")
end)

t.case("an unknown name warns once, with the nearest", function()
    bind()
    assert(not Input.GetAction("jmup"))
    assert(not Input.GetActionDown("jmup", 2))
    t.equal(Input.GetAxis("jmup"), 0.0)
    local log = t.log()
    t.contains(log, 'warning: there is no action or axis "jmup"; did you mean "jump"?')
    t.equal(select(2, log:gsub("\n", "")), 1)
end)

t.case("a faulty binding is reported at its line, and the others work", function()
    bind('\xEF\xBB\xBF{"actions": {"jump": [ // comment\r\n{"key": "spcae"},\r\n{"pad": "strat"},\r\n'
        .. '{"key": "x", "wiht": "y"},\r\n{"key": "x", "pad": "a"},\r\n{"mouse": 9},\r\n'
        .. '{"pad": "leftx", "dead_zone": 1},\r\n{"player": 2},\r\n{"Key": "SPACE"},],\r\n"jump": []}}')
    t.input("0 key_down space")
    t.equal(trace(1, "jump"), "DH")
    local log = t.log()
    t.contains(log, 'input.json:2: warning: in "jump": there is no key "spcae"; did you mean "space"?')
    for line, part in pairs({ [3] = '"start"', [4] = '"with"', [5] = "{ } each", [6] = "1 to 5", [7] = "below 1",
        [8] = "needs a", [10] = "already" }) do
        t.contains(log:match("input.json:" .. line .. ":[^\n]*"), part)
    end
end)

t.case("the file is reloaded, and a broken one changes nothing", function()
    bind()
    t.input("0 key_down space\n31 key_down j")
    t.step(2)
    bind('{"actions": {"jump": [{"key": "space"}')
    t.step(14)
    t.contains(t.log(), "input.json:1")
    assert(Input.GetAction("jump"))
    bind('{"actions": {"hop": [{"key": "j"}], "jump": ["space"]}}')
    t.equal(trace(15, "jump"), ("H "):rep(14) .. "H")
    t.equal(trace(1, "hop"), "DH")
    local actions, axes = Input.GetActionNames()
    t.equal(table.concat(actions, " ") .. #axes, "hop jump0")
end)

t.case("bindings are listed, named, replaced, added and reset", function()
    bind()
    t.equal(described("fire"), "Mouse Left, Right Ctrl, Right Trigger")
    t.equal(described("fire", 1), "Mouse Left, Right Trigger")
    t.equal(described("save_as"), "Left Ctrl + Left Shift + S")
    t.equal(described("move_x"), "A / D, Pad Left / Pad Right, Left Stick X")
    assert(Input.SetBindings("jump", { { key = "kp_1" } }))
    assert(Input.AddBinding("jump", { pad = "leftx-" }, 2))
    assert(Input.AddBinding("jump", { pad = "-leftx" }, 2))
    t.equal(described("jump", 1), "Keypad 1")
    t.equal(described("jump", 2), "Keypad 1, Left Stick Left")
    t.input("0 key_down space\n1 key_down kp_1")
    t.equal(trace(2, "jump"), ". DH")
    assert(Input.ResetBindings("jump", 2))
    t.equal(described("jump", 2), "Keypad 1")
    assert(Input.SetBindings("jump", {}))
    t.equal(trace(1, "jump"), "U")
    t.equal(#Save.List(), 0)
    assert(Input.ResetBindings())
    t.equal(described("jump", 2), "Space, Pad A, Touch 2")
    t.raises('did you mean "space"', Input.SetBindings, "jump", { { key = "spcae" } })
    t.equal(Input.SetBindings("jmup", {}), false)
    t.contains(t.log(), '"jump"')
end)

t.case("a menu captures a control, which then makes no press of its own", function()
    bind()
    t.input("1 pad_axis 1 rightx -0.9\n3 key_down j")
    t.step()
    t.equal(Input.GetPressedBinding(), nil)
    t.step()
    t.equal(Input.GetPressedBinding(2), nil)
    t.equal(Input.GetPressedBinding(1).pad, "-rightx")
    Input.SetBindings("jump", { Input.GetPressedBinding() })
    t.equal(trace(1, "jump"), "H")
    t.equal(Input.GetPressedBinding(), nil)
    t.step()
    t.equal(Input.GetPressedBinding().key, "j")
end)

t.case("saved choices are used, and those that the game does not know are kept", function()
    bind()
    t.write(SLOT, [[{"data": {"jump": {"all": [{"key": "j"}], "2": [{"key": "k"}]},
        "dash": {"all": [{"key": "x"}]}, "fire": {"all": [{"key": "hyper"}]}}}]])
    t.input("0 key_down j")
    t.equal(trace(1, "jump"), "DH")
    t.equal(described("jump", 2), "K")
    t.contains(t.log(), 'the bindings of "fire" in the save slot "pinion.bindings" are not used')
    t.equal(described("fire", 1), "Mouse Left, Right Trigger")
    Input.SetBindings("jump", { "l" })
    local saved = Save.Read("pinion.bindings")
    t.equal(saved.jump.all[1].key .. saved.jump["2"][1].key .. saved.fire.all[1].key, "lkhyper")

    bind('{"actions": {"jump": ["space"], "dash": ["z"], "duck": ["c"]}}')
    t.step(15)
    t.equal(described("jump") .. described("dash") .. described("duck"), "LXC")
end)

t.case("a damaged slot is left alone until all bindings are reset", function()
    bind()
    t.write(SLOT, '{"data": {"jump"')
    t.step()
    t.contains(t.log(), "left alone")
    t.equal(Input.SetBindings("jump", { "j" }), false)
    t.contains(t.log(), "left alone")
    t.equal(described("jump"), "J")
    t.equal(t.read(SLOT), '{"data": {"jump"')
    assert(Input.ResetBindings())
    assert(Input.SetBindings("jump", { "j" }))
end)
