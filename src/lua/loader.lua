-- Runs a game's component types and modules, and runs them again when their files change.
local host, patch = ...
local error, next, rawget, setmetatable, type = error, next, rawget, setmetatable, type
local globals, match = _G, string.match

-- A unit is a file that has run: its path and stamp, what it returned, and the globals that it set.
local units, unit_by_path = {}, {}
local running = {}

local function run_chunk(path, module_name)
    if running[path] then
        error(path .. " is needed again before it has run to its end", 0)
    end
    local chunk = host.compile(path)
    running[path] = true
    local _ <close> = setmetatable({}, {
        __close = function()
            running[path] = nil
        end,
    })
    return (chunk(module_name, path))
end

local function run(path, module_name)
    local stamp = host.stamp(path)
    local former_globals = patch.copy(globals)
    local result = run_chunk(path, module_name)

    local unit = unit_by_path[path] or { path = path, required = {} }
    if not unit_by_path[path] then
        units[#units + 1], unit_by_path[path] = unit, unit
    end
    unit.stamp, unit.module_name, unit.result = stamp, module_name, result
    patch.remember(unit, former_globals)
    return unit
end

local function reload(unit)
    local stamp = host.stamp(unit.path)
    if stamp ~= unit.stamp then
        host.note_reload(unit.path)
    end
    unit.stamp = stamp
    local edit = patch.begin(unit)
    local ran, result = host.attempt(run_chunk, unit.path, unit.module_name)
    if ran then
        patch.commit(edit, result)
    else
        patch.undo(edit)
    end
    return ran
end

local function as_table(value)
    return type(value) == "table" and value
end

-- `file_tables` has as its keys the tables that files have made as they ran.
local loader = { file_tables = patch.owners }

-- The global that a type's file defines under the type's name or its own, or else the table that it returns.
-- Without one, the name that it should have had.
function loader.load_type(path, name)
    local unit = unit_by_path[path] or run(path, name)
    local stem = match(path, "([^/]*)%.[^.]*$")
    unit.type = as_table(unit.globals[name])
        or as_table(unit.globals[stem])
        or as_table(unit.result)
        or as_table(rawget(globals, name))
        or as_table(rawget(globals, stem))
    return unit.type or stem
end

-- The first name under which a type has a table that the game has changed.
function loader.changed_default(path)
    local own = unit_by_path[path].type
    local first
    for name, value in next, own do
        local is_earlier = type(name) == "string" and name <= (first or name)
        if is_earlier and value ~= own and patch.has_changed(value) then
            first = name
        end
    end
    return first
end

--: Script.auto_reload?: boolean -- False keeps the file from reloading when it changes.
local function is_watched(unit)
    local own = unit.type or as_table(unit.result)
    return not own or rawget(own, "auto_reload") ~= false
end

function loader.poll()
    for i = 1, #units do
        local stamp = is_watched(units[i]) and host.stamp(units[i].path)
        if stamp and stamp ~= units[i].stamp then
            reload(units[i])
        end
    end
end

-- A file runs once, by however many names and as a component type too, unless the game has taken it out of
-- package.loaded.
local function load_module(name, path)
    local unit = unit_by_path[path]
    if not unit or unit.required[name] then
        unit = run(path, name)
    end
    unit.required[name] = true
    return unit.result
end

table.insert(package.searchers, 2, function(name)
    local path = host.module_path(name)
    if path then
        return load_module, path
    end
    return "no file for it in resources/" .. host.module_hint(name)
end)

function loader.reload_type(name)
    local path = host.type_path(name)
    if not path then
        return false
    end
    if unit_by_path[path] then
        return reload(unit_by_path[path])
    end
    return (host.attempt(run, path, name))
end

--: namespace HotReload -- Running a script again while the game plays.
--: HotReload.ReloadLuaComponent(type: string): boolean -- Reloads it at once. False if that failed.
globals.HotReload = { ReloadLuaComponent = loader.reload_type }

return loader
