-- Copies values from one Lua state to another, as a string. A function takes its upvalues along.
local environment, axes = ...
local error, load, next, pcall, type = error, load, next, pcall, type
local concat, dump, pack, unpack = table.concat, string.dump, string.pack, string.unpack
local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue
local getmetatable, number_type = debug.getmetatable, math.type
local list_of, items_of, Vector2, Vector3 = table.pack, table.unpack, Vector2, Vector3

-- What every state has goes by its name: the globals, and the engine's namespaces with their functions.
local names, named = { [environment] = "_ENV", [_G] = "_G" }, { _ENV = environment, _G = _G }

local function learn(name, value)
    local is_builtin = type(value) == "function" and getinfo(value, "S").source:find("^=")
    if is_builtin then
        names[value], named[name] = name, value
    end
    return is_builtin
end

local function learn_globals(globals)
    for name, value in next, globals do
        if type(name) == "string" and not learn(name, value) and type(value) == "table" and value ~= _G then
            for key, member in next, value do
                if type(key) == "string" and learn(name .. "." .. key, member) then
                    names[value], named[name] = name, value
                end
            end
        end
    end
end

learn_globals(_G)
learn_globals(environment)

-- Writing

local write

local function refuse(what, place)
    error(place .. " holds " .. what .. ", which cannot leave its game; use plain values, such as a name", 0)
end

local function write_table(job, value, place)
    if getmetatable(value) and getmetatable(value).is_peer then
        refuse("a peer", place)
    end
    job[#job + 1] = "{"
    for key, item in next, value do
        write(job, key, place)
        write(job, item, place)
    end
    write(job, nil)
end

local function write_function(job, value, place)
    local is_lua, code = pcall(dump, value)
    if not is_lua then
        refuse("a function of the engine's", place)
    end
    job[#job + 1] = pack("c1s", "(", code)
    for i = 1, getinfo(value, "u").nups do
        local name, upvalue = getupvalue(value, i)
        write(job, upvalue, 'the variable "' .. name .. '"')
    end
end

local function write_vector(job, value, place)
    local x, y, z = axes(value)
    if not x then
        refuse(type(value) == "thread" and "a coroutine" or "an actor or a component", place)
    end
    job[#job + 1] = z and pack("c1nnn", "3", x, y, z) or pack("c1nn", "2", x, y)
end

function write(job, value, place)
    local kind = number_type(value) or type(value)
    if kind == "nil" or kind == "boolean" then
        job[#job + 1] = value == nil and "-" or value and "t" or "f"
    elseif kind == "integer" or kind == "float" then
        job[#job + 1] = kind == "float" and pack("c1n", "n", value) or pack("c1j", "j", value)
    elseif kind == "string" or names[value] then
        job[#job + 1] = pack("c1s", kind == "string" and "s" or "g", names[value] or value)
    elseif job.met[value] then
        job[#job + 1] = pack("c1j", "^", job.met[value])
    elseif kind == "table" or kind == "function" then
        job.count = job.count + 1
        job.met[value] = job.count
        local write_members = kind == "table" and write_table or write_function
        write_members(job, value, place)
    else
        write_vector(job, value, place)
    end
end

-- Reading

local readers = {}

local function take(job, layout)
    local value
    value, job.at = unpack(layout, job.text, job.at)
    return value
end

local function read(job)
    local mark = take(job, "c1")
    if readers[mark] then
        return readers[mark](job)
    elseif mark == "t" or mark == "f" then
        return mark == "t"
    end
    return mark ~= "-" and take(job, mark) or nil
end

function readers.g(job)
    return named[take(job, "s")]
end

readers["^"] = function(job)
    return job[take(job, "j")]
end

readers["2"] = function(job)
    return Vector2(take(job, "n"), take(job, "n"))
end

readers["3"] = function(job)
    return Vector3(take(job, "n"), take(job, "n"), take(job, "n"))
end

readers["{"] = function(job)
    local result = {}
    job[#job + 1] = result
    for key in read, job do
        result[key] = read(job)
    end
    return result
end

readers["("] = function(job)
    local result = load(take(job, "s"), nil, "b")
    job[#job + 1] = result
    for i = 1, getinfo(result, "u").nups do
        setupvalue(result, i, (read(job)))
    end
    return result
end

return {
    -- `place` is what an error calls the values.
    wrap = function(place, ...)
        local job = { met = {}, count = 0 }
        write(job, list_of(...), place)
        return concat(job)
    end,
    unwrap = function(text)
        local values = read({ text = text, at = 1 })
        return items_of(values, 1, values.n)
    end,
}
