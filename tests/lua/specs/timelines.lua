local t = ...

local function clip(name, members)
    t.write("resources/animations/" .. name .. ".anim", "{" .. members .. "}")
end

local function track(field, keys, more)
    return '{"field": "' .. field .. '", "keys": ' .. keys .. (more and ", " .. more or "") .. "}"
end

local function tracks(...)
    return '"tracks": [' .. table.concat({ ... }, ",\n") .. "]"
end

-- An actor that plays the clip, and notes the events A, B and C, each loop as L and the end as E.
local function player(name, fields, components)
    t.script("Ear", [[Ear = {n = 0, word = "", on = false}
        for method, mark in pairs({A = "A", B = "B", C = "C", OnAnimationLoop = "L", OnAnimationEnd = "E"}) do
            Ear[method] = function(self) self.heard = (self.heard or "") .. mark end
        end]])
    local actor = t.spawn("player", '"Ear": {}, "Animation": {"clip": "' .. name .. '"' .. (fields and ", " .. fields or "") .. "}"
        .. (components and ", " .. components or ""))
    local ear = actor:GetComponent("Ear")
    return actor:GetComponent("Animation"), actor.transform, function()
        local heard = ear.heard or ""
        ear.heard = nil
        return heard
    end
end

local events = '"events": [{"time": 0.1, "signal": "C"}, {"time": 0, "signal": "A"}, {"time": 0.05, "signal": "B"}]'

t.case("keys are joined by steps, lines or curves, with an easing on the way to each", function()
    clip("a", tracks(track("x", "[[0, 0], [0.5, 4], [1, 8]]", '"interpolation": "step"'),
        track("y", '[[0, 0], [0.5, 4], [1, 8, "in_quad"]]'),
        track("z", "[[0, 0], [0.5, 4], [1, 0]]", '"interpolation": "cubic"'),
        track("scale.x", '[{"time": 0, "value": 0, "out": 0}, {"time": 2, "value": 8, "in": 12}]', '"interpolation": "cubic"')))
    local animation, transform = player("a")
    t.step(15)
    t.at(transform.position, 0, 2, 2)
    t.step(15)
    t.at(transform.position, 4, 4, 4)
    t.step(15)
    t.at(transform.position, 4, 5, 2)
    t.near(transform.scale.x, 0.75 ^ 3) -- those tangents are the ones of t^3
    animation:Seek(0.125)
    t.near(transform.z, 4 * (3 / 16 - 2 / 64))
    t.equal(animation:GetLength(), 2.0)
end)

t.case("a curve never overshoots its keys", function()
    local keys = {}
    for i = 0, 20 do
        keys[#keys + 1] = { i / 10 + math.random() / 11, math.random(-9, 9) }
    end
    local text = {}
    for i, key in ipairs(keys) do
        text[i] = "[" .. key[1] .. ", " .. key[2] .. "]"
    end
    clip("a", tracks(track("x", "[" .. table.concat(text, ", ") .. "]", '"interpolation": "cubic"')))
    local animation, transform = player("a")
    for i = 2, #keys do
        for share = 0, 1, 0.125 do
            animation:Seek(keys[i - 1][1] + share * (keys[i][1] - keys[i - 1][1]))
            t.equal((transform.x - keys[i - 1][2]) * (transform.x - keys[i][2]) < 1e-3, true)
        end
    end
end)

t.case("tracks drive any field of the actor and of those below it", function()
    clip("a", tracks(track("color", '[[0, "#000000"], [1, [200, 100, 0]]]', '"path": "arm/hand", "component": "Label"'),
        track("text", '[[0, "#112233"], [0.5, "#445566"]]', '"path": "arm/hand", "component": "Label"'),
        track("filter", '[[0, "nearest"], [0.5, "linear"]]', '"component": "Sprite"'),
        track("points.2.y", "[[0, 0], [1, 8]]", '"component": "Shape"'),
        track("visible", "[[0, true], [0.5, false]]", '"path": "arm"'),
        track("n", "[[0, 0], [1, 3]]", '"component": "Ear"'),
        track("word", '[[0.5, "go"]]', '"component": "Ear"'), track("on", "[[0, false], [0.5, true]]", '"component": "Ear"')))
    local actor = player("a", nil, '"Sprite": {}, "Shape": {"points": [[0, 0], [1, 0], [0, 1]]}').actor
    local arm, hand = t.spawn("arm"), t.spawn("hand", '"Label": {}')
    arm:SetParent(actor)
    hand:SetParent(arm)
    t.step(29)
    t.equal(arm.transform.visible, true)
    t.equal(hand:GetComponent("Label").text, "#112233")
    t.step(1)
    t.equal(table.concat(hand:GetComponent("Label").color, " "), "100 50 0 255")
    t.equal(hand:GetComponent("Label").text, "#445566")
    t.equal(actor:GetComponent("Sprite").filter, "linear")
    t.at(actor:GetComponent("Shape").points[2], 1, 4)
    t.equal(arm.transform.visible, false)
    local ear = actor:GetComponent("Ear")
    t.equal(ear.word .. tostring(ear.on), "gotrue")
    Actor.Destroy(arm)
    t.step(40)
    t.equal(ear.n, 3)
end)

t.case("rotations take the short way unless told otherwise, and may be quaternions", function()
    clip("short", tracks(track("rotation", "[[0, 350], [1, 30]]")))
    clip("curved", tracks(track("rotation", "[[0, 350], [1, 30]]", '"interpolation": "cubic"')))
    clip("spin", tracks(track("rotation", "[[0, 0], [1, 360]]", '"shortest": false')))
    -- A third of a turn about (1, 1, 1), spelt as the long way round.
    clip("space", tracks(track("rotation", "[[0, [0, 0, 0, 1]], [1, [-0.5, -0.5, -0.5, -0.5]]]")))
    local _, short = player("short")
    local _, curved = player("curved")
    local _, spin = player("spin")
    local _, space = player("space")
    t.step(30)
    t.near(short.rotation, 370)
    t.near(curved.rotation, 370)
    t.near(spin.rotation, 180)
    t.at(space:GetRight(), 2 / 3, 2 / 3, -1 / 3)
    t.step(30)
    t.at(space:GetRight(), 0, 1, 0)
    t.at(space:GetUp(), 0, 0, 1)
end)

t.case("each event comes once in each pass, at any speed and in either direction", function()
    clip("a", events)
    local heard = {}
    local speeds = { 1, 0.25, 0.5, 3, 7.5, 60, -1, -0.5, -3, -60 }
    for i, speed in ipairs(speeds) do
        heard[i] = select(3, player("a", '"loop": true, "speed": ' .. speed))
    end
    local _, _, once = player("a", '"speed": 100')
    local _, _, back = player("a", '"speed": -1')
    local _, _, swing = player("a", '"yoyo": true, "loop": true')
    t.step(120)
    for i, speed in ipairs(speeds) do
        t.equal(heard[i](), (speed > 0 and "ABCL" or "CBAL"):rep(math.abs(speed) * 20))
    end
    t.equal(once(), "ABCE")
    t.equal(back(), "CBAE")
    t.equal(swing(), ("ABCBL"):rep(10))
end)

t.case("a seek raises nothing, and a pause holds the pose", function()
    clip("a", tracks(track("x", "[[0, 0], [0.2, 12]]")) .. ", " .. events)
    local animation, transform, heard = player("a")
    animation:Seek(0.1)
    t.near(transform.x, 6)
    t.step(1)
    animation:Pause()
    t.step(5)
    t.near(transform.x, 7)
    animation.time = 0.025
    t.step(1)
    t.near(transform.x, 1.5)
    t.equal(heard(), "")
    animation:Play()
    t.step(30)
    t.equal(heard(), "BCE")
    transform.x = 50
    t.step(1)
    t.equal(transform.x, 50.0)
    animation:Play()
    t.step(2)
    t.near(transform.x, 2)
    animation:Stop()
    t.equal(transform.x, 0.0)
    t.equal(heard(), "A")
end)

t.case("ping-pong comes back the way it went, and a pause of the game holds all but the screen", function()
    clip("a", tracks(track("x", "[[0, 0], [0.1, 6]]")) .. ', "yoyo": true')
    local animation, world = player("a")
    local _, screen = player("a", nil, '"ScreenSpace": {}')
    t.step(8)
    t.near(world.x, 4)
    Time.SetPaused(true)
    t.step(9)
    t.near(world.x, 4)
    t.equal(screen.x, 0.0)
    t.equal(animation.playing, true)
end)

local function fading_player()
    clip("rise", tracks(track("x", "[[0, 0], [4, 240]]"), track("rotation", "[[0, 350]]")))
    clip("rest", tracks(track("x", "[[0, -100]]"), track("y", "[[0, 60]]"), track("rotation", "[[0, 30]]")))
    clip("far", tracks(track("x", "[[0, 1000]]")) .. ', "length": 9')
    local animation, transform, heard = player("rise")
    t.step(10)
    animation:Play("rest", 1)
    return animation, transform, heard
end

t.case("a cross-fade blends with the old clip as that plays on, or else with the field's value", function()
    local animation, transform, heard = fading_player()
    t.near(transform.x, 10)
    t.step(15)
    t.at(transform.position, 25 * 0.75 - 100 * 0.25, 15)
    t.equal(math.abs(transform.rotation - 360) < 1e-3, true)
    t.step(44)
    t.equal(heard(), "")
    t.step(1)
    t.at(transform.position, -100, 60)
    t.equal(heard() .. #animation.fading, "E0")
end)

t.case("a cross-fade that is interrupted makes no jump, however often", function()
    local animation, transform = fading_player()
    t.step(30)
    animation:Play("far", 1)
    t.near(transform.x, -30)
    t.step(30)
    t.equal(math.abs(transform.x - 450) < 0.01, true)
    for i = 1, 100 do
        animation:Play(i % 2 == 0 and "far" or "rise", 5)
        t.step(1)
    end
    t.equal(#animation.fading, 7)
    t.step(300)
    t.equal(transform.x, 1000.0)
end)

t.case("saved or cloned in a cross-fade, it goes on as if it had not been", function()
    local animation, transform = fading_player()
    t.step(20)
    Scene.Save("half.scene")
    local twin = animation.actor:Clone("twin")
    t.step(20)
    local place = transform.position
    t.at(twin.transform.position, place.x, place.y)
    Scene.Load("half.scene")
    t.step(20)
    t.at(Actor.Find("player").transform.position, place.x, place.y)
end)

t.case("loading a save neither misses an event nor repeats one", function()
    clip("a", events)
    player("a", '"loop": true')
    for _ = 1, 18 do
        t.step(1)
        Scene.Save("now.scene")
        Scene.Load("now.scene")
    end
    t.equal(Actor.Find("player"):GetComponent("Ear").heard, ("ABCL"):rep(3))
end)

t.case("an edit to the file shows while it plays", function()
    clip("a", tracks(track("x", "[[0, 1], [9, 1]]")))
    local _, transform = player("a")
    t.step(1)
    clip("a", tracks(track("y", "[[0, 2], [9, 2]]"), track("x", "[[0, 3]]")))
    t.step(16)
    t.at(transform.position, 3, 2)
end)

t.case("keys may be unsorted or make a jump, and a clip may have no length", function()
    clip("a", tracks(track("x", "[[1, 20], [0.5, 1], [0.5, 10], [0, 0]]")))
    clip("pose", tracks(track("x", "[[0, 7]]")) .. ', "loop": true, "events": [{"time": 0, "signal": "A"}]')
    clip("blur", '"length": 1e-7, "loop": true')
    local _, transform = player("a")
    local _, posed, heard = player("pose")
    player("blur", '"speed": 100')
    t.step(15)
    t.near(transform.x, 0.5)
    t.step(30)
    t.near(transform.x, 15)
    t.equal(posed.x, 7.0)
    t.equal(heard(), "AE")
end)

t.case("a track that leads nowhere is reported once, and the others play", function()
    clip("a", tracks(track("x", "[[0, 0], [0.1, 6]]"), track("x", "[[0, 0]]", '"path": "amr"'),
        track("n", "[[0, 0]]", '"component": "Eer"'), track("wrod", '[[0, ""]]', '"component": "Ear"'),
        track("visible", "[[0, 1]]"), track("late", "[[0, 5]]", '"component": "Late"')))
    t.script("Late", "Late = {OnStart = function(self) self.late = 0 end}")
    local animation, transform = player("a", nil, '"Late": {}')
    t.spawn("arm"):SetParent(animation.actor)
    animation:Play()
    t.step(10)
    t.equal(transform.x, 6.0)
    t.equal(animation.actor:GetComponent("Late").late, 5)
    local log = t.log()
    t.contains(log, 'a.anim:2: warning: actor "player" has no child "amr"; did you mean "arm"?')
    t.contains(log, 'a.anim:3: warning: actor "player" has no component "Eer"; did you mean "Ear"?')
    t.contains(log, 'a.anim:4: warning: Ear has no field "wrod"; did you mean "word"?')
    t.contains(log, 'a.anim:5: warning: "visible" takes true or false')
    t.equal(select(2, log:gsub("\n", "")), 4)
    animation:Play()
    t.step(10)
end)

t.case("a file that is wrong says where and why, and its clip ends at once", function()
    local faults = {
        ['"lenght": 1'] = 'an animation has no "lenght"; did you mean "length"?',
        ['"length": -1'] = "a time must be a number of seconds from 0",
        ['"loop": "yes"'] = '"loop" must be',
        ['"length": 1, "events": [{"time": 2, "signal": "A"}]'] = 'the event "A" lies past the clip\'s "length"',
        ['"events": [{"time": 2}]'] = 'an event needs a "time" and a "signal"',
        [tracks(track("x", "[]"))] = 'a track needs a "field", and at least one of "keys"',
        [tracks(track("x", "[0, 1]"))] = "a key must be [time, value]",
        [tracks(track("x", "[[0, 1, 2]]"))] = "a key must be [time, value]",
        [tracks(track("x", "[[0, {}]]"))] = "the value of a key must be up to four numbers",
        [tracks(track("x", '[[0, 1], [1, "a"]]'))] = 'all the keys of "x" must have values of one form',
        [tracks(track("x", '[[0, 1, "out_bak"]]'))] = 'did you mean "out_back"?',
        [tracks(track("x", "[[0, 1]]", '"interpolation": "cubik"'))] = 'did you mean "cubic"?',
        [tracks(track("x", '[{"time": 0, "value": 1, "in": 2}]'))] = '"in" needs a cubic track',
        [tracks(track("x", '[[0, "\xe9"]]'))] = "this is not UTF-8",
    }
    local count = 0
    for text, message in pairs(faults) do
        count = count + 1
        clip("bad" .. count, "\n" .. text)
        local _, _, heard = player("bad" .. count)
        t.step(1)
        local log = t.log()
        t.contains(log, "bad" .. count .. ".anim:2: ")
        t.contains(log, message)
        t.equal(heard(), "E")
    end
end)

t.case("another clip starts as it is written, so a copy has it and later writes count", function()
    clip("a", tracks(track("x", "[[0, 0], [0.1, 1]]")))
    clip("b", tracks(track("x", "[[0, 0], [1, 60]]")))
    local animation, transform = player("a")
    t.step(10)
    animation.clip = "b"
    local copy = Actor.Find("player"):Clone()
    animation.time = 0.5
    t.step(1)
    t.near(transform.x, 31)
    t.near(copy.transform.x, 1)
    animation.clip = "a"
    animation.playing = false
    t.step(2)
    t.equal(animation.playing, false)
    t.equal(animation.time, 0.0)
end)

t.case("keys in hex drive a script's colour of three numbers", function()
    clip("a", tracks(track("tint", '[[0, "#000000"], [0.1, "#ff8000"]]', '"component": "Lamp"')))
    t.script("Lamp", "Lamp = {tint = {9, 9, 9}}")
    player("a", nil, '"Lamp": {}')
    t.step(6)
    t.equal(table.concat(Actor.Find("player"):GetComponent("Lamp").tint, " "), "255 128 0")
end)
