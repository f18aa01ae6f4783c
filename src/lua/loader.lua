-- Runs a game's component types and modules, and runs them again when their files change.
local host, patch = ...
local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type
local globals, match = _G, string.match

-- A unit is a file that has run: its path and stamp, what it returned, and the globals that it set.
local units, unit_by_path = {}, {}

local function globals_set_since(before)
    local set = {}
    for name, value in next, globals do
        if not rawequal(value, before[name]) then
            set[name] = value
        end
    end
    return set
end

local function remember(unit)
    if type(unit.result) == "table" then
        patch.remember(unit.result)
    end
    for _, value in next, unit.globals do
        if type(value) == "table" then
            patch.remember(value)
        end
    end
end

local function run(path, module_name)
    local stamp = host.stamp(path)
    local chunk = host.compile(path)
    local before = patch.copy(globals)
    local result = chunk(module_name, path)

    local unit = unit_by_path[path] or { path = path }
    if not unit_by_path[path] then
        units[#units + 1], unit_by_path[path] = unit, unit
    end
    unit.stamp, unit.module_name, unit.result = stamp, module_name, result
    unit.globals = globals_set_since(before)
    remember(unit)
    return unit
end

local function run_again(unit)
    return host.compile(unit.path)(unit.module_name, unit.path)
end

local function reload(unit)
    unit.stamp = host.stamp(unit.path)
    local before = patch.copy(globals)
    local ran, result = host.attempt(run_again, unit)
    local set = globals_set_since(before)
    if not ran then
        for name in next, set do
            rawset(globals, name, before[name])
        end
        return false
    end

    -- `Player = Player or {}` changes no global, yet redefines what is in it.
    for name, value in next, unit.globals do
        if set[name] == nil and type(value) == "table" then
            set[name] = rawget(globals, name)
        end
    end
    local swaps = {}
    for name, now in next, set do
        local value
        value, unit.globals[name] = patch.merge_value(before[name], unit.globals[name], now, swaps)
        rawset(globals, name, value)
    end
    unit.result = patch.merge_value(unit.result, unit.result, result, swaps)
    patch.swap_everywhere(swaps)
    remember(unit)
    return true
end

local loader = {}

-- The table that a type's file returns, or else the global that is named like the type or like the file.
function loader.load_type(path, name)
    local unit = unit_by_path[path] or run(path, name)
    local stem = match(path, "([^/]*)%.[^.]*$")
    local candidates = {
        unit.result,
        unit.globals[name],
        unit.globals[stem],
        rawget(globals, name),
        (rawget(globals, stem)),
    }
    for i = 1, 5 do
        if type(candidates[i]) == "table" then
            return candidates[i]
        end
    end
    unit_by_path[path] = nil
    return stem
end

function loader.poll()
    for i = 1, #units do
        local stamp = host.stamp(units[i].path)
        if stamp and stamp ~= units[i].stamp then
            reload(units[i])
        end
    end
end

-- A file that has run as a component type does not run again to be a module, unless it is required anew.
local function load_module(name, path)
    local unit = unit_by_path[path]
    if not unit or unit.required then
        unit = run(path, name)
    end
    unit.required = true
    return unit.result
end

table.insert(package.searchers, 2, function(name)
    local path = host.module_path(name)
    if path then
        return load_module, path
    end
    return "no file for it in resources/"
end)

globals.HotReload = {
    ReloadLuaComponent = function(name)
        local path = host.type_path(name)
        if not path then
            return false
        end
        if unit_by_path[path] then
            return reload(unit_by_path[path])
        end
        return (host.attempt(run, path, name))
    end,
}

return loader
