-- What a test in Lua is given as `...`. Each case runs among the globals of a fresh game, and fails if it
-- leaves a diagnostic that it has not read. specs.c supplies:
--   t.write(path, text)   writes a file of the project
--   t.log()               takes the diagnostics since the last call
--   t.input(lines)        plays them, as --input does
-- The user's data folder is data/ in the project.
local t, file = ...

-- Cases replace globals, to see that the engine does not mind.
local error, pcall, tostring, type = error, pcall, tostring, type
local abs, math_type, find, concat = math.abs, math.type, string.find, table.concat
local create, resume, yield, traceback = coroutine.create, coroutine.resume, coroutine.yield, debug.traceback

local cases, names = {}, {}

function t.case(name, body)
    local thread = create(body)
    names[#names + 1] = name
    cases[name] = function()
        local ran, ticks = resume(thread)
        if not ran then
            error(traceback(thread, tostring(ticks)), 0)
        end
        return ticks
    end
end

function t.step(ticks)
    yield(ticks or 1)
end

function t.read(path)
    local stream <close> = assert(io.open(path))
    return stream:read("a")
end

function t.script(name, text)
    t.write("resources/component_types/" .. name .. ".lua", text)
end

function t.template(name, text)
    t.write("resources/actor_templates/" .. name .. ".template", text)
end

function t.scene(name, actors)
    t.write("resources/scenes/" .. name .. ".scene", '{"actors": [' .. actors .. "]}")
end

local spawned = 0

-- Instantiates an actor with the members of "components" that are given.
function t.spawn(name, components)
    spawned = spawned + 1
    t.template("spawned" .. spawned, '{"name": "' .. name .. '", "components": {' .. (components or "") .. "}}")
    return Actor.Instantiate("spawned" .. spawned)
end

-- Writes a script, and returns an instance of it on an actor named "hero". It starts in the next step.
function t.instance(name, text)
    t.script(name, text)
    return t.spawn("hero", '"' .. name .. '": {}'):GetComponent(name)
end

-- 3 and 3.0 differ here.
function t.equal(actual, expected)
    if actual ~= expected or type(actual) == "number" and math_type(actual) ~= math_type(expected) then
        error("expected " .. tostring(expected) .. ", got " .. tostring(actual), 2)
    end
end

function t.near(actual, expected)
    local close = abs(actual - expected) < 1e-4
    if not close then
        error("expected about " .. expected .. ", got " .. actual, 2)
    end
end

function t.at(vector, x, y, z)
    local close = abs(vector.x - x) + abs(vector.y - y) + abs((vector.z or 0) - (z or 0)) < 1e-4
    if not close then
        error("expected (" .. concat({ x, y, z }, ", ") .. "), got " .. tostring(vector), 2)
    end
end

function t.contains(text, part)
    if not find(text, part, 1, true) then
        error('"' .. part .. '" is missing from:\n' .. text, 2)
    end
end

function t.raises(part, ...)
    local ran, message = pcall(...)
    if ran or not find(message, part, 1, true) then
        error('expected an error with "' .. part .. '", got ' .. (ran and "none" or message), 2)
    end
end

-- Gives scripts a function `note`, and returns one that takes what they have noted.
function t.notes()
    local noted = {}
    rawset(_G, "note", function(text)
        noted[#noted + 1] = tostring(text)
    end)
    return function()
        local text = concat(noted, ", ")
        noted = {}
        return text
    end
end

assert(loadfile(file))(t)
return cases, names
