local t = ...

local function write_sheet(frames, rest)
    local entries = {}
    for i, frame in ipairs(frames) do
        entries[i] = '{"filename": "' .. frame[1] .. '", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}'
            .. (frame[2] and ', "duration": ' .. frame[2] or "") .. "}"
    end
    Assets.Alias("image", "hero", "")
    t.write("resources/images/hero.json", '{"frames": [' .. table.concat(entries, ",") .. "]" .. (rest or "") .. "}")
end

local function spawn(sprite, animation)
    t.script("Ear", "Ear = {} function Ear:OnAnimationEnd() note('end') end function Ear:OnAnimationLoop() note('loop') end")
    local actor = t.spawn("hero", '"Ear": {}, "Sprite": {' .. sprite .. '}, "SpriteAnimation": {' .. animation .. "}")
    return actor:GetComponent("SpriteAnimation"), actor:GetComponent("Sprite")
end

local function watch(sprite, ticks)
    local frames = {}
    for i = 1, ticks do
        t.step()
        frames[i] = sprite.frame
    end
    return table.concat(frames)
end

t.case("without clips it runs through the grid, and each frame has its whole time", function()
    local notes = t.notes()
    local _, sprite = spawn('"columns": 2, "rows": 2', '"fps": 20')
    t.equal(watch(sprite, 13), "0001112223330")
    t.equal(notes(), "loop")
    t.step(11 + 12 * 300)
    t.equal(watch(sprite, 4), "0001")
end)

t.case("a clip that does not loop ends once, and holds its last frame", function()
    local notes = t.notes()
    local animation, sprite = spawn('"columns": 8', [[
        "clips": [{"name": "idle", "frames": [0]}, {"name": "die", "frames": [5, 3], "durations": [0.05, 0.0167], "loop": false},
        {"name": "back", "from": 2, "to": 1, "fps": 60}] ]])
    t.equal(watch(sprite, 2), "00")
    animation:Play("die")
    t.equal(sprite.frame, 5)
    t.equal(watch(sprite, 5), "55533")
    t.equal(notes(), "")
    t.equal(watch(sprite, 3), "333")
    t.equal(notes() .. tostring(animation.playing), "endfalse")
    animation:Play()
    t.equal(watch(sprite, 4), "5553")
    animation.clip = "back"
    t.equal(watch(sprite, 3), "212")
end)

t.case("playing the running clip changes nothing, unless it is to restart", function()
    t.notes()
    local animation, sprite = spawn('"columns": 4', '"clips": [{"name": "run", "fps": 30}], "clip": "run"')
    for _ = 1, 5 do
        animation:Play("run")
        t.step()
    end
    t.equal(sprite.frame, 2)
    animation:Pause()
    t.equal(watch(sprite, 3), "222")
    animation:Play()
    t.equal(watch(sprite, 2), "23")
    animation:Play("run", true)
    t.equal(watch(sprite, 3), "001")
    animation:Stop()
    t.equal(watch(sprite, 3), "000")
    animation:Play("rum")
    t.contains(t.log(), 'has no clip "rum"; did you mean "run"?')
end)

t.case("Aseprite's tags are clips, with their timing, direction and repeats", function()
    local notes = t.notes()
    write_sheet({ { "0", 50 }, { "1", 16.6666 }, { "2", 16.6666 }, { "3", 16.6666 } }, [[, "meta": {"frameTags": [
        {"name": "walk", "from": 0, "to": 1, "direction": "forward"},
        {"name": "back", "from": 1, "to": 3, "direction": "reverse", "repeat": "2"},
        {"name": "swing", "from": 1, "to": 3, "direction": "pingpong"},
        {"name": "once", "from": 1, "to": 3, "direction": "pingpong_reverse", "repeat": "2"}]}]])
    local animation, sprite = spawn('"sheet": "hero"', "")
    t.equal(watch(sprite, 5), "00010")
    animation:Play("swing")
    t.equal(watch(sprite, 7), "1232123")
    notes()
    animation:Play("BACK")
    t.equal(watch(sprite, 8), "32132111")
    animation:Play("once")
    t.equal(watch(sprite, 7), "3212333")
    t.equal(notes(), "end, end")
end)

t.case("numbered frames make a clip, in the order of their numbers", function()
    t.notes()
    write_sheet({ { "run_10.png" }, { "idle.png" }, { "run_2.png" }, { "run_1.png" } })
    local _, sprite = spawn('"sheet": "hero"', '"clip": "run", "fps": 60')
    t.equal(watch(sprite, 4), "3203")
end)

t.case("a broken sheet names its file and cause", function()
    write_sheet({ { "0" } }, ',\n"meta": {"frameTags": [{"name": "walk", "from": 0, "to": 4}]}')
    spawn('"sheet": "hero"', '"clip": "walk"')
    t.step(2)
    t.contains(t.log(), 'hero.json:2: warning: the tag "walk" goes from frame 0 to 4, but the sheet has 0 to 0')
end)

t.case("a pause holds animations in the world, and not those on the screen", function()
    t.notes()
    local _, sprite = spawn('"columns": 8', '"fps": 60')
    local _, icon = spawn('"columns": 8', '"fps": 60')
    icon.actor:AddComponent("ScreenSpace")
    Time.SetPaused(true)
    t.step(4)
    t.equal(sprite.frame .. icon.frame, "03")
end)

t.case("a saved scene resumes its animation", function()
    t.notes()
    local _, sprite = spawn('"columns": 8', '"clips": [{"name": "run", "fps": 20}], "clip": "run"')
    t.equal(watch(sprite, 7), "0001112")
    assert(Scene.Save("saved.scene"))
    Scene.Load("saved.scene")
    t.step()
    t.equal(watch(Actor.Find("hero"):GetComponent("Sprite"), 3), "233")
end)

t.case("numbers in brackets, and bare numbers, make clips too", function()
    t.notes()
    write_sheet({ { "Run (10).png" }, { "0002.png" }, { "Run (2).png" }, { "0003.png" }, { "0001.png" } })
    local animation, sprite = spawn('"sheet": "hero"', '"fps": 60')
    t.equal(watch(sprite, 4), "4134")
    animation:Play("Run")
    t.equal(watch(sprite, 3), "202")
end)

t.case("an animation that goes on in another file of a multipack names the frame", function()
    write_sheet({ { "a" } }, ', "animations": {"walk": ["a", "b"]}')
    spawn('"sheet": "hero"', "")
    t.step(2)
    t.contains(t.log(), 'lists the frame "b", which this file lacks; export a multipack')
end)

t.case("at no speed, a script chooses the step", function()
    t.notes()
    local animation, sprite = spawn('"columns": 8', '"clips": [{"from": 4}], "speed": 0')
    animation.step = 2
    t.equal(watch(sprite, 9), "666666666")
end)
