-- The event bus. `deliver(handler, component, payload)` reports an error itself, and returns whether that
-- was a stack overflow. `send(name, payload)` reaches the listeners in C.
local deliver, warn, send = ...
local error, next, rawequal, type, tostring = error, next, rawequal, type, tostring

local MAX_DEPTH = 150

-- A subscriber that publishes inside pcall meets Lua's own limit first, and hides that. So a chain also ends
-- when it has published too often from far down.
local FAR_DOWN = 20
local MAX_FAR_DOWN = 10000

local lists = {} -- by event: component, handler, component, handler...
local joining = {} -- the same
local leaving = {} -- by event, handler and component: true
local depth = 0
local far_down = 0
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

--: namespace Event -- Messages between scripts, and to and from C.
local Event = {}

--: Event.Subscribe(name: EventName, component: any, handler: function)
--:     -- From the end of this tick, each `Publish` calls `handler(component, payload)`.
-- Games name handlers that they never wrote, and count on the rest of their OnStart all the same.
function Event.Subscribe(name, component, handler)
    name = event_name(name)
    if type(handler) == "function" then
        append(table_at(joining, name), component or NO_COMPONENT, handler)
    else
        warn('Event.Subscribe("' .. name .. '", component, function) got ' .. type(handler)
            .. " for the function, so it does nothing")
    end
end

--: Event.Unsubscribe(name: EventName, component: any, handler: function)
--:     -- Ends those subscriptions at the end of this tick.
function Event.Unsubscribe(name, component, handler)
    if type(handler) == "function" then
        table_at(table_at(leaving, event_name(name)), handler)[component or NO_COMPONENT] = true
    end
end

-- A chain that runs away is abandoned whole. With two subscribers, ending only its deepest link would
-- leave 2^150 others.
local function dispatch(name, payload)
    local list = lists[name]
    if not list or runaway then
        return
    end
    far_down = depth == 0 and 0 or depth < FAR_DOWN and far_down or far_down + 1
    if depth == MAX_DEPTH or far_down > MAX_FAR_DOWN then
        runaway = true
        local how = depth == MAX_DEPTH and MAX_DEPTH .. " deep"
            or "more than " .. FAR_DOWN .. " deep " .. MAX_FAR_DOWN .. " times"
        local message = "events are nested " .. how .. '; does a subscriber to "' .. name .. '" publish it?'
        deliver(error, message, 0)
        return
    end
    local outer = depth
    depth = outer + 1
    for i = 1, #list, 2 do
        local component = not rawequal(list[i], NO_COMPONENT) and list[i] or nil
        if deliver(list[i + 1], component, payload) or runaway then
            runaway = outer > 0
            break
        end
    end
    depth = outer
end

--: Event.Publish(name: EventName, payload?: any) -- Calls each subscriber at once.
function Event.Publish(name, payload)
    name = event_name(name)
    if not runaway then
        send(name, payload)
        dispatch(name, payload)
    end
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
    depth, runaway = 0, false -- a stack overflow may have cut Publish short
    if next(joining) == nil and next(leaving) == nil then
        return
    end
    -- A finalizer may subscribe while these are walked.
    local joined, left = joining, leaving
    joining, leaving = {}, {}
    for name, pending in next, joined do
        local list = table_at(lists, name)
        for i = 1, #pending, 2 do
            append(list, pending[i], pending[i + 1])
        end
    end
    for name, gone in next, left do
        lists[name] = without(lists[name] or {}, gone)
    end
end

_G.Event = Event
return { lists = lists, dispatch = dispatch, apply_changes = apply_changes }
