-- Replaces tables and functions wherever the game holds them: in fields, keys, metatables and upvalues.
-- Only the locals of a function that is running, or waiting in a coroutine, keep what they had.
local next, rawget, rawset, type = next, rawget, rawset, type
local getmetatable, setmetatable = debug.getmetatable, debug.setmetatable
local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue
local registry = debug.getregistry()

-- Puts the value, or else its replacement, on the list of those to visit. Returns the replacement.
local function reach(walk, value)
    local kind = type(value)
    if kind ~= "table" and kind ~= "function" then
        return nil
    end
    local replacement = walk.swaps[value]
    local current = replacement or value
    if not walk.seen[current] then
        walk.seen[current] = true
        walk[#walk + 1] = current
    end
    return replacement
end

local function swap_fields(walk, holder)
    local moved
    for key, value in next, holder do
        local replacement = reach(walk, value)
        if replacement then
            rawset(holder, key, replacement)
        end
        if reach(walk, key) then
            moved = { key = key, rest = moved }
        end
    end
    while moved do
        rawset(holder, walk.swaps[moved.key], rawget(holder, moved.key))
        rawset(holder, moved.key, nil)
        moved = moved.rest
    end
    local metatable = reach(walk, getmetatable(holder))
    if metatable then
        setmetatable(holder, metatable)
    end
end

local function swap_upvalues(walk, closure)
    for index = 1, getinfo(closure, "u").nups do
        local _, value = getupvalue(closure, index)
        local replacement = reach(walk, value)
        if replacement then
            setupvalue(closure, index, replacement)
        end
    end
end

-- `swaps` has each old value as the key of its replacement.
return function(swaps)
    local walk = { registry, swaps = swaps, seen = { [registry] = true } }
    while walk[1] do
        local holder = walk[#walk]
        walk[#walk] = nil
        if type(holder) == "table" then
            swap_fields(walk, holder)
        else
            swap_upvalues(walk, holder)
        end
    end
end
