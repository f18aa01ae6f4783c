-- What a real state exposes is what src/lua describes. docs/development.md says how to describe a name.
local faults = require("tests.support.faults")
local types = require("tests.support.types")

local STANDARD = [[ _G _VERSION assert collectgarbage coroutine debug dofile error getmetatable io ipairs load loadfile math next
    os package pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type
    utf8 warn xpcall ]]

local described_functions = {}

local function compare(prefix, real, described)
    for key, value in pairs(real) do
        described_functions[value] = true
        if not described[key] and not key:find("^__") then
            faults.add(prefix .. key .. " has no description")
        end
    end
    for key in pairs(described) do
        if not real[key] then
            faults.add(prefix .. key .. " is described, but does not exist")
        end
    end
end

local function names_of(owner, sort)
    local set = {}
    for _, name in ipairs(types.members[owner]) do
        set[name.name] = set[name.name] or name.sort == sort or nil
    end
    return set
end

local function compare_globals()
    local real, described = {}, {}
    for key, value in pairs(_G) do
        real[key] = not STANDARD:find("%s" .. key .. "%s") and value or nil
    end
    for _, name in ipairs(types.names) do
        if name.sort == "namespace" then
            described[name.owner] = true
            compare(name.owner .. ".", name.owner == "Test" and Test or _G[name.owner] or {}, names_of(name.owner, "function"))
        elseif name.owner == "" then
            described[name.name] = true
        elseif not (name.sort == "function" and names_of(name.owner, "namespace")[""] or types.classes[name.owner] or name.sort == "alias") then
            faults.add(name.owner .. " has members, but no description")
        end
    end
    compare("", real, described)
end

-- A handle keeps its members in the table that is its __index, or in one that that function holds.
local function member_table(handle)
    local index = getmetatable(handle).__index
    for place = 1, type(index) == "function" and math.huge or 0 do
        local name, value = debug.getupvalue(index, place)
        if not name or type(value) == "table" then
            return value
        end
    end
    return index
end

local function compare_class(class, handle)
    local real, described = {}, types.members_of(class)
    for key, value in pairs(member_table(handle)) do
        real[key] = value
    end
    described["[string]"], real.is_peer = nil, nil -- the second is a mark for parcel.lua
    for key in pairs(class == "Transform" and types.members_of("NativeComponent") or {}) do
        real[key] = nil -- it has them, but they are always nil
    end
    for key, member in pairs(described) do
        if member.sort == "field" then
            real[key] = real[key] or handle[key] ~= nil or nil
            if real[key] and not types.is(handle[key], member.type) then
                faults.add(("%s.%s is no %s"):format(class, key, member.type))
            end
        end
    end
    compare(class .. ":", real, described)
end

-- So that a new kind of handle cannot go unnoticed: the names of public functions start with a capital.
local function find_strays(value, visited)
    if visited[value] or value == types or (type(value) ~= "table" and type(value) ~= "function") then
        return
    end
    visited[value] = true
    find_strays(debug.getmetatable(value) or false, visited)
    if type(value) == "function" then
        for place = 1, debug.getinfo(value, "u").nups do
            find_strays(select(2, debug.getupvalue(value, place)) or false, visited)
        end
        return
    end
    for key, member in next, value do
        if type(member) == "function" and type(key) == "string" and key:find("^%u") and not described_functions[member] then
            faults.add(key .. " belongs to a class that support/types.lua cannot make")
        end
        find_strays(member, visited)
    end
end

Test.Case("each name has a description, and each description a name", function()
    compare_globals()
    for class, make in pairs(types.handles) do
        compare_class(class, make())
    end
    find_strays(debug.getregistry(), {})
    faults.assert_none()
end)
