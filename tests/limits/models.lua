-- The limits of glTF files. See lua/specs/limits.lua.
local t, page = ...
local limit = page("limits")

local MIB = 1 << 20

local function assert_refused(name, part)
    t.spawn("model", ('"Model": {"file": "%s"}'):format(name))
    t.step()
    t.contains(t.log(), part)
end

local function refused(name, part, members)
    t.write("resources/models/" .. name .. ".gltf", '{"asset": {"version": "2.0"}, ' .. members .. "}")
    assert_refused(name, part)
end

-- An accessor without a view is all zeros.
local function meshes(count, vertices, indices)
    return ([["scenes": [{"nodes": [%s]}], "nodes": [%s], "meshes": [%s], "accessors": [
        {"type": "VEC3", "componentType": 5126, "count": %d}, {"type": "SCALAR", "componentType": 5125, "count": %d}] ]]):format(
        t.joined(count, function(index) return index - 1 end, ","),
        t.joined(count, function(index) return ('{"mesh": %d}'):format(index - 1) end, ","),
        ('{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}'):rep(count, ","), vertices, indices)
end

limit("A model", "512 MiB", function()
    t.hollow("resources/models/a.glb", 512 * MIB + 1)
    assert_refused("a", "limit of 512 MiB")
end)

limit("A model", "512 MiB in the files that it names", "dear", function()
    t.hollow("resources/models/a.bin", 256 * MIB)
    t.hollow("resources/models/b.bin", 256 * MIB + 1)
    refused("a", "512 MiB", ('"buffers": [{"uri": "a.bin", "byteLength": %d}, {"uri": "b.bin", "byteLength": %d}]'):format(
        256 * MIB, 256 * MIB + 1))
end)

limit("A model", "1 GiB in memory", "dear", function()
    refused("a", "more than 1024 MiB", meshes(40, 1000000, 3))
end)

limit("A model", "100,000 of each", "dear", function()
    for _, list in ipairs({ "nodes", "meshes", "materials", "images", "buffers" }) do
        refused(list, ("100001 %s; the limit is 100000"):format(list), ('"%s": [%s]'):format(list, ("{}"):rep(100001, ",")))
    end
end)

limit("A model", "4,000,000 values", "dear", function()
    refused("a", "more than 4000000 values", '"extras": [' .. ("0"):rep(4000000, ",") .. "]")
end)

limit("A model", "10¹²", function()
    refused("a", "1e+12", '"scenes": [{"nodes": [0]}], "nodes": [{"translation": [1.1e12, 0, 0]}]')
end)

limit("A mesh", "16,777,216 vertices and triangles", function()
    refused("vertices", "16777216", meshes(1, (1 << 24) + 1, 3))
    refused("triangles", "50331648", meshes(1, 3, (3 << 24) + 3))
end)
