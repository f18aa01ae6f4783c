-- The event bus. `deliver(handler, component, payload)` reports an error itself, and returns whether that
-- was a stack overflow.
local deliver = ...
local error, pairs, type, tostring = error, pairs, type, tostring

local MAX_DEPTH = 150

local lists = {} -- by event: component, handler, component, handler...
local joining = {} -- the same
local leaving = {} -- by event, handler and component: true
local depth = 0
local runaway = false

local NO_COMPONENT = {}

local function event_name(name)
    local kind = type(name)
    return kind == "string" and name or kind == "number" and tostring(name) or ""
end

local function table_at(parent, key)
    parent[key] = parent[key] or {}
    return parent[key]
end

local function append(list, component, handler)
    list[#list + 1] = component
    list[#list + 1] = handler
end

local Event = {}

function Event.Subscribe(name, component, handler)
    if type(handler) ~= "function" then
        error("bad argument #3 to 'Subscribe' (function expected, got " .. type(handler) .. ")", 2)
    end
    append(table_at(joining, event_name(name)), component or NO_COMPONENT, handler)
end

function Event.Unsubscribe(name, component, handler)
    if handler then
        table_at(table_at(leaving, event_name(name)), handler)[component or NO_COMPONENT] = true
    end
end

-- A chain that runs away is abandoned whole. With two subscribers, ending only its deepest link would
-- leave 2^150 others.
function Event.Publish(name, payload)
    name = event_name(name)
    local list = lists[name]
    if not list or runaway then
        return
    end
    if depth == MAX_DEPTH then
        runaway = true
        error("events are nested " .. MAX_DEPTH .. ' deep; does a subscriber to "' .. name .. '" publish it?', 2)
    end
    local outer = depth
    depth = outer + 1
    for i = 1, #list, 2 do
        local component = list[i]
        if deliver(list[i + 1], component ~= NO_COMPONENT and component or nil, payload) or runaway then
            runaway = outer > 0
            break
        end
    end
    depth = outer
end

local function without(list, gone)
    local kept = {}
    for i = 1, #list, 2 do
        local component, handler = list[i], list[i + 1]
        if not (gone[handler] and gone[handler][component]) then
            append(kept, component, handler)
        end
    end
    return kept[1] and kept
end

local function apply_changes()
    for name, pending in pairs(joining) do
        local list = table_at(lists, name)
        for i = 1, #pending, 2 do
            append(list, pending[i], pending[i + 1])
        end
        joining[name] = nil
    end
    for name, gone in pairs(leaving) do
        lists[name] = without(lists[name] or {}, gone)
        leaving[name] = nil
    end
end

_G.Event = Event
return apply_changes
