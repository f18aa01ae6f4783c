-- Goes just past each limit that the manual states, and fails if the manual has one that nothing tries. The cases are
-- in tests/limits, and each of those files is given `t` and a function `page`:
--
--   local limit = page("limits")
--   limit("An image", "256 MiB", function() ... end)           the row that starts so, and its figures that are tried
--   limit("An image", "256 MiB", "dear", function() ... end)   left to tests/soak/limits.sh; or "vast", with 5 GiB
--   limit("An image", "256 MiB", "assets/test_image.c", name)  a case of another test tries them
--
-- For a limit that a page states in a sentence, the first argument is words from that sentence.
-- With PINION_LIMIT set to a number it runs only that case, and with "list" it prints them all.
local t = ...

local ROOT = debug.getinfo(1, "S").source:match("^@(.*)/tests/lua/specs/")
local wanted = os.getenv("PINION_LIMIT")
local claims = {}

local function page(name)
    return function(row, figures, ...)
        local claim = { page = name, row = row, figures = figures }
        local first, second = ...
        if type(second) == "string" then
            claim.file, claim.case = first, second
        else
            claim.cost, claim.body = second and first or "cheap", second or first
        end
        claims[#claims + 1] = claim
    end
end

-- A file of zeros that takes no room.
function t.hollow(path, size, start)
    t.write(path, start or "")
    local file <close> = assert(io.open(path, "r+b"))
    file:seek("set", size - 1)
    file:write("\0")
end

-- The call must raise or log something that has `part`.
function t.complains(part, ...)
    local ran, message = pcall(...)
    t.contains(t.log() .. (ran and "" or tostring(message)), part)
end

-- The items that `item` gives for 1 to `count`, joined. A format is given the number.
function t.joined(count, item, between)
    local items = {}
    for index = 1, count do
        items[index] = type(item) == "string" and item:format(index) or item(index)
    end
    return table.concat(items, between)
end

for _, name in ipairs({ "files", "models", "drawings", "maps", "scripts", "physics2d", "physics3d", "elsewhere" }) do
    assert(loadfile(ROOT .. "/tests/limits/" .. name .. ".lua"))(t, page)
end

local function can_run(claim)
    return not os.getenv("PINION_NO_JOLT") or claim.page ~= "physics3d" and claim.page ~= "characters"
end

for index, claim in ipairs(claims) do
    local name = claim.row .. ": " .. claim.figures
    if wanted == "list" then
        print(table.concat({ index, claim.cost or claim.file, name }, "\t"))
    elseif claim.body and (tonumber(wanted) == index or not wanted and claim.cost == "cheap" and can_run(claim)) then
        t.case(name, claim.body)
    end
end
if wanted == "list" then
    os.exit(0)
end

-- The manual

local function read(path)
    local file <close> = assert(io.open(ROOT .. "/" .. path))
    return file:read("a")
end

-- A set of the numbers in a text, such as "8,192²" and "0.0001".
local function figures_in(text)
    local found = {}
    for figure in text:gsub("[23]D", ""):gsub("±", ""):gmatch("%d[%d,.\128-\255]*") do
        found[figure:gsub("[,.]+$", "")] = true
    end
    return found
end

-- Of the tables of limits.md, and elsewhere of those under a heading that speaks of limits, except one of faults.
local function rows_of(name, text)
    local rows, is_of_limits, header = {}, false, nil
    for line in text:gsub("%[([^%]]*)%]%b()", "%1"):gmatch("[^\n]*") do
        local what, limit = line:match("^| ?(.-) ?| ?(.-) ?|")
        is_of_limits = line:find("^#") and line:find("[Ll]imits") or is_of_limits and not line:find("^#")
        if header and what and (is_of_limits or name == "limits") and header ~= "Fault" and not what:find("^%-") then
            rows[#rows + 1] = { what = what, figures = figures_in(limit), tried = {} }
        end
        header = what and (header or what)
    end
    return rows
end

local function row_for(claim, rows)
    local found
    for _, row in ipairs(rows) do
        if row.what == claim.row or not found and row.what:sub(1, #claim.row) == claim.row then
            found = row
        end
    end
    return found
end

local function check_page(name, fault)
    local text = read("docs/" .. name .. ".md")
    local rows = rows_of(name, text)
    for _, claim in ipairs(claims) do
        local row = claim.page == name and row_for(claim, rows)
        if row then
            row.is_tried = true
            for figure in pairs(figures_in(claim.figures)) do
                row.tried[figure] = true
                fault(not row.figures[figure], 'the limit of "%s" no longer has %s', row.what, figure)
            end
        elseif claim.page == name then
            fault(not text:gsub("%s+", " "):find(claim.row, 1, true), '%s.md no longer says "%s"', name, claim.row)
        end
    end
    for _, row in ipairs(rows) do
        fault(not row.is_tried, 'nothing in tests/limits tries "%s" of %s.md', row.what, name)
        for figure in pairs(row.is_tried and row.figures or {}) do
            fault(not row.tried[figure], 'nothing in tests/limits tries the %s of "%s"', figure, row.what)
        end
    end
end

local function check_manual()
    local faults = {}
    local function fault(is_so, ...)
        faults[#faults + 1] = is_so and string.format(...) or nil
    end
    local pages = {}
    for name in os.getenv("PINION_PAGES"):gmatch("(%S+)%.md") do
        pages[name] = true
        check_page(name, fault)
    end
    for _, claim in ipairs(claims) do
        fault(not pages[claim.page], "there is no page %s.md", claim.page)
        fault(claim.file and not read("tests/" .. claim.file):find(claim.case, 1, true), "%s has no case %s", claim.file,
            claim.case)
    end
    assert(#faults == 0, "\n" .. table.concat(faults, "\n"))
end

if not wanted then
    t.case("each limit in the manual is tried", check_manual)
end
