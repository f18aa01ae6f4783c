local t = ...

local FOLDER = "data/pinion/Deep Down/"

local function name_game()
    t.write("resources/game.config", '{"game_title": "Deep Down"}')
end

local function same(actual, expected)
    if type(expected) == "table" then
        for key, value in pairs(expected) do
            same(actual[key], value)
        end
        for key in pairs(actual) do
            t.equal(expected[key] == nil, false)
        end
    elseif type(expected) == "userdata" or type(expected) == "number" then
        t.equal(tostring(actual):gsub("^%-nan", "nan"), (tostring(expected):gsub("^%-nan", "nan")))
        t.equal(type(expected) == "number" and expected == expected and actual ~= expected, false)
    else
        t.equal(actual, expected)
    end
end

local function awkward_values()
    return {
        whole = 3, float = 3.0, third = 1 / 3, zero = -0.0, largest = math.maxinteger, least = math.mininteger,
        nan = 0 / 0, up = math.huge, down = -math.huge, no = false, empty = {},
        text = "é\0\n\"", bytes = "\xff\0\xfe", list = { 1, { 2 }, "3" }, holes = { 1, nil, 3 },
        keys = { [0] = "zero", [-1] = 1, [1.5] = 2, [true] = 3, ["1"] = 4, [1] = 5, ["a\0b"] = 6, ["\xff"] = 7, [""] = 8 },
        forged = { ["$vector"] = { 1, 2 } }, posing = { ["$actor"] = 1 }, ["$table"] = { { 1, 2 } }, type = "boss",
        flat = Vector2(0.1, -2), deep = Vector3(1, math.huge, 3), [7] = "seven",
    }
end

local function refused(part, ...)
    local done, message = ...
    t.equal(not done, true)
    t.contains(message, part)
    t.contains(t.log(), part)
end

t.case("a slot gives back what was written", function()
    name_game()
    t.equal(Save.Read("one"), nil)
    t.equal(Save.Write("one", awkward_values()), true)
    same(Save.Read("one"), awkward_values())
    local text = t.read(FOLDER .. "one.save")
    Save.Write("one", Save.Read("one"))
    t.equal(t.read(FOLDER .. "one.save"), text)
    Save.Write(2, { "a", "b" })
    same(Save.Read("2"), { "a", "b" })
end)

t.case("the file has a version, sorted keys and no functions", function()
    name_game()
    Save.Write("one", { b = 2.0, a = { [2] = true }, act = print, file = io.stdout, at = Vector2(1, 0.1) })
    t.equal(t.read(FOLDER .. "one.save"):gsub("%s", ""),
        '{"version":1,"data":{"a":{"$table":[[2,true]]},"at":{"$vector":[1,0.1]},"b":2.0}}')
end)

t.case("slots are listed and deleted", function()
    name_game()
    t.equal(#Save.List(), 0)
    for _, slot in ipairs({ "b", "a.b", "é 1", "a" }) do
        Save.Write(slot, {})
    end
    t.write(FOLDER .. "notes.txt", "")
    t.equal(table.concat(Save.List(), ","), "a,a.b,b,é 1")
    t.equal(Save.Delete("a") and Save.Delete("a"), true)
    t.equal(Save.Read("a"), nil)
    t.equal(#Save.List(), 3)
end)

t.case("a slot's name cannot leave the folder", function()
    name_game()
    t.write("data/pinion/x.save", '{"data": {}}')
    for _, slot in ipairs({ "../x", "..\\x", "a/b", "..", ".", "", "a\0b", "a\nb", "\xff", "c:x", ("a"):rep(101), {} }) do
        for _, call in ipairs({ Save.Write, Save.Read, Save.Delete }) do
            local done, message = call(slot, { 1 })
            t.equal(not done, true)
            t.contains(message, "cannot name a save slot")
        end
    end
    t.log()
    t.equal(t.read("data/pinion/x.save"), '{"data": {}}')
    t.equal(#Save.List(), 0)
end)

t.case("a damaged or newer file is reported and left alone", function()
    name_game()
    for i, text in ipairs({ '{"version": 1, "data": {"a', "", "[]", '{"data": 3}', '{"version": 2, "data": {}}' }) do
        t.write(FOLDER .. i .. ".save", text)
        t.equal(Save.Read(i), nil)
        t.contains(t.log(), i .. ".save: this save cannot be read, and is left alone: ")
        refused(i == 5 and '"version" 2' or "is left alone", Save.Write(i, {}))
        t.equal(t.read(FOLDER .. i .. ".save"), text)
        t.equal(Save.Delete(i) and Save.Write(i, {}), true)
    end
end)

t.case("data that spells a single value is read as a table all the same", function()
    name_game()
    for key, value in pairs({ ["$vector"] = "[1, 2]", ["$number"] = '"inf"', ["$bytes"] = '"ff"', ["$actor"] = '"a"' }) do
        t.write(FOLDER .. "odd.save", ('{"data": {"%s": %s}}'):format(key, value))
        t.equal(Save.Write("odd", Save.Read("odd")), true)
        t.equal(next(Save.Read("odd")), key)
    end
    Save.Delete("odd")
end)

t.case("what cannot be saved is named, and the old save stays", function()
    Save.Write("one", { level = 1 })
    local loop, deep, wide = { bag = { {} } }, {}, {}
    loop.bag[1].owner = loop
    for _ = 1, 64 do
        deep = { deep }
    end
    for _ = 1, 60 do
        wide = { wide, wide }
    end
    refused("data.bag[1].owner leads back to a table that holds it", Save.Write("one", loop))
    refused("is nested more than 64 deep", Save.Write("one", deep))
    refused("takes it past 64 MiB", Save.Write("one", wide))
    refused("data.pet is an actor or a component", Save.Write("one", { pet = Actor.Create("cat") }))
    t.raises("table expected", Save.Write, "one", 5)
    same(Save.Read("one"), { level = 1 })
    t.equal(Save.Write("one", deep[1]), true)
    same(Save.Read("one"), deep[1])
end)

t.case("a folder that cannot be made is a failure with a message", function()
    t.write("data", "")
    refused("one.save", Save.Write("one", {}))
end)

local function reload(path)
    t.equal(Scene.Save(path), true)
    for _, actor in ipairs(Actor.GetRoots()) do
        Actor.Destroy(actor)
    end
    t.step()
    Scene.Add(path)
    return Actor.Find("hero"):GetComponent("Data")
end

for _, path in ipairs({ "kept.scene", "kept.bscene" }) do
    t.case("script fields last through " .. path, function()
        local old = t.instance("Data", "Data = { default = 1 }")
        for key, value in pairs(awkward_values()) do
            old[key] = value
        end
        old.enabled = false
        local new = reload(path)
        for key, value in pairs(awkward_values()) do
            same(new[key], value)
        end
        t.equal(new.enabled, false)
        t.equal(rawget(new, "default"), nil)
    end)

    t.case("references last through " .. path, function()
        local old = t.instance("Data", "Data = {}")
        local other, gone = t.spawn("other", '"Data": {}, "Rigidbody": {}'), t.spawn("gone", '"Data": {}')
        old.all = { other, other.transform, other:GetComponent("Rigidbody"), other:GetComponent("Data"), old }
        old.by_actor, old.gone, old.gone_part = { [other] = 1, [gone] = 2 }, gone, gone:GetComponent("Data")
        Actor.Destroy(gone)
        t.step()
        local new = reload(path)
        other = Actor.Find("other")
        for i, expected in ipairs({ other, other.transform, other:GetComponent("Rigidbody"), other:GetComponent("Data"), new }) do
            t.equal(new.all[i], expected)
        end
        same(new.by_actor, { [other] = 1 })
        t.equal(new.gone or new.gone_part, nil)
    end)
end

t.case("a default table that the game has changed is named as not saved", function()
    local data = t.instance("Data", "Data = { bag = {}, prices = { 1 } }")
    t.equal(Scene.Save("kept.scene"), true)
    t.equal(t.log(), "")
    data.bag[1] = "sword"
    t.equal(Scene.Save("kept.scene"), true)
    t.contains(t.log(), "Data.bag has changed, but belongs to the type and is not saved")
end)

t.case("a scene leaves out code, and is not written with a field that it cannot hold", function()
    local old = t.instance("Data", "Data = { name = 'type' }")
    old.act, old.class, old.module, old.loop, old.hp = print, _G.Data, math, {}, 5
    old.loop.again = old.loop
    t.write("kept.scene", "{}")
    refused('in Data of actor "hero", self.loop.again leads back', Scene.Save("kept.scene"))
    t.equal(t.read("kept.scene"), "{}")
    old.loop = nil
    local new = reload("kept.scene")
    t.equal(new.act or new.class or new.module or new.loop, nil)
    t.equal(new.hp, 5)
end)

t.case("an object that only looks like a form is a table", function()
    t.script("Data", "Data = {}")
    local data = t.spawn("a", [=["Data": {"a": {"$vector": [1]}, "b": {"$number": "many"}, "c": {"$bytes": "f"},
        "d": {"$table": [1]}, "e": {"$table": [[null, 1], [{"$number": "nan"}, 2], [3, 4]]}}]=]):GetComponent("Data")
    t.equal(data.a["$vector"][1], 1)
    t.equal(data.b["$number"] .. data.c["$bytes"], "manyf")
    t.equal(data.d["$table"][1], 1)
    same(data.e, { [3] = 4 })
end)

t.case("a template is never saved in terms of one that is made of it", function()
    local base = "resources/actor_templates/Base.template"
    t.write(base, '{"components": {"Health": {"max": 7}}}')
    t.write("resources/actor_templates/Heir.template", '{"template": "Base"}')
    t.write("resources/actor_templates/Cart.template", '{"children": [{"name": "load", "template": "Heir"}]}')
    t.equal(Scene.SaveTemplate(Actor.Instantiate("Heir"), base), true)
    t.equal(Actor.Instantiate("Heir"):GetComponent("Health").max, 7)
    t.equal(Scene.SaveTemplate(Actor.Instantiate("Cart"), base), true)
    t.equal(t.read(base):find('"template"'), nil)
    t.equal(Actor.Instantiate("Base"):GetChildren()[1]:GetComponent("Health").max, 7)
    refused(".template, .prefab or .btemplate", Scene.SaveTemplate(Actor.Instantiate("Base"), "a.lua"))
end)

t.case("a saved template is instantiated, and a scene is added below a parent", function()
    local old = t.instance("Data", "Data = {}")
    old.hp = 7
    t.equal(Scene.SaveTemplate(old.actor, "resources/actor_templates/Hero.template"), true)
    t.equal(Actor.Instantiate("Hero"):GetComponent("Data").hp, 7)
    t.scene("room", '{"name": "lamp"}')
    Scene.Add("room", old.actor)
    t.equal(Actor.Find("lamp"):GetParent(), old.actor)
    t.raises('did you mean "room"', Scene.Add, "rom")
    t.write("file", "")
    refused("file/a.scene", Scene.Save("file/a.scene"))
end)
