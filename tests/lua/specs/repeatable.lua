-- The parts of the standard library that are replaced so that runs repeat.
local t = ...

local function numbered(count, rank_of)
    local items = {}
    for i = 1, count do
        items[i] = { place = i, rank = rank_of(i) }
    end
    return items
end

local function by_rank(a, b)
    return a.rank < b.rank
end

t.case("a long sort is in order, loses nothing, and keeps ties as they were", function()
    math.randomseed(7)
    for _ = 1, 60 do
        local count, ranks = math.random(129, 900), math.random(1, 50)
        local items = numbered(count, function() return math.random(ranks) end)
        table.sort(items, by_rank)
        t.equal(#items, count)
        for i = 2, count do
            local a, b = items[i - 1], items[i]
            t.equal(a.rank < b.rank or a.rank == b.rank and a.place < b.place, true)
        end
    end
end)

-- The order is what the standalone lua5.4 gives.
t.case("a short sort leaves ties as Lua does", function()
    local items = numbered(8, function(i) return i % 2 end)
    table.sort(items, by_rank)
    local places = {}
    for i, item in ipairs(items) do
        places[i] = item.place
    end
    t.equal(table.concat(places), "86423751")
end)

t.case("a long sort takes what Lua's takes, and refuses what it refuses", function()
    local numbers, backing = {}, {}
    for i = 1, 300 do
        numbers[i], backing[i] = i * 7 % 300, "k" .. 1000 - i
    end
    table.sort(numbers)
    t.equal(numbers[1] + numbers[150] + numbers[300], 0 + 149 + 299)
    table.sort(setmetatable({}, { __index = backing, __newindex = backing, __len = function() return 300 end }))
    t.equal(backing[1], "k700")

    numbers[200] = "text"
    t.raises("attempt to compare", table.sort, numbers)
    t.equal(numbers[200], "text")
    t.raises("function expected", table.sort, numbers, 3)
    t.raises("table expected", table.sort)
end)

t.case("dates and times are Lua's own", function()
    t.equal(os.date("!%Y-%m-%d %H:%M:%S", 86400 * 365 + 61), "1971-01-01 00:01:01")
    t.equal(os.date("", 0), "")
    local date = os.date("!*t", 951782400)
    t.equal(("%d %d %d %d %d"):format(date.year, date.month, date.day, date.yday, date.wday), "2000 2 29 60 3")
    t.equal(date.isdst, false)
    t.equal(os.time(os.date("*t", 1234567890)), 1234567890)
    local untidy = { year = 2001, month = 14, day = 1 }
    os.time(untidy)
    t.equal(untidy.month, 2)
    t.raises("invalid conversion specifier '%Ez'", os.date, "%Ez")
    t.raises("field 'day' missing", os.time, { year = 1, month = 1 })
    t.equal(math.type(os.time()), "integer")
    t.equal(math.type(os.clock()), "float")
end)

t.case("a seed gives Lua's own numbers, and no seed gives new ones", function()
    math.randomseed(42)
    t.equal(math.random(1 << 40), 1062568359654)
    math.randomseed()
    local first = math.random(0)
    math.randomseed()
    t.equal(math.random(0) == first, false)
end)
