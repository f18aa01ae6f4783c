-- The described types: whether a value is of one, and values that are.
local types = { names = dofile(arg[1]), members = {}, classes = {}, aliases = {}, seen = {} }

for _, name in ipairs(types.names) do
    types.members[name.owner] = types.members[name.owner] or {}
    table.insert(types.members[name.owner], name)
    if name.sort == "class" then
        types.classes[name.owner] = name
    elseif name.sort == "alias" then
        types.aliases[name.owner] = name.type
    end
end

--- The fields and methods of a class by their names, with those of its parents.
function types.members_of(class)
    local parent = types.classes[class].type
    local members = parent ~= "" and types.members_of(parent) or {}
    for _, name in ipairs(types.members[class]) do
        if name.sort == "field" or name.sort == "method" then
            members[name.name] = name
        end
    end
    return members
end

local function new_actor()
    return Actor.Create("word")
end

--- For each class that is no plain table, a function that makes one.
types.handles = {
    Actor = new_actor,
    Vector2 = function() return Vector2(1, 1) end,
    Vector3 = function() return Vector3(1, 1, 1) end,
    Transform = function() return new_actor().transform end,
    Tilemap = function() return Actor.Find("map"):GetComponent("Tilemap") end,
    TweenHandle = function() return Tween.To({}, {}, 0) end,
    CoroutineHandle = function() return Coroutine.Start(new_actor(), function() end) end,
    Peer = function() return Test.Start() end,
    PlayerInput = function()
        local given
        local probe = new_actor():AddComponent("Probe")
        probe.actor:AddComponent("Player")
        probe.OnInput = function(_, input) given = input end
        Test.Step(2)
        probe.OnInput = nil
        return given
    end,
}
for class, name in pairs(types.classes) do
    if name.type == "NativeComponent" and not types.handles[class] then
        types.handles[class] = function() return new_actor():AddComponent(class) end
    end
end

local function choices_of(type)
    local choices, depth, start = {}, 0, 1
    for place, mark in (type:gsub('"[^"]*"', function(word) return ("_"):rep(#word) end) .. "|"):gmatch("()([|(){}])") do
        depth = depth + (mark:find("[({]") and 1 or mark == "|" and 0 or -1)
        if mark == "|" and depth == 0 then
            table.insert(choices, type:sub(start, place - 1))
            start = place + 1
        end
    end
    return choices
end

--- The plain types that a type may be, with aliases and `?` spelled out.
local function expand(type, plain)
    plain = plain or {}
    for _, choice in ipairs(choices_of(type)) do
        if choice:find("%?$") then
            table.insert(expand(choice:sub(1, -2), plain), "nil")
        elseif types.aliases[choice] or choice:find("^%b()$") then
            expand(types.aliases[choice] or choice:sub(2, -2), plain)
        else
            table.insert(plain, choice)
        end
    end
    return plain
end

--- Those of a class, or of a type such as `{x: number, z?: number}`.
local function fields_of(type)
    if types.classes[type] then
        return types.members_of(type)
    end
    local fields = {}
    for name, optional, of in assert(type:match("^{(.*)}$"), "there is no type " .. type):gmatch("(%w+)(%??): (%w+)") do
        fields[name] = { type = of, optional = optional == "?" }
    end
    return fields
end

local function is_record(value, class)
    local fields = fields_of(class)
    for key in pairs(value) do
        if not fields[key] then
            return false
        end
    end
    for key, field in pairs(fields) do
        if not (value[key] == nil and field.optional or types.is(value[key], field.type)) then
            return false
        end
    end
    types.seen[class] = true
    return true
end

local metatables = {}

local function is_plain(value, of)
    if of == "any" or of == "T" or of == type(value) or of == math.type(value) or of:find("^table<") and type(value) == "table" then
        return true
    elseif of:find('^"') or of == "false" then
        return value == load("return " .. of)()
    elseif of:find("^%l+$") then
        return false
    elseif types.handles[of] then
        metatables[of] = metatables[of] or getmetatable(types.handles[of]())
        return getmetatable(value) == metatables[of]
    elseif type(value) ~= "table" then
        return false
    elseif not of:find("%[%]$") then
        return is_record(value, of)
    end
    for _, item in ipairs(value) do
        if not types.is(item, of:sub(1, -3)) then
            return false
        end
    end
    return true
end

function types.is(value, type)
    for _, plain in ipairs(expand(type)) do
        if is_plain(value, plain) then
            return true
        end
    end
    return false
end

local function constant(value)
    return function() return value end
end

local simple = {
    ["nil"] = constant(nil),
    ["`T`"] = constant("Sprite"),
    ["function"] = constant(constant(1)),
    any = constant(1),
    boolean = constant(false),
    integer = constant(1),
    number = constant(1),
    string = constant("word"),
    table = function() return {} end,
    Component = function() return new_actor():AddComponent("Probe") end,
}

--- A table with the fields that it must have, and then one with each choice for each field.
local function add_records(makers, class)
    local fields = fields_of(class)
    local function least()
        local record = {}
        for key, field in pairs(fields) do
            record[key] = not field.optional and types.makers(field.type)[1]() or nil
        end
        return record
    end
    table.insert(makers, least)
    for key, field in pairs(fields) do
        for _, make in ipairs(types.makers(field.type)) do
            table.insert(makers, function()
                local record = least()
                record[key] = make()
                return record
            end)
        end
    end
end

--- Values for the types whose parts must agree with each other.
local whole = {
    Binding = { { key = "a" } },
    Color = { { 1, 2, 3 }, "#010203" },
    MeshLists = { { positions = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } } } },
}

--- Functions that each make a value of the type: between them, every word and every option.
function types.makers(type)
    local makers = {}
    for _, value in ipairs(whole[type] or {}) do
        table.insert(makers, constant(value))
    end
    for _, plain in ipairs(whole[type] and {} or expand(type)) do
        local make = simple[plain:find("^fun%(") and "function" or plain] or types.handles[plain]
        if make or plain:find('^"') then
            table.insert(makers, make or load("return " .. plain))
        elseif plain:find("%[%]$") then
            local item = types.makers(plain:sub(1, -3))[1]
            table.insert(makers, function() return { item(), item(), item() } end)
        else
            add_records(makers, plain)
        end
    end
    return makers
end

return types
