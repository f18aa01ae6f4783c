-- Values to call with. Most are of a sort that might be taken, so that calls get past their first check.
local seed, types = ...

local values = {}

-- math.random is among what is abused.
local state = seed * 0x9E3779B97F4A7C15 | 1

local function random(count)
    state = state ~ (state << 13)
    state = state ~ (state >> 7)
    state = state ~ (state << 17)
    return (state >> 8) % count + 1
end

local function pick(list)
    return list[random(#list)]
end

local function one_in(count)
    return random(count) == 1
end

values.random, values.pick, values.one_in = random, pick, one_in

local MILD = { 0, 1, 1, 1, 2, 3, -1, 0.5, 0.02, 8, 40, 90, 255 }
local EXTREME = { 0 / 0, 0 / 0, math.huge, -math.huge, 1e300, -1e300, 3.4e38, -3.4e38, 1e19, 1e15, 1e9, -1e9, 1e6,
    65536, 9999, -9999, 1e-6, 1e-20, 1e-44, -1e-44, 5e-324, -0.0, 0, -1, 0x7fffffff, 0x80000000, -0x80000000,
    0x7ffffff0, 0xffffffff, 0x100000000, math.maxinteger, math.mininteger }
local WORDS = { "b", "box", "sphere", "run", "head", "fire", "x", "position", "color", "world", "image", "sound",
    "music", "en", "ar", "leftx", "space", "out_quad", "amount", "w", "*t", "b.scene", "saved.scene", "saved.bscene",
    "saved.template" }
local ODD = { "", " ", ".", "12", "nan", "1e999", "%s%n%", "{a}{", "#", "#ffffffff", "\0", "a\0b", "\xff\xc0\x80\xf4\x90",
    "\n\r\t\n", "a/b", "a.b.c", "A", "\u{202e}שלום a\u{200d}\u{1f469}\u{301}", ("\u{301}"):rep(300), ("long "):rep(1000),
    ("\n"):rep(3000) }

-- Any of these may be given as a path to write to.
for _, list in ipairs({ WORDS, ODD }) do
    for _, text in ipairs(list) do
        assert(not text:find("^/") and not text:find("..", 1, true) and not text:find("[\\:]"), "a way out")
    end
end

local function number()
    return pick(one_in(2) and MILD or EXTREME)
end

local function text()
    local sort = random(8)
    return sort <= 3 and "a" or sort == 4 and pick(types).name or pick(sort <= 6 and WORDS or ODD)
end

local function vector(axis)
    local axes = { pick(MILD), pick(MILD), one_in(2) and pick(MILD) or nil }
    for _ = 1, pick({ 1, 1, 4 }) do
        axes[random(#axes)] = axis()
    end
    return one_in(4) and axes or (axes[3] and Vector3 or Vector2)(table.unpack(axes))
end

local function list_of(count, item)
    local list = {}
    for index = 1, count do
        list[index] = item(index)
    end
    return list
end

local function nest(depth, wrap)
    local inner = {}
    for _ = 1, depth do
        inner = wrap(inner)
    end
    return inner
end

-- Metamethods and callbacks make calls of their own, through `values.callback`.
local TABLES = {
    function() return {} end,
    function() return list_of(random(6), values.any) end,
    function() return list_of(random(6), number) end,
    function() return list_of(random(6), text) end,
    function() return list_of(random(6), function() return vector(number) end) end,
    function() return { [text()] = values.any(), [text()] = number(), [true] = 1, [1.5] = 1, [{}] = 1 } end,
    function() return { x = values.any(), y = number(), z = number() } end,
    function() return { [0] = 1, [-1] = 1, [math.maxinteger] = 1, 1, nil, 3 } end,
    function() return list_of(one_in(10) and 20000 or 1100, function(index) return index % 7 end) end,
    function() return list_of(1100, function(index) return { index % 31, index % 17, index % 5 } end) end,
    function() return nest(one_in(10) and 20000 or 300, function(inner) return { inner } end) end,
    function() return nest(40, function(inner) return { inner, inner } end) end, -- 2^40 paths
    function()
        local loop = {}
        loop[1], loop.a, loop.x, loop[loop] = loop, loop, loop, loop
        return loop
    end,
    function()
        local callback = values.callback
        return setmetatable({}, { __index = callback, __newindex = callback, __len = callback, __pairs = callback,
            __tostring = callback, __call = callback, __lt = callback, __eq = callback })
    end,
    function() return setmetatable({ 1, 2 }, { __len = function() return pick(EXTREME) end }) end,
}

local function callback()
    return one_in(2) and values.callback or pick({ error, coroutine.yield, type, function() return number() end })
end

local function boolean()
    return one_in(2)
end

local SORTS = {
    number, number, number, text, text, text, boolean, callback,
    function() return vector(number) end,
    function() return vector(number) end,
    function() return values.handle("Actor") end,
    function() return values.handle() end,
    function() return pick(TABLES)() end,
    function() return pick({ io.stdin, coroutine.create(type), debug.upvalueid(pick, 1) }) end,
    function() end,
}

function values.any()
    return (pick(SORTS)())
end

-- By field tables

local BY_KIND = { boolean = boolean, text = text }

function BY_KIND.number(field)
    return one_in(4) and pick({ field.min, field.max }) or number()
end

function BY_KIND.word(field)
    return pick(field)
end

function BY_KIND.vector(field)
    return vector(function() return BY_KIND.number(field) end)
end

function BY_KIND.color()
    return list_of(4, number)
end

function BY_KIND.actor()
    return values.handle("Actor")
end

function BY_KIND.list(field)
    return list_of(pick({ 0, 1, 2, 3, 4, 9 }), function()
        if field.element[1].bare then
            return values.fitting(field.element[1])
        end
        local item = {}
        for _, member in ipairs(field.element) do
            item[member.name] = one_in(2) and values.fitting(member) or nil
        end
        return item
    end)
end

-- Of the field's type, and often extreme.
function values.fitting(field)
    return (BY_KIND[field.kind](field))
end

-- Changes

-- The value with one of its parts replaced, mostly by another of the same type.
function values.changed(value)
    if one_in(4) then
        return values.any()
    elseif type(value) == "number" then
        return pick(EXTREME)
    elseif type(value) == "string" then
        return text()
    elseif type(value) == "userdata" then
        local class = getmetatable(value) and getmetatable(value).__name
        return (class == "Vector2" or class == "Vector3") and vector(number) or values.handle(class)
    elseif type(value) ~= "table" or getmetatable(value) then
        return values.any()
    end
    local copy, keys = {}, {}
    for key, item in next, value do
        copy[key], keys[#keys + 1] = item, key
    end
    local key = keys[1] and pick(keys) or 1
    copy[key] = values.changed(copy[key])
    return copy
end

return values
