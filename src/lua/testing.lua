-- Test. A case is a coroutine, and each of its yields is answered with one tick.
local host, difference = ...
local error, setmetatable, tonumber, tostring, type, xpcall = error, setmetatable, tonumber, tostring, type, xpcall
local format, getinfo, setupvalue, yield = string.format, debug.getinfo, debug.setupvalue, coroutine.yield
local globals, huge, tointeger = _G, math.huge, math.tointeger

local MAX_PADS, MAX_FINGERS, MOUSE_BUTTONS = 8, 10, 5

local Test = {}
local cases, line_by_name = {}, {}
local is_declaring = true
local ticks_stepped, tick_limit = 0, 100000

-- Without a place of its own, a message gets the line of the innermost script.
local function fail(message, ...)
    error(format(message, ...), 0)
end

local function expect(kind, value, noun)
    if type(value) ~= kind then
        fail("%s must be a %s, not %s", noun, kind, value == nil and "nil" or "a " .. type(value))
    end
    return value
end

local function number(value, noun, lowest, highest)
    local result = tonumber(value)
    if not (result and result >= (lowest or -huge) and result <= (highest or huge)) then
        local range = highest and format(" from %s to %s", lowest, highest)
        fail("%s must be a number%s, not %s", noun, range or lowest and " from 0 up" or "", tostring(value))
    end
    return result
end

local function whole(value, noun, lowest, highest)
    return tointeger(number(value, noun, lowest, highest))
        or fail("%s must be a whole number, not %s", noun, tostring(value))
end

local function need_case()
    if is_declaring then
        fail("this can be done only inside a Test.Case")
    end
end

-- Cases

function Test.Case(name, body)
    if not is_declaring then
        fail("a Test.Case cannot be inside another")
    end
    expect("string", name, "a case's name")
    expect("function", body, "a case's body")
    if line_by_name[name] then
        fail('the case "%s" has the name of the one on line %d', name, line_by_name[name])
    end
    line_by_name[name] = getinfo(2, "l").currentline
    cases[#cases + 1] = { name = name, body = body, line = line_by_name[name] }
end

function Test.Load(scene)
    need_case()
    host.load_scene(expect("string", scene, "a scene's name"))
end

-- Time

local function tick()
    need_case()
    if not host.is_in_case() then
        fail("only a case itself can step, and not from a coroutine, a callback or the game's scripts")
    end
    if host.has_quit() then
        fail("the game has quit, so it cannot be stepped")
    end
    ticks_stepped = ticks_stepped + (host.is_playing() and 0 or 1)
    if ticks_stepped > tick_limit then
        fail("the case has not ended after %d ticks; if it is no endless loop, use Test.SetLimit", tick_limit)
    end
    yield()
end

function Test.SetLimit(ticks)
    tick_limit = whole(ticks, "the limit", 0)
end

function Test.Step(ticks)
    for _ = 1, whole(ticks or 1, "the number of ticks", 0) do
        tick()
        if host.has_quit() then
            return
        end
    end
end

function Test.StepUntil(condition, limit)
    expect("function", condition, "the condition")
    limit = whole(limit or 3600, "the limit", 0)
    for ticks = 0, limit do
        if condition() then
            return ticks
        elseif host.has_quit() then
            fail("the game quit before the condition held")
        elseif ticks < limit then
            tick()
        end
    end
    fail("the condition still does not hold after %d ticks", limit)
end

function Test.Play(recording, ticks)
    need_case()
    ticks = ticks and whole(ticks, "the number of ticks", 0) or huge
    host.play(expect("string", recording, "a recording's path"))
    while ticks > 0 and host.is_playing() and not host.has_quit() do
        tick()
        ticks = ticks - 1
    end
end

Test.HasQuit = host.has_quit

-- Input

local function send(kind, event)
    need_case()
    host.send(kind, event)
end

local function mouse_button(button)
    return { code = whole(button or 1, "a mouse button", 1, MOUSE_BUTTONS) }
end

local function pad_button(button, pad)
    return { code = host.button_code(button), device = whole(pad or 1, "a pad", 1, MAX_PADS) }
end

local function finger_number(finger)
    return whole(finger or 1, "a finger", 1, MAX_FINGERS)
end

function Test.Press(key)
    send("key_down", { code = host.key_code(key) })
end

function Test.Release(key)
    send("key_up", { code = host.key_code(key) })
end

function Test.Tap(key)
    Test.Press(key)
    Test.Release(key)
    tick()
end

function Test.Type(text)
    send("text", { text = expect("string", text, "the text") })
end

function Test.MoveMouse(x, y)
    send("mouse_move", { x = number(x, "x"), y = number(y, "y") })
end

function Test.PressMouse(button)
    send("mouse_down", mouse_button(button))
end

function Test.ReleaseMouse(button)
    send("mouse_up", mouse_button(button))
end

function Test.Click(x, y, button)
    Test.MoveMouse(x, y)
    Test.PressMouse(button)
    Test.ReleaseMouse(button)
    tick()
end

function Test.Scroll(notches)
    send("scroll", { value = number(notches, "the notches") })
end

function Test.PressButton(button, pad)
    send("pad_down", pad_button(button, pad))
end

function Test.ReleaseButton(button, pad)
    send("pad_up", pad_button(button, pad))
end

function Test.SetAxis(axis, value, pad)
    local code, device = host.axis_code(axis), whole(pad or 1, "a pad", 1, MAX_PADS)
    send("pad_axis", { code = code, device = device, value = number(value, "an axis", -1, 1) })
end

function Test.Touch(x, y, finger)
    send("touch_down", { x = number(x, "x"), y = number(y, "y"), device = finger_number(finger) })
end

function Test.Lift(finger)
    send("touch_up", { device = finger_number(finger) })
end

-- Checks

local function check(actual, expected, tolerance, message)
    local found = difference(actual, expected, tolerance, host.axes)
    if found then
        fail("%s%s", message and tostring(message) .. ": " or "", found)
    end
end

function Test.Equal(actual, expected, message)
    check(actual, expected, 0, message)
end

function Test.Near(actual, expected, tolerance, message)
    check(actual, expected, number(tolerance or 1e-4, "the tolerance", 0), message)
end

function Test.Played(clip)
    local count = host.count_plays(clip)
    return count > 0 and count
end

Test.TakeSounds = host.take_sounds

function Test.Screenshot(name, tolerance, pixels)
    need_case()
    host.check_picture(expect("string", name, "a screenshot's name"), number(tolerance or 4, "the tolerance", 0, 255),
        whole(pixels or 0, "the number of pixels", 0))
end

-- For the engine

local library = { cases = cases }

-- The game may have a Test of its own, which must not hide this one from the file.
function library.load(path)
    local chunk = host.compile(path)
    setupvalue(chunk, 1, setmetatable({ Test = Test }, { __index = globals, __newindex = globals }))
    globals.Test = Test
    chunk()
    is_declaring = false
end

function library.run(case)
    return (xpcall(case.body, host.report_failure))
end

return library
