-- Hot reload's surgery. A file that runs again makes new tables and functions. The game keeps its old tables,
-- which take on what the file now says, and everything that held an old function gets the new one.
--
-- A unit is a file that has run. It has a `path`, a `result`, and the `globals` that it set.
local swap_everywhere = ...
local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type
local getmetatable, setmetatable = debug.getmetatable, debug.setmetatable
local getinfo, getupvalue = debug.getinfo, debug.getupvalue
local globals, abs, tostring = _G, math.abs, tostring

-- For each table that a file has made: its unit, and its fields as the file left them. Those tell an edit,
-- which must win, from what the game has changed since, which must stay.
local owners = setmetatable({}, { __mode = "k" })
local as_written = setmetatable({}, { __mode = "k" })

-- The same for a vector, as text.
local first_texts = setmetatable({}, { __mode = "k" })

local function copy(source)
    local result = {}
    for key, value in next, source do
        result[key] = value
    end
    return result
end

-- Gives the unit every table that it leads to, but for other files' and those that were globals already.
local function claim_tables(unit, former_globals)
    local passed = { [globals] = true }
    for _, value in next, former_globals do
        if type(value) == "table" and owners[value] ~= unit then
            passed[value] = true
        end
    end
    local waiting = { unit.globals, { unit.result } }
    while waiting[1] do
        local fields = waiting[#waiting]
        waiting[#waiting] = nil
        for _, value in next, fields do
            if type(value) == "table" and not passed[value] and (owners[value] or unit) == unit then
                passed[value], owners[value] = true, unit
                as_written[value] = as_written[value] or copy(value)
                waiting[#waiting + 1] = as_written[value]
            elseif type(value) == "userdata" then
                first_texts[value] = first_texts[value] or tostring(value)
            end
        end
    end
end

-- A function that a file only refers to, such as math.floor, is not the file's to replace.
local function is_own_function(edit, value)
    return type(value) == "function" and getinfo(value, "S").source == edit.source
end

local function lines_between(a, b)
    return abs(getinfo(a, "S").linedefined - getinfo(b, "S").linedefined)
end

-- A function with two names has two successors when one of the names is edited. The nearer in the file wins.
local function match_functions(edit, old, new)
    if type(new) ~= "function" or old == new or not is_own_function(edit, old) then
        return
    end
    local rival = edit.swaps[old]
    if not rival or lines_between(old, new) < lines_between(old, rival) then
        edit.swaps[old] = new
        edit.matched[#edit.matched + 1] = { old, new }
    end
end

local function members(value)
    if type(value) == "table" then
        return value
    end
    local upvalues = {}
    for index = 1, getinfo(value, "u").nups do
        local name, upvalue = getupvalue(value, index)
        upvalues[name] = upvalue
    end
    return upvalues
end

-- A file's local functions, and those in its local tables, are matched through the functions that use them.
local function match_locals(edit)
    local compared = {}
    local index = 1
    while edit.matched[index] do
        local news = members(edit.matched[index][2])
        for name, old in next, members(edit.matched[index][1]) do
            local new = rawget(news, name)
            if type(old) ~= "table" or type(new) ~= "table" then
                match_functions(edit, old, new)
            elseif not (rawequal(old, new) or owners[old] or compared[old]) then
                compared[old] = true
                edit.matched[#edit.matched + 1] = { old, new }
            end
        end
        index = index + 1
    end
end

local merge_tables

-- Given what the file used to write to a field and what it writes now, returns what the field is to hold, and
-- what counts as written from now on.
local function merge_value(edit, live, before, now)
    match_functions(edit, before or live, now)
    if type(now) == "table" then
        local is_fresh = not (owners[now] or edit.live[now] or edit.swaps[now])
        if is_fresh and owners[before] == edit.unit and not edit.merged[before] then
            merge_tables(edit, before, now)
        end
        now = edit.swaps[now] or now
    end
    if type(now) == "userdata" and first_texts[before] == tostring(now) then
        return live, before
    end
    -- A function is new in every run, so there the game's own choice always stays.
    local was_rechosen = type(now) == "function" and type(before) == "function" and live and live ~= before
    if was_rechosen or (rawequal(before, now) and type(now) ~= "function") then
        return live, now
    end
    return now, now
end

function merge_tables(edit, old, new)
    edit.swaps[new], edit.merged[old] = old, true
    local before, written = as_written[old], {}
    for key in next, before do
        if rawget(new, key) == nil then
            rawset(old, key, nil)
        end
    end
    for key, now in next, new do
        local value
        value, written[key] = merge_value(edit, rawget(old, key), before[key], now)
        rawset(old, key, value)
    end
    setmetatable(old, getmetatable(new))
    as_written[old] = written
end

-- The fields that the run has changed in tables that were there before it, as `T = T or {}` lets it.
local function changes_of(edit)
    local changes = {}
    for target, fields in next, edit.live do
        for key, now in next, target do
            if not rawequal(now, fields[key]) then
                changes[#changes + 1] = { target = target, key = key, live = fields[key], now = now }
            end
        end
        for key, live in next, fields do
            if rawget(target, key) == nil then
                changes[#changes + 1] = { target = target, key = key, live = live }
            end
        end
    end
    return changes
end

local patch = { copy = copy, owners = owners }

-- Whether it is a table that a file made, and whose own fields the game has changed since.
function patch.has_changed(value)
    local written = type(value) == "table" and as_written[value]
    if not written then
        return false
    end
    for _, fields in next, { value, written } do
        for key in next, fields do
            if not rawequal(rawget(value, key), written[key]) then
                return true
            end
        end
    end
    return false
end

-- Call it after a file's first run.
function patch.remember(unit, former_globals)
    unit.globals = {}
    for name, value in next, globals do
        if not rawequal(value, former_globals[name]) then
            unit.globals[name] = value
        end
    end
    claim_tables(unit, former_globals)
end

-- Call it before a file runs again, and pass the result to `commit` or to `undo`.
function patch.begin(unit)
    local live = { [globals] = copy(globals) }
    for known in next, owners do
        live[known] = copy(known)
    end
    for _, value in next, live[globals] do
        if type(value) == "table" then
            live[value] = live[value] or copy(value)
        end
    end
    return { unit = unit, source = "@" .. unit.path, live = live, swaps = {}, merged = {}, matched = {} }
end

function patch.commit(edit, result)
    local unit = edit.unit
    for _, change in next, changes_of(edit) do
        local target, key, value = change.target, change.key, change.now
        local written = rawequal(target, globals) and unit.globals
            or owners[target] == unit and as_written[target]
        if written then
            value, written[key] = merge_value(edit, change.live, written[key], value)
            rawset(target, key, value)
        else
            match_functions(edit, change.live, value)
        end
    end
    -- An editor may leave the file empty for a moment.
    if result ~= nil then
        unit.result = merge_value(edit, unit.result, unit.result, result)
    end
    match_locals(edit)
    swap_everywhere(edit.swaps)
    claim_tables(unit, edit.live[globals])
end

-- New fields stay, but for the file's functions: they may be those of a module that will not run again.
function patch.undo(edit)
    for _, change in next, changes_of(edit) do
        if change.live ~= nil or is_own_function(edit, change.now) then
            rawset(change.target, change.key, change.live)
        end
    end
end

return patch
