local t = ...

local FILE = "resources/component_types/Faulty.lua"

-- The first line of what is logged when OnUpdate runs this on line 3.
local function first_line(statement)
    t.instance("Faulty", "Faulty = {}\nfunction Faulty:OnUpdate()\n" .. statement .. "\nend")
    t.step(3)
    local log = t.log()
    t.equal(select(2, log:gsub("stack traceback", "")), 1)
    return log:match("[^\n]*")
end

t.case("an error gives its file, line, actor and traceback", function()
    t.instance("Faulty", [[
Faulty = {}
local function deep() return nil + 1 end
function Faulty:OnStart()
    deep()
end]])
    t.step()
    t.equal(t.log(), FILE .. ":2: attempt to perform arithmetic on a nil value\n"
        .. '\tin OnStart of actor "hero"\n'
        .. "stack traceback:\n"
        .. "\t" .. FILE .. ":2: in upvalue 'deep'\n"
        .. "\t" .. FILE .. ":4: in function <" .. FILE .. ":3>\n")
end)

t.case("an error abandons only its callback", function()
    local noted = t.notes()
    t.script("Faulty", [[
Faulty = {}
function Faulty:OnUpdate() note("update " .. self.key) error("ouch") end
function Faulty:OnLateUpdate() note("late " .. self.key) end]])
    t.spawn("hero", '"a": {"type": "Faulty"}, "b": {"type": "Faulty"}')
    t.step()
    t.equal(noted(), "update a, update b, late a, late b")
    t.contains(t.log(), "ouch")
end)

for _, case in ipairs({
    { "a bad argument", "Camera.SetZoom({})", "bad argument #1 to 'SetZoom' (number expected, got table)" },
    { "a bad argument of Vector2", 'Vector2(1, "y")', "bad argument #2 to 'Vector2' (number expected, got string)" },
    { "a message without a place", 'error("bare", 0)', "bare" },
    { "a message that looks like a place", 'error("at 12:30: late", 0)', "at 12:30: late" },
    { "a number", "error(404)", "404" },
    { "nil", "error()", "an error was raised with a nil value" },
    { "a table", "error({})", "an error was raised with a table value" },
    { "a table with a message", 'error({ message = "full" })', "full" },
    { "a table with __tostring", 'error(setmetatable({}, { __tostring = function() return "full" end }))', "full" },
    { "a table whose __tostring fails", 'error(setmetatable({}, { __tostring = function() error("x") end }))', "x" },
    { "an error in loaded text", "load('error(1 .. 2)', '=text')()", "text:1: 12" },
    { "an error in a coroutine", 'coroutine.wrap(error)("lost")', "lost" },
    { "a yield outside a coroutine", "coroutine.yield()", "attempt to yield from outside a coroutine" },
    { "endless recursion", "local function f() return 1 + f() end f()", "stack overflow" },
}) do
    t.case(case[1] .. " is reported once, at its line", function()
        t.equal(first_line(case[2]), FILE .. ":3: " .. case[3])
    end)
end

t.case("a warning in a coroutine has the coroutine's line", function()
    t.instance("Faulty", [[
Faulty = {}
local function draw()
    Image.Draw("absent", 0, 0)
end
function Faulty:OnStart() coroutine.wrap(function() coroutine.resume(coroutine.create(draw)) end)() end]])
    t.step()
    t.contains(t.log(), FILE .. ":3: warning")
end)

t.case("a long path is given whole", function()
    local name = ("deep/"):rep(12) .. "Far"
    local path = "resources/component_types/" .. name .. ".lua"
    t.instance(name, 'return { OnStart = function()\nerror("ouch") end }')
    t.step()
    t.equal(t.log():match("[^\n]*"), path .. ":2: ouch")
    t.script(name .. "2", "\n\nx = = 1")
    t.raises(path:gsub("Far", "Far2") .. ":3: unexpected symbol", t.spawn, "a", '"' .. name .. '2": {}')
end)

t.case("an error at the top of a script names that script", function()
    t.script("Faulty", 'Faulty = {}\nerror("early")')
    t.instance("Maker", 'Maker = {}\nfunction Maker:OnStart() self.actor:AddComponent("Faulty") end')
    t.step()
    local log = t.log()
    t.equal(log:match("[^\n]*"), FILE .. ":2: early")
    t.contains(log, "Maker.lua:2:")
end)

t.case("a callback that is no function is an error that names it", function()
    t.instance("Faulty", "Faulty = { OnUpdate = 5 }")
    t.step()
    t.contains(t.log(), 'attempt to call a number value\n\tin OnUpdate of actor "hero"')
end)

t.case("recursion that fills the stack as it spawns ends with an error", function()
    t.script("Part", "Part = {}")
    t.template("Spawn", '{"components": {"Part": {"list": ' .. ("["):rep(125) .. ("]"):rep(125) .. "}}}")
    local statement = 'local function f() Actor.Instantiate("Spawn") f() end '
        .. 'local function fill(...) f() end fill(("x"):rep(999000):byte(1, -1))'
    t.contains(first_line(statement), FILE .. ":3: stack overflow")
end)
