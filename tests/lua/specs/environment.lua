-- Globals, modules and files.
local t = ...

t.case("a game's own script wins over a built-in type or table", function()
    local noted = t.notes()
    t.script("Rigidbody", "Rigidbody = { mine = true }")
    t.script("Camera", 'Camera = { OnStart = function() note("mine") end }')
    t.script("Vector2", "Vector2 = {}")
    local actor = t.spawn("a", '"Rigidbody": {}, "Camera": {}, "Vector2": {}')
    t.step()
    t.equal(actor:GetComponent("Rigidbody").mine, true)
    t.equal(noted(), "mine")
    t.at(Input.GetMousePosition() * 2, 0, 0)
end)

t.case("the engine needs no global, and does not mind a strict _G", function()
    local noted = t.notes()
    local text = [[
local note, Event = note, Event
local M = {}
function M:OnStart() Event.Subscribe(1, self, self.Hear) end
function M:OnUpdate() Event.Publish(1) end
function M:Hear() note("%s") end
return M]]
    local old, new = text:format("old"), text:format("new")
    t.script("Bare", old)
    t.template("Bare", '{"components": {"Bare": {}}}')
    local instantiate, next, error, setmetatable = Actor.Instantiate, next, error, setmetatable
    local globals = _G
    for _, library in next, { string, table, math, debug, coroutine, globals } do
        for name in next, library do
            if name ~= "note" and name ~= "Event" then
                library[name] = nil
            end
        end
    end
    setmetatable(globals, { __index = error, __newindex = error })

    instantiate("Bare")
    t.step(2)
    t.equal(noted(), "old")
    t.script("Bare", new)
    t.step(13)
    noted()
    t.step()
    t.equal(noted(), "new")
end)

t.case("require searches resources/, in any letter case", function()
    t.write("resources/lib/Util.lua", "Runs = (Runs or 0) + 1 return { name = ... }")
    t.write("resources/pack/init.lua", 'return "pack"')
    t.script("Base", "Base = {} return Base")
    local util = require("lib.util")
    t.equal(util.name, "lib.util")
    t.equal(require("lib/Util"), util)
    t.equal(require("resources.lib.Util"), util)
    t.equal(rawget(_G, "Runs"), 1)
    t.equal(require("pack"), "pack")
    t.equal(getmetatable(t.spawn("a", '"Base": {}'):GetComponent("Base")).__index, require("Base"))
    t.raises("no file for it in resources/", require, "absent")
    t.raises([[did you mean "lib/Util"]], require, "lib.Utli")
end)

t.case("a module runs again once it is out of package.loaded", function()
    t.write("resources/fresh.lua", "return {}")
    local first = require("fresh")
    package.loaded.fresh = nil
    t.equal(require("fresh") == first, false)
end)

t.case("modules that require each other are an error that names one", function()
    t.write("resources/hen.lua", 'require("egg")')
    t.write("resources/egg.lua", 'require("hen")')
    t.raises("resources/hen.lua is needed again", require, "hen")
end)

t.case("a script may have a byte-order mark, CRLF and a first line for the shell", function()
    t.instance("Typed", '\u{feff}#!/usr/bin/lua\r\nTyped = {}\r\nfunction Typed:OnStart() error("here") end\r\n')
    t.step()
    t.contains(t.log(), "Typed.lua:3: here")
    t.raises("saved as UTF-16", t.instance, "Wide", "\xff\xfeW\0i\0d\0e\0")
    t.raises("binary chunk", t.instance, "Dumped", string.dump(t.step))
end)

t.case("relative paths start at the project, in any letter case and with either slash", function()
    t.write("resources/Data/level.lua", "return 7, ...")
    t.equal(dofile("resources/Data/level.lua"), 7)
    t.equal(select(2, loadfile("./Resources\\data\\LEVEL.lua")("given")), "given")

    local file = assert(io.open("resources\\data\\Save.txt", "w"))
    file:write("12\n"):close()
    assert(os.rename("resources/Data/save.txt", "resources/data/best.txt"))
    for line in io.lines("resources/Data/best.txt") do
        t.equal(line, "12")
    end
    io.input("resources/Data/best.txt")
    t.equal(io.read("n"), 12)
    assert(os.remove("resources/Data/best.txt"))
    t.equal(io.open("resources/Data/best.txt"), nil)
end)

t.case("a file that dofile runs may yield", function()
    t.write("pause.lua", "return coroutine.yield(1) + 1")
    local run = coroutine.wrap(dofile)
    t.equal(run("pause.lua"), 1)
    t.equal(run(5), 6)
end)
