-- Adds the names of the C headers to those that test_names.c has found, and compares them with names.txt.
local source, found, updating = arg[1], arg[2], arg[3] == "update"
local list_path = source .. "/tests/compatibility/names.txt"
local present, faults = {}, {}

local function read(path)
    local file <close> = assert(io.open(path))
    return file:read("a")
end

local function add_members(owner, body)
    body = body:gsub("struct (%b{}) (%w+);", function(inner, name)
        if name ~= "internal" then
            add_members(owner .. "." .. name, inner)
        end
        return name .. ";"
    end)
    body = body:gsub("%(%*([%w_]+)%)%b()", "%1"):gsub("%b[]", "")
    for member in body:gmatch("([%w_]+)[,;]") do
        if member ~= "internal" then
            present["c " .. owner .. "." .. member] = true
        end
    end
end

for header in read(source .. "/include/pinion/pinion.h"):gmatch('#include "(.-)"') do
    local text = read(source .. "/include/" .. header)
    present["header " .. header] = true
    local code = text:gsub("//[^\n]*", "")
    for name in code:gmatch("%f[%w_][pP][nN]_[%w_]+") do
        present["c " .. name] = true
    end
    for owner, body in code:gmatch("typedef struct (pn_[%w_]+) (%b{})") do
        add_members(owner, body)
    end
end
for name in found:gmatch("[^\n]+") do
    present[name] = true
end

local promised, lines = {}, {}
for name in io.lines(list_path) do
    promised[name] = true
    table.insert(lines, name)
    if not present[name] then
        table.insert(faults, "'" .. name .. "' is promised, but has gone")
    end
end
for name in pairs(present) do
    if not promised[name] and updating then
        table.insert(lines, name)
    elseif not promised[name] then
        table.insert(faults, "'" .. name .. "' is new; run this test with --update")
    end
end
if updating then
    table.sort(lines)
    local file <close> = assert(io.open(list_path, "w"))
    file:write(table.concat(lines, "\n"), "\n")
end
table.sort(faults)
assert(#faults == 0, table.concat(faults, "\n"))
