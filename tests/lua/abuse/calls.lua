-- Finds the engine's functions by walking the globals and the metatables of all that they return, and calls them. Each
-- function and each field has its turn, in an order that follows from the seed. See test_abuse.c.
local folder, seed, types, is_standard = ...

local values = assert(loadfile(folder .. "/values.lua"))(seed, types)
local examples = assert(loadfile(folder .. "/examples.lua"))(values, types)
local random, pick, one_in = values.random, values.pick, values.one_in

local CALLS_A_FRAME, CALLBACKS_A_FRAME = 100, 30
local FRAMES_A_ROUND = 16 -- in which every field is written
local FRAMES_A_SCENE, HANDLES_A_CLASS = 6, 12
local is_tracing = os.getenv("PINION_TRACE")

local function describe(value, depth)
    if type(value) == "table" and depth > 0 then
        local parts = {}
        for key, item in next, value do
            parts[#parts + 1] = #parts < 12 and describe(key, 0) .. "=" .. describe(item, depth - 1) or nil
        end
        return "{" .. table.concat(parts, ", ") .. "}"
    end
    return type(value) == "string" and ("%q"):format(value:sub(1, 30)) or type(value) == "table" and "{..}" or tostring(value)
end

local function trace(name, arguments)
    if is_tracing then
        io.stderr:write(("%.2f "):format(os.clock()), name, " ", describe(arguments, 4), "\n")
    end
end

-- Functions

local targets, seen = {}, { [package.loaded] = true }

local function add_target(name, body, class)
    if not seen[body] and not is_standard(body) then
        seen[body] = true
        targets[#targets + 1] = { name = name, body = body, class = class, calls = 0, taken = 0 }
    end
end

local function walk(members, prefix, class)
    if seen[members] then
        return
    end
    seen[members] = true
    for key, member in next, members do
        if type(member) == "function" then
            add_target(prefix .. key, member, class)
        elseif type(member) == "table" then
            walk(member, key == "__index" and prefix or prefix .. key .. ".", class)
        end
    end
    walk(getmetatable(members) or members, prefix, class)
end

-- A class's methods are in its metatable, or in a table that its __index holds.
local function walk_class(metatable, class)
    walk(metatable, class .. ":", class)
    for index = 1, type(metatable.__index) == "function" and 9 or 0 do
        local _, members = debug.getupvalue(metatable.__index, index)
        if type(members) == "table" then
            walk(members, class .. ":", class)
        end
    end
end

-- Handles

local handles, classes, types_by_name = {}, {}, {}
for _, type in ipairs(types) do
    types_by_name[type.name] = type
end

local function keep(handle, class)
    if not handles[class] then
        classes[#classes + 1], handles[class] = class, {}
        if type(handle) == "userdata" then
            walk_class(getmetatable(handle), class)
        end
    end
    local kept = handles[class]
    table.insert(kept, handle)
    if #kept > HANDLES_A_CLASS then
        table.remove(kept, 1)
    end
end

local function harvest(...)
    for index = 1, math.min(select("#", ...), 4) do
        local value = select(index, ...)
        local metatable = type(value) == "userdata" and not io.type(value) and getmetatable(value)
        if metatable then
            local is_namesake = types_by_name[metatable.__name] and not metatable.__newindex -- of a component
            keep(value, is_namesake and metatable.__name:lower() or metatable.__name)
        end
    end
end

-- Mostly one of the newest, which are likely to be alive.
function values.handle(class)
    local kept = handles[class or pick(classes)] or handles.Actor
    return kept[one_in(6) and random(#kept) or math.max(#kept + 1 - random(2), 1)]
end

-- Each type gets an actor of its own too, so that one that the scene lacks is covered.
local function meet_scene()
    for _, type in ipairs(types) do
        local found = Actor.Search({ component = type.name })
        if #found == 0 or one_in(4) then
            local actor = Actor.Create("made")
            harvest(actor, select(2, pcall(actor.AddComponent, actor, type.name)))
        end
        for _ = 1, math.min(#found, 2) do
            harvest(pick(found):GetComponent(type.name))
        end
    end
    for _, actor in ipairs(Actor.Search({ component = "a" })) do
        keep(actor:GetComponent("a") or {}, "a")
    end
    harvest(Tween.To({ a = 0 }, { a = 1 }, 0.1), Coroutine.Start(Actor.Create("owner"), Wait.Ticks, 3))
end

local function meet_actor()
    local all = Actor.Search({})
    local actor = all[1] and pick(all) or Actor.Create("a")
    harvest(actor, actor.transform)
end

-- These are within their limits at sizes that take seconds, such as 8,192 samples a side. tests/soak/limits.sh goes
-- there; here they are brought down again before anything is built.
local DEAR = {
    Terrain = { columns = 70, rows = 70 },
    ParticleSystem = { burst_quantity = 300 },
    Particles3D = { rate = 300, burst = 300 },
    Camera3D = { image_width = 300, image_height = 300 },
    Light = { shadow_size = 256 },
}

local function tame(handle)
    local metatable = type(handle) == "userdata" and getmetatable(handle)
    for name, most in pairs(metatable and DEAR[metatable.__name] or {}) do
        if handle[name] > most then
            handle[name] = most
        end
    end
end

local function tame_all()
    for class in pairs(DEAR) do
        for _, handle in ipairs(handles[class]) do
            tame(handle)
        end
    end
    for _, side in ipairs({ "width", "height" }) do
        Window.Set(side, math.min(Window.Get(side), 300))
    end
end

-- Calls

-- These end the game, so they come last.
local ENDINGS = { [Application.Quit] = true, [os.exit] = true }

-- These start the scene again or end the session, and would leave little time for anything to go wrong.
local RARE = { [Scene.Load] = true, [Test.Load] = true, [Net.Leave] = true, [Net.Join] = true, [Net.Kick] = true }

local function on_loopback(options)
    if type(options) ~= "table" and options ~= nil then
        return options
    end
    local pinned = {}
    for key, value in next, options or {} do
        pinned[key] = value
    end
    pinned.host, pinned.bind, pinned.port = "127.0.0.1", "127.0.0.1", 0
    return pinned
end

-- The world opens no socket and no URL anyway. Even so, no address is left to chance.
local GUARDS = {
    [Net.Host] = on_loopback, [Net.Join] = on_loopback, [Test.Host] = on_loopback, [Test.Join] = on_loopback,
    [Application.OpenURL] = function() return "" end,
}

-- From an example, a field table, or the last that were taken. Otherwise they grow as errors ask for them.
local function first_arguments(target)
    local type = types_by_name[target.class]
    local parameters = type and type.arguments[target.name:match(":(.*)")]
    local arguments = { n = 0 }
    if parameters then
        arguments.n = #parameters
        for index, field in ipairs(parameters) do
            arguments[index] = values.fitting(field)
        end
    elseif type and type[1] and target.name:find("index$") then
        local field = pick(type)
        arguments = table.pack(field.name, values.fitting(field))
    elseif examples[target.name] then
        arguments = table.pack(examples[target.name]())
    elseif target.last then
        arguments = table.pack(table.unpack(target.last, target.class and 2 or 1, target.last.n))
    end
    if target.class then
        arguments = table.pack(values.handle(target.class), table.unpack(arguments, 1, arguments.n))
    end
    return arguments
end

local function change(arguments, index)
    arguments[index], arguments.n = values.changed(arguments[index]), math.max(arguments.n, index)
end

-- Returns the error, if there is one. A call that waits may never come back, so it counts as taken until then.
local function attempt(target, arguments)
    if GUARDS[target.body] then
        arguments[1], arguments.n = GUARDS[target.body](arguments[1]), math.max(arguments.n, 1)
    end
    if target.name == "Particles3D:Burst" and (tonumber(arguments[2]) or 0) > DEAR.Particles3D.burst then
        arguments[2] = DEAR.Particles3D.burst
    end
    trace(target.name, arguments)
    target.calls, target.taken = target.calls + 1, target.taken + 1
    local results = table.pack(pcall(target.body, table.unpack(arguments, 1, arguments.n)))
    tame(arguments[1])
    if results[1] then
        target.last = arguments
        return harvest(table.unpack(results, 2, results.n))
    end
    target.taken = target.taken - 1
    return type(results[2]) == "string" and results[2] or ""
end

local function call(target)
    local arguments = first_arguments(target)
    local first = target.class and not one_in(10) and 2 or 1
    for _ = 1, pick({ 0, 1, 1, 1, 2 }) do
        change(arguments, first - 1 + random(math.max(arguments.n + 2 - first, 1)))
    end
    for _ = 1, target.last and 1 or 40 do
        local message = attempt(target, arguments)
        if not message then
            return
        end
        if examples[target.name] then
            arguments = first_arguments(target)
        else
            local index = tonumber(message:match("argument #(%d+)")) or first - 1 + random(3)
            arguments[index], arguments.n = values.any(), math.max(arguments.n, index)
        end
    end
end

-- Returns a function that gives each item of a list, which may grow, once before it gives any again.
local function dealer(list)
    local deck, known = {}, 0
    return function()
        local from = #deck == 0 and 1 or known + 1
        known = #list
        table.move(list, from, known, #deck + 1, deck)
        local index = random(#deck)
        deck[index], deck[#deck] = deck[#deck], deck[index]
        return table.remove(deck)
    end
end

local next_target = dealer(targets)

local function call_next()
    local target = next_target()
    if ENDINGS[target.body] or RARE[target.body] and target.calls > 0 and not one_in(4) then
        return
    elseif target.name:find("^Wait%.") or one_in(20) then
        pcall(Coroutine.Start, values.handle("Actor"), function() call(target) end)
    else
        call(target)
    end
end

-- Fields

local fields, written = {}, {}
for _, type in ipairs(types) do
    for _, field in ipairs(type) do
        field.class, fields[#fields + 1] = type.name, field
    end
end

local next_field = dealer(fields)

local function write(handle, name, value)
    trace("write", { handle, name, value })
    handle[name] = value
    tame(handle)
    return handle[name]
end

local function write_next()
    local field = next_field()
    written[field] = true
    pcall(write, values.handle(field.class), field.name, one_in(6) and values.any() or values.fitting(field))
end

-- Frames

local frames, callbacks_left, depth = 0, 0, 0

local function callback(...)
    harvest(...)
    if callbacks_left > 0 and depth < 3 and one_in(3) then
        callbacks_left, depth = callbacks_left - 1, depth + 1
        if one_in(6) then
            pcall(Actor.Destroy, values.handle("Actor"))
        else
            pcall(one_in(4) and write_next or call_next)
        end
        depth = math.max(depth - 1, 0)
        return values.any()
    end
end

values.callback = callback
walk(_G, "")
harvest(Actor.Create("a"))
Event.Subscribe("WindowClose", nil, Window.RefuseClose)
Net.OnDisconnect(callback)

local function start_afresh()
    pcall(Scene.Load, "a")
    Time.SetPaused(false)
    Time.SetScale(1)
    Camera.SetZoom(1)
    Camera.SetPosition(0, 0)
    Window.Set("width", 200)
    Window.Set("height", 100)
end

abuse = { callback = callback }

function abuse.frame()
    trace("frame", frames)
    depth = 0
    if frames % FRAMES_A_SCENE == 0 then
        meet_scene()
    end
    frames, callbacks_left = frames + 1, CALLBACKS_A_FRAME
    for index = 1, CALLS_A_FRAME do
        call_next()
        if index <= #fields // FRAMES_A_ROUND + 1 then
            write_next()
        elseif index % 10 == 0 then
            meet_actor()
            local transform = values.handle("transform")
            pcall(write, transform, pick({ "position", "rotation", "scale" }), values.fitting(types[1][1]))
            pcall(write, values.handle("a"), pick({ "a", "b", "enabled", "actor", "key", "replicated" }), values.any())
        end
    end
    callbacks_left = CALLBACKS_A_FRAME
    if frames % FRAMES_A_SCENE == 0 then
        start_afresh()
    end
    tame_all()
    trace("tick", frames)
end

-- A finalizer may run at any allocation, in the middle of any binding.
function abuse.start_finalizers()
    local metatable, left = {}, 20000
    function metatable.__gc()
        left = left - 1
        callbacks_left = callbacks_left + (one_in(4) and 1 or 0)
        callback()
        setmetatable({}, left > 0 and metatable or nil)
    end
    for _ = 1, 10 do
        setmetatable({}, metatable)
    end
    collectgarbage("generational", 1)
end

local function check_coverage()
    local refusers = {}
    for _, target in ipairs(targets) do
        if target.calls == 0 and not ENDINGS[target.body] then
            call(target) -- its class was met late, or its turn came in a coroutine that never ran
        end
        refusers[#refusers + 1] = target.taken == 0 and target.name or nil
    end
    for _, field in ipairs(fields) do
        assert(written[field], field.name)
        assert(handles[field.class], field.class)
    end
    trace(("%d functions and %d fields; these took nothing: %s"):format(#targets, #fields, table.concat(refusers, " ")))
    assert(#refusers < #targets / 10, "too many functions took no call: " .. table.concat(refusers, " "))
end

function abuse.finish()
    check_coverage()
    callbacks_left = CALLBACKS_A_FRAME
    for _, target in ipairs(targets) do
        if ENDINGS[target.body] and one_in(2) then
            call(target)
        end
    end
    Application.Quit()
end
