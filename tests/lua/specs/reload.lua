local t = ...

local POLL = 15

local function edit(name, text)
    t.script(name, text)
    t.equal(HotReload.ReloadLuaComponent(name), true)
end

local function edit_module(name, text)
    t.write("resources/" .. name .. ".lua", text)
    t.step(POLL)
end

t.case("a saved file reloads within 15 frames, and instances keep their data", function()
    local text = "Walker = { steps = 0 } function Walker:OnUpdate() self.steps = self.steps + %d end"
    local walker = t.instance("Walker", text:format(1))
    t.step(POLL)
    t.script("Walker", text:format(2))
    t.step(POLL + 1)
    t.equal(walker.steps, 2 * POLL + 2)
    t.equal(getmetatable(walker).__index, rawget(_G, "Walker"))
end)

t.case("an untouched file does not run again", function()
    local noted = t.notes()
    t.instance("Once", 'note("ran") Once = {}')
    t.step(3 * POLL)
    t.equal(noted(), "ran")
end)

t.case("callbacks come and go, and OnStart does not repeat", function()
    local noted = t.notes()
    t.instance("T", 'T = { OnUpdate = function() note("update") end }')
    t.step()
    edit("T", 'T = { OnStart = function() note("start") end, OnLateUpdate = function() note("late") end }')
    t.step()
    t.equal(noted(), "update, late")
end)

t.case("a call reloads by name, and says whether it did", function()
    t.script("Unused", "Unused = { n = 1 }")
    t.equal(HotReload.ReloadLuaComponent("unused"), true)
    t.equal(rawget(_G, "Unused").n, 1)
    t.equal(HotReload.ReloadLuaComponent("Absent"), false)
    t.equal(HotReload.ReloadLuaComponent(), false)
end)

t.case("an edited default wins, and what the game has changed stays", function()
    local text = "T = { speed = %d, count = 0, seen = {}, tuning = { a = %d, b = 0 } } Score = 0 Manager = nil"
    t.instance("T", text:format(1, 1))
    local globals = _G
    local class, tuning = globals.T, globals.T.tuning
    class.count, class.seen[1], class.extra, tuning.b, globals.Score, globals.Manager = 5, "bat", 6, 7, 8, 9
    edit("T", text:format(2, 3))
    t.equal(globals.T, class)
    t.equal(class.tuning, tuning)
    t.equal(table.concat({ class.speed, tuning.a, class.count, class.extra, tuning.b, globals.Score, globals.Manager }), "2356789")
    t.equal(class.seen[1], "bat")
end)

t.case("a table that an edit adds is kept through the next", function()
    local instance = t.instance("T", "T = {}")
    edit("T", "T = { states = { Get = function() return 1 end } } T.states.owner = T")
    local states = instance.states
    states.visited = true
    edit("T", "T = { states = { Get = function() return 2 end } } T.states.owner = T")
    t.equal(instance.states, states)
    t.equal(states.Get(), 2)
    t.equal(states.owner, rawget(_G, "T"))
end)

for _, form in ipairs({
    { "a global", "T = {}", "" },
    { "`T = T or {}`", "T = T or {}", "" },
    { "a returned table", "local T = {}", "return T" },
}) do
    local text = form[2] .. [[

local function helper() note("local %d") end
function T:OnStart()
    Event.Subscribe("ping", self, self.OnPing)
    Event.Subscribe("ping", self, helper)
    self.stored = { [self.OnPing] = self.OnPing }
end
function T:OnPing() note("method %d") end
]] .. form[3]

    t.case("subscriptions and stored functions follow " .. form[1], function()
        local noted = t.notes()
        local instance = t.instance("T", text:format(1, 1))
        t.step()
        for version = 2, 3 do
            edit("T", text:format(version, version))
            Event.Publish("ping")
            t.equal(noted(), ("method %d, local %d"):format(version, version))
        end
        t.equal(instance.stored[instance.OnPing], instance.OnPing)
        Event.Unsubscribe("ping", instance, instance.OnPing)
        edit("T", text:format(4, 4))
        t.step()
        Event.Publish("ping")
        t.equal(noted(), "local 4")
    end)

    t.case("errors keep the old code of " .. form[1], function()
        local noted = t.notes()
        local instance = t.instance("T", text:format(1, 1))
        t.step()
        t.script("T", "\n\nfunction T:OnPing(")
        t.step(2 * POLL)
        t.equal(t.log(), "resources/component_types/T.lua:3: <name> or '...' expected near <eof>\n")
        t.script("T", form[2] .. '\nfunction T:OnPing() end function T:OnUpdate() note("new") end\nerror("half")')
        t.equal(HotReload.ReloadLuaComponent("T"), false)
        t.contains(t.log(), "T.lua:3: half")
        t.step()
        instance:OnPing()
        t.equal(noted(), "method 1")

        edit("T", text:format(2, 2))
        Event.Publish("ping")
        t.equal(noted(), "method 2, local 2")
    end)

    t.case("a moment as an empty or absent file does no harm to " .. form[1], function()
        local noted = t.notes()
        local instance = t.instance("T", text:format(1, 1))
        assert(os.remove("resources/component_types/T.lua"))
        t.step(POLL)
        edit("T", "")
        instance:OnPing()
        edit("T", text:format(2, 2))
        instance:OnPing()
        t.equal(noted(), "method 1, method 2")
    end)
end

t.case("`T = T or {}` keeps what the game has changed", function()
    local instance = t.instance("T", "T = T or {} T.count, T.speed = 0, 1 function T.Idle() end function T.Run() end T.state = T.state or T.Idle")
    local class = rawget(_G, "T")
    class.count, class.state = 5, class.Run
    edit("T", "T = T or {} T.count, T.speed = 0, 2 function T.Idle() end function T.Run() end T.state = T.state or T.Idle")
    t.equal(instance.count, 5)
    t.equal(instance.speed, 2)
    t.equal(class.state, class.Run)
    t.equal(class.Idle == class.Run, false)
end)

t.case("a base class reloads under its heirs, and an heir over its base", function()
    local base = "local Base = {} Base.__index = Base function Base:Name() return 'base %d' end return Base"
    local heir = "local Base = require('base') Heir = setmetatable({ copied = Base.Name }, Base) function Heir:Own() return %d end"
    t.write("resources/base.lua", base:format(1))
    local instance = t.instance("Heir", heir:format(1))
    edit_module("base", base:format(2))
    t.equal(instance:Name() .. instance:copied(), "base 2base 2")
    edit("Heir", heir:format(3))
    edit_module("base", base:format(4))
    t.equal(instance:Name() .. instance:Own(), "base 43")
end)

t.case("an edit does not reach what the file only refers to", function()
    t.write("resources/base.lua", "return { Greet = function() return 'base' end, items = { 1 } }")
    local instance = t.instance("T", [[
local Base, round = require("base"), math.floor
T = { Greet = Base.Greet, items = Base.items, library = math, Round = function(x) return round(x) end }]])
    edit("T", [[
local round = math.ceil
T = { Greet = function() return "own" end, items = { 2 }, library = {}, Round = function(x) return round(x) end }]])
    t.equal(instance.Greet() .. instance.items[1] .. instance.Round(0.5), "own21")
    t.equal(require("base").Greet() .. require("base").items[1] .. math.floor(0.5), "base10")
end)

t.case("a module reloads for those who hold it or its functions", function()
    t.write("resources/rules.lua", "return { damage = 1, Get = function() return 1 end }")
    t.write("resources/single.lua", "return function() return 1 end")
    local instance = t.instance("T", [[
local rules, single = require("rules"), require("single")
local get = rules.Get
T = { Sum = function() return rules.damage + get() + single() end }]])
    edit_module("rules", "return { damage = 10, Get = function() return 200 end }")
    edit_module("single", "return function() return 3000 end")
    t.equal(instance.Sum(), 3210)
end)

t.case("a file that adds to another's table reloads", function()
    local noted = t.notes()
    local instance = t.instance("T", "T = {}")
    t.write("resources/extra.lua", 'function T:Extra() note("old") end')
    require("extra")
    Event.Subscribe("ping", instance, instance.Extra)
    edit("T", "T = { edited = true }")
    edit_module("extra", 'function T:Extra() note("new") end')
    Event.Publish("ping")
    instance:Extra()
    t.equal(noted(), "new, new")
end)

t.case("objects of a local class take its new methods", function()
    local text = [[
local Shot = {}
Shot.__index = Shot
function Shot:Power() return %d end
T = { Fire = function() return setmetatable({}, Shot) end }]]
    local instance = t.instance("T", text:format(1))
    instance.shot = instance.Fire()
    edit("T", text:format(2))
    t.equal(instance.shot:Power(), 2)
end)

t.case("a module that a failed reload has required keeps its globals", function()
    local instance = t.instance("T", "T = {}")
    t.write("resources/lib.lua", "Lib = { n = 4 }")
    t.script("T", 'require("lib") error("typo")')
    t.step(POLL)
    t.contains(t.log(), "typo")
    edit("T", 'require("lib") T = { n = Lib.n }')
    t.equal(instance.n, 4)
end)

t.case("a script may reload itself from a callback, but not as it loads", function()
    local noted = t.notes()
    local text = 'T = {} function T:OnUpdate() HotReload.ReloadLuaComponent("T") note(%d) end'
    t.instance("T", text:format(1))
    t.script("T", text:format(2))
    t.step(2)
    t.equal(noted(), "1, 2")
    edit("T", 'T = {} note(HotReload.ReloadLuaComponent("T"))')
    t.equal(noted(), "false")
    t.contains(t.log(), "is needed again")
end)

t.case("a script that defined no table can be mended", function()
    t.raises("must return a table", t.instance, "T", "local T = {}")
    t.script("T", "local T = { n = 1 } return T")
    t.step(POLL)
    t.equal(t.spawn("a", '"T": {}'):GetComponent("T").n, 1)
end)

t.case("reloads leave no garbage that cannot be collected", function()
    local text = "T = { list = { 1, 2 } } local function f() end function T:OnUpdate() f() end"
    t.instance("T", text)
    local function kilobytes_after(reloads)
        for _ = 1, reloads do
            HotReload.ReloadLuaComponent("T")
        end
        collectgarbage()
        collectgarbage()
        return collectgarbage("count")
    end
    local before = kilobytes_after(5)
    t.equal(kilobytes_after(100) - before < 2, true)
end)

t.case("a file's own global is its type, whatever the file returns", function()
    t.equal(t.instance("T", "local helpers = {} T = { n = 1 } return helpers").n, 1)
end)

t.case("editing an alias leaves the holders of the original alone", function()
    local text = "T = {}\nfunction T.a() return 'a' end\nfunction T.b() return 'b' end\n"
    local instance = t.instance("T", text .. "T.c, T.d, T.e = T.a, T.a, T.a")
    instance.held = instance.a
    t.script("T", text .. "T.c, T.d, T.e = T.b, T.b, T.b")
    HotReload.ReloadLuaComponent("T")
    t.equal(instance.held() .. instance.c(), "ab")
end)

t.case("vectors and functions that the game has changed stay, and edited vectors change", function()
    local text = "function T.idle() return 'idle' end function T.run() return '%s' end T.state = T.idle"
    t.instance("T", "T = { at = Vector2(0, 0), home = Vector2(1, 1) } " .. text:format("run"))
    local class = rawget(_G, "T")
    class.at.x, class.state = 9, class.run
    t.script("T", "T = { at = Vector2(0, 0), home = Vector2(2, 2) } " .. text:format("sprint"))
    for _ = 1, 2 do
        HotReload.ReloadLuaComponent("T")
        t.at(class.at, 9, 0)
        t.at(class.home, 2, 2)
        t.equal(class.state(), "sprint")
    end
end)
