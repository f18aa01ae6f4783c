-- Finds and words the first difference between two values, for Test.Equal and Test.Near.
local getmetatable, next, rawequal, tostring, type = debug.getmetatable, next, rawequal, tostring, type
local abs, format, gsub, sort = math.abs, string.format, string.gsub, table.sort

local LONGEST_SHOWN = 200

local function show(value)
    if type(value) == "string" then
        local text = #value > LONGEST_SHOWN and value:sub(1, LONGEST_SHOWN) .. "..." or value
        return (gsub(format("%q", text), "\\\n", "\\n"))
    end
    return type(value) == "table" and "a table" or tostring(value)
end

-- For two values that `show` cannot tell apart.
local function show_closely(actual, expected)
    if type(actual) == "number" and type(expected) == "number" then
        return format("%.17g", actual), format("%.17g", expected)
    elseif type(actual) ~= "string" or type(expected) ~= "string" then
        return show(actual), show(expected)
    end
    local at = 1
    while actual:byte(at) == expected:byte(at) do
        at = at + 1
    end
    return show(actual:sub(at)), format("%s from byte %d", show(expected:sub(at)), at)
end

local function mismatch(path, actual, expected, tolerance)
    local got, wanted = show(actual), show(expected)
    if got == wanted then
        got, wanted = show_closely(actual, expected)
    end
    if tolerance > 0 and type(expected) ~= "string" then
        wanted = wanted .. " to within " .. tolerance
    elseif type(actual) == "number" and type(expected) == "number" and abs(actual / expected - 1) < 1e-6 then
        got = got .. "; Test.Near allows for rounding"
    end
    return format("expected %s%s, but got %s", wanted, path ~= "" and " at " .. path or "", got)
end

local function is_near(a, b, tolerance)
    local are_numbers = type(a) == "number" and type(b) == "number"
    return a == b or are_numbers and tolerance > 0 and abs(a + 0.0 - b) <= tolerance
end

local function step_to(key)
    return type(key) == "string" and key:find("^[%a_][%w_]*$") and "." .. key or "[" .. show(key) .. "]"
end

-- The keys of both, in an order that makes the first difference the same in every run.
local function keys_of(a, b)
    local keys, steps = {}, {}
    for _, fields in next, { a, b } do
        for key in next, fields do
            if not steps[key] then
                keys[#keys + 1], steps[key] = key, step_to(key)
            end
        end
    end
    sort(keys, function(first, second)
        if type(first) == "number" and type(second) == "number" then
            return first < second
        end
        return type(first) .. steps[first] < type(second) .. steps[second]
    end)
    return keys, steps
end

local function compare_vectors(job, actual, expected, path)
    local x, y, z = job.axes(actual)
    local wanted_x, wanted_y, wanted_z = job.axes(expected)
    local near = job.tolerance
    local alike = x and is_near(x, wanted_x, near) and is_near(y, wanted_y, near)
    if not (alike and is_near(z, wanted_z, near)) then
        return mismatch(path, actual, type(expected) == "table" and job.vector(expected) or expected, near)
    end
end

local function compare(job, actual, expected, path)
    if rawequal(actual, expected) or is_near(actual, expected, job.tolerance) then
        return nil
    end
    if type(actual) == "userdata" or type(expected) == "userdata" then
        return compare_vectors(job, actual, expected, path)
    end
    if type(actual) ~= "table" or type(expected) ~= "table" then
        return mismatch(path, actual, expected, job.tolerance)
    end
    -- A pair that is met again is either equal, or is being compared further out.
    job.met[actual] = job.met[actual] or {}
    if job.met[actual][expected] then
        return nil
    end
    job.met[actual][expected] = true
    local keys, steps = keys_of(actual, expected)
    for i = 1, #keys do
        local key = keys[i]
        local difference = compare(job, actual[key], expected[key], path .. steps[key])
        if difference then
            return difference
        end
    end
    -- What only their classes hold.
    if getmetatable(actual) and getmetatable(expected) then
        return compare(job, getmetatable(actual), getmetatable(expected), path .. "'s metatable")
    end
end

local Vector2, Vector3 = Vector2, Vector3

-- `axes` gives those of a vector. Returns nil for values that are alike.
return function(actual, expected, tolerance, axes)
    local function vector(value)
        local x, y, z = axes(value)
        return z and Vector3(x, y, z) or x and Vector2(x, y)
    end
    return compare({ tolerance = tolerance, axes = axes, vector = vector, met = {} }, actual, expected, "")
end
