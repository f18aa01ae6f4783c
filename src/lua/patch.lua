-- Hot reload's surgery. A file that runs again makes new tables and functions. The game keeps its old tables,
-- which take on what the file now says, and everything that held an old function gets the new one.
local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type
local getmetatable, setmetatable = debug.getmetatable, debug.setmetatable
local getupvalue, setupvalue, getregistry = debug.getupvalue, debug.setupvalue, debug.getregistry
local globals = _G

local NOTHING = {}

-- For each table that a file has made, its fields as that file left them. They tell an edit, which must
-- win, from what the game has changed since, which must stay.
local as_written = setmetatable({}, { __mode = "k" })

local function copy(source)
    local result = {}
    for key, value in next, source do
        result[key] = value
    end
    return result
end

local function remember(root)
    local waiting = { root }
    while waiting[1] do
        local next_table = waiting[#waiting]
        waiting[#waiting] = nil
        if not as_written[next_table] and not rawequal(next_table, globals) then
            as_written[next_table] = copy(next_table)
            for _, value in next, next_table do
                if type(value) == "table" then
                    waiting[#waiting + 1] = value
                end
            end
        end
    end
end

local function upvalues_by_name(closure)
    local values, index = {}, 1
    while true do
        local name, value = getupvalue(closure, index)
        if not name then
            return values
        end
        values[name], index = value, index + 1
    end
end

-- A file's local functions are matched through the functions that use them.
local function match_functions(old, new, swaps)
    if type(old) == "function" and type(new) == "function" and old ~= new and not swaps[old] then
        swaps[old] = new
        local used_by_new = upvalues_by_name(new)
        for name, value in next, upvalues_by_name(old) do
            match_functions(value, used_by_new[name], swaps)
        end
    end
end

local merge_tables

-- What a field holds from now on, given what the file used to write there and what it writes now.
local function merge_value(live, before, now, swaps)
    match_functions(before, now, swaps)
    if type(before) == "table" and type(now) == "table" and as_written[before] then
        now = merge_tables(before, now, swaps)
    end
    if rawequal(before, now) and type(now) ~= "function" then
        return live, now
    end
    return now, now
end

function merge_tables(old, new, swaps)
    -- A new table that is known already is another file's, and is only referred to.
    if swaps[new] or (as_written[new] and not rawequal(old, new)) then
        return swaps[new] or new
    end
    swaps[new] = old
    local before = as_written[old]
    if rawequal(old, new) then
        for key, value in next, before do
            if type(value) == "function" then
                match_functions(value, rawget(old, key), swaps)
                before[key] = rawget(old, key)
            elseif type(value) == "table" and as_written[value] and rawequal(value, rawget(old, key)) then
                merge_tables(value, value, swaps)
            end
        end
        return old
    end

    local written = {}
    for key in next, before do
        if rawget(new, key) == nil then
            rawset(old, key, nil)
        end
    end
    for key, now in next, new do
        local value
        value, written[key] = merge_value(rawget(old, key), before[key], now, swaps)
        rawset(old, key, value)
    end
    setmetatable(old, getmetatable(new))
    as_written[old] = written
    return old
end

local function swap_everywhere(swaps)
    local seen, waiting, count = { [swaps] = true }, {}, 0

    -- Returns the value's replacement, if it has one.
    local function reach(value)
        local kind = type(value)
        if kind ~= "table" and kind ~= "function" then
            return nil
        end
        local current = swaps[value] or value
        if not seen[current] then
            count = count + 1
            seen[current], waiting[count] = true, current
        end
        return not rawequal(current, value) and current or nil
    end

    local function swap_fields(holder)
        local moved = NOTHING
        for key, value in next, holder do
            local replacement = reach(value)
            if replacement then
                rawset(holder, key, replacement)
            end
            if reach(key) then
                moved = { key = key, rest = moved }
            end
        end
        while moved.key do
            rawset(holder, swaps[moved.key], rawget(holder, moved.key))
            rawset(holder, moved.key, nil)
            moved = moved.rest
        end
        local metatable = reach(getmetatable(holder))
        if metatable then
            setmetatable(holder, metatable)
        end
    end

    local function swap_upvalues(closure)
        for index = 1, 255 do
            local name, value = getupvalue(closure, index)
            if not name then
                return
            end
            local replacement = reach(value)
            if replacement then
                setupvalue(closure, index, replacement)
            end
        end
    end

    reach(getregistry())
    while count > 0 do
        local holder = waiting[count]
        count = count - 1
        if type(holder) == "table" then
            swap_fields(holder)
        else
            swap_upvalues(holder)
        end
    end
end

return { copy = copy, remember = remember, merge_value = merge_value, swap_everywhere = swap_everywhere }
