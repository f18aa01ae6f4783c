-- The sizes of files, and what scenes, sounds, sheets, clips and string tables may hold. See lua/specs/limits.lua.
local t, page = ...
local limit = page("limits")

local MIB = 1 << 20

local function too_large(kind, path, mebibytes)
    return function()
        t.hollow("resources/" .. path, mebibytes * MIB + 1)
        t.complains(("limit of %d MiB"):format(mebibytes), Assets.Preload, kind, "a")
    end
end

local function refused(kind, path, part, text)
    t.write("resources/" .. path, text)
    t.complains(part, Assets.Preload, kind, path:match("/(%w+)%."))
end

limit("An image", "256 MiB", too_large("image", "images/a.png", 256))
limit("A sound", "512 MiB", too_large("sound", "audio/a.wav", 512))
limit("A Lua, font", "64 MiB of a font", too_large("font", "fonts/a.ttf", 64))
limit("A sprite sheet", "64 MiB", too_large("sheet", "images/a.json", 64))
limit("A sprite sheet", "1 MiB of a shader", too_large("shader", "shaders/a.frag", 1))
limit("A scene", "256 MiB of a template", too_large("template", "actor_templates/a.template", 256))
page("animation")("A clip's file", "64 MiB", too_large("animation", "animations/a.anim", 64))
page("tilemaps")("A file", "256 MiB", too_large("map", "maps/a.tmx", 256))

limit("A scene", "256 MiB", function()
    t.hollow("resources/scenes/a.scene", 256 * MIB + 1)
    t.complains("limit of 256 MiB", Scene.Add, "a")
end)

limit("A Lua, font", "64 MiB of Lua", function()
    t.hollow("resources/a.lua", 64 * MIB + 1)
    t.complains("limit of 64 MiB", require, "a")
    t.complains("limit of 64 MiB", dofile, "resources/a.lua")
end)

limit("A Lua, font", "64 MiB of input", "dear", function()
    t.complains("limit of 64 MiB", t.input, ("\n"):rep(64 * MIB + 1))
end)

limit("A Lua, font", "64 MiB of a slot", "dear", function()
    t.complains("64 MiB", Save.Write, "a", { ("a"):rep(64 * MIB + 1) })
    t.equal(#Save.List(), 0)
end)

limit("A path given", "4,095 bytes", function()
    local path = "/" .. ("a"):rep(4094)
    t.equal(io.open(path), nil)
    for _, use in ipairs({ io.open, io.lines, dofile }) do
        t.raises("4095 bytes", use, path .. "a")
    end
end)

page("lua")("A slot's name has up to 100 bytes", "100", function()
    t.equal(Save.Write(("a"):rep(100), {}), true)
    t.complains("100 bytes", Save.Write, ("a"):rep(101), {})
end)

-- Templates

limit("Templates within", "31 deep", function()
    for level = 1, 32 do
        t.template("t" .. level, level < 32 and ('{"template": "t%d"}'):format(level + 1) or "{}")
    end
    t.scene("fits", '{"template": "t2"}')
    t.scene("deep", '{"template": "t1"}')
    Scene.Add("fits")
    t.complains("31", Scene.Add, "deep")
end)

limit("Templates within", "children 256 deep", function()
    for level = 1, 6 do
        local inner = level < 6 and ('{"template": "t%d"}'):format(level + 1) or "{}"
        t.template("t" .. level, ('{"children": ['):rep(43) .. inner .. ("]}"):rep(43))
    end
    t.scene("deep", '{"template": "t1"}')
    t.complains("more than 256 deep", Scene.Add, "deep")
end)

limit("Templates within", "1,000,000 descendants", "dear", function()
    t.template("row", '{"children": [' .. ("{}"):rep(999, ",") .. "]}")
    t.template("block", '{"children": [' .. ('{"template": "row"}'):rep(1001, ",") .. "]}")
    t.scene("crowd", '{"template": "block"}')
    t.complains("more than 1000000 actors", Scene.Add, "crowd")
    t.equal(#Actor.GetRoots(), 0)
end)

-- Sounds, sheets, clips and strings

limit("A sound", "30 minutes at 48 kHz", function()
    local frames = 30 * 60 * 48000 + 1
    local head = ("<c4I4c8I4I2I2I4I4I2I2c4I4"):pack("RIFF", 36 + frames, "WAVEfmt ", 16, 1, 1, 48000, 48000, 1, 8, "data", frames)
    t.hollow("resources/audio/a.wav", #head + frames + 1, head)
    t.complains("30 minutes", Assets.Preload, "sound", "a")
end)

limit("A sprite sheet", "65,536 frames", "dear", function()
    local frames = t.joined(65537, '{"filename": "%d", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}', ",")
    refused("sheet", "images/a.json", "65536 frames", '{"frames": [' .. frames .. '], "meta": {"image": "b.png"}}')
end)

page("animation")("Times in a clip", "1,000,000", function()
    refused("animation", "animations/a.anim", "to 1000000", '{"tracks": [{"field": "x", "keys": [[1000001, 0]]}]}')
end)

page("languages")("A file can be 16 MiB", "16 MiB", function()
    t.hollow("resources/strings/en.json", 16 * MIB + 1)
    t.complains("limit of 16 MiB", Strings.Get, "a")
end)

page("languages")("a key 255 bytes", "255", function()
    t.write("resources/strings/en.json", ('{"%s": "a"}'):format(("k"):rep(256)))
    t.complains("255", Strings.Get, "a")
end)

page("languages")("`Strings.Get` takes 32 values", "32", function()
    t.write("resources/strings/en.json", '{"a": "a"}')
    t.complains("32", Strings.Get, "a", load("return {" .. t.joined(33, "v%d = 1", ",") .. "}")())
end)
