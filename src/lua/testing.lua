-- Test. A case is a coroutine, and each of its yields is answered with one tick.
local host, difference = ...
local error, tonumber, tostring, type, xpcall = error, tonumber, tostring, type, xpcall
local assert, load = assert, load
local format, getinfo, setupvalue, yield = string.format, debug.getinfo, debug.setupvalue, coroutine.yield
local huge, is_yieldable, tointeger = math.huge, coroutine.isyieldable, math.tointeger

local MAX_PADS, MAX_PLAYERS, MAX_FINGERS, MOUSE_BUTTONS = 8, 8, 10, 5

--: namespace Test -- Game tests. Only the files in tests/ have it.
local Test = {}
local cases, line_by_name = {}, {}
local is_declaring = true
local is_peer
local loaded_in -- the tick in which the case last loaded a scene
local get_tick = Application.GetFrame

-- Without a place of its own, a message gets the line of the innermost script. Whoever resumes a coroutine
-- may never look at its error, so there a failure is reported at once.
local function fail(message, ...)
    message = format(message, ...)
    if not is_declaring and not host.is_in_case() then
        host.report(message)
    end
    error(message, 0)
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
        or fail("%s must be a whole number, not %.17g", noun, value)
end

local function name_of(value, noun)
    return type(value) == "number" and value or expect("string", value, noun)
end

local function need_case()
    if is_declaring then
        fail("this can be done only inside a Test.Case")
    end
end

local function need_own_game()
    need_case()
    if is_peer then
        fail("this can be done only in the case's own game, not on a peer")
    end
end

local function prefix(message)
    return message and tostring(message) .. ": " or ""
end

-- Cases

--: Test.Case(name: string, body: function) -- Declares a case, which starts the game afresh.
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

--: Test.Load(scene: string) -- Changes scene at once.
function Test.Load(scene)
    need_case()
    host.load_scene(expect("string", scene, "a scene's name"))
    loaded_in = get_tick()
end

-- Time

local function tick()
    need_case()
    if not (host.is_in_case() and is_yieldable()) then
        fail("only a case itself can step, and not from a coroutine, a callback or the game's scripts")
    end
    if host.has_quit() then
        fail("the game has quit, so it cannot be stepped")
    end
    yield()
end

--: Test.SetLimit(ticks: integer) -- How long the case may run, in place of 100,000 ticks.
function Test.SetLimit(ticks)
    host.set_limit(whole(ticks, "the limit", 0))
end

--: Test.Step(ticks?: integer) -- Runs that many ticks, or one. It returns early if the game quits.
function Test.Step(ticks)
    for _ = 1, whole(ticks or 1, "the number of ticks", 0) do
        tick()
        if host.has_quit() then
            return
        end
    end
end

--: Test.StepUntil(condition: function, limit?: integer, message?: string): integer
--:     -- Steps until it is true, and returns how many ticks that took. It fails after `limit`, or 3,600.
function Test.StepUntil(condition, limit, message)
    expect("function", condition, "the condition")
    limit = whole(limit or 3600, "the limit", 0)
    for ticks = 0, limit do
        if condition() then
            return ticks
        elseif host.has_quit() then
            fail("%sthe game quit before the condition held", prefix(message))
        elseif ticks < limit then
            tick()
        end
    end
    fail("%sthe condition still does not hold after %d ticks", prefix(message), limit)
end

--: Test.Play(path: string, ticks?: integer) -- Plays a recording, or that many ticks of it.
function Test.Play(recording, ticks)
    need_own_game()
    ticks = ticks and whole(ticks, "the number of ticks", 0) or huge
    host.play(expect("string", recording, "a recording's path"), ticks < huge and ticks or 0)
    while ticks > 0 and host.is_playing() and not host.has_quit() do
        tick()
        ticks = ticks - 1
    end
    host.has_quit(not host.is_playing()) -- a quit at the recording's end is no surprise
end

--: Test.HasQuit(): (has_quit: boolean, reason: NetReason?)
--:     -- Whether the game has. A peer that was disconnected also gives why.
function Test.HasQuit()
    return host.has_quit(true)
end

-- Input

local function send(kind, event)
    need_case()
    host.send(kind, event)
end

local function mouse_button(button)
    return { code = whole(button or 1, "a mouse button", 1, MOUSE_BUTTONS) }
end

local function pad_number(pad)
    return whole(pad or 1, "a pad", 1, MAX_PADS)
end

local function pad_button(button, pad)
    return { code = host.button_code(name_of(button, "a button")), device = pad_number(pad) }
end

local function finger_number(finger)
    return whole(finger or 1, "a finger", 1, MAX_FINGERS)
end

--: Test.Press(key: Key) -- Holds it from the next tick.
function Test.Press(key)
    send("key_down", { code = host.key_code(name_of(key, "a key")) })
end

--: Test.Release(key: Key) -- Lets it go.
function Test.Release(key)
    send("key_up", { code = host.key_code(name_of(key, "a key")) })
end

--: Test.Tap(key: Key) -- Presses and releases it, and steps one tick.
function Test.Tap(key)
    Test.Press(key)
    Test.Release(key)
    tick()
end

--: Test.Type(text: string) -- For `Input.GetText`. It presses no key.
function Test.Type(text)
    send("text", { text = expect("string", text, "the text") })
end

--: Test.Compose(text: string) -- Sets what an input method has under way.
function Test.Compose(text)
    send("compose", { text = expect("string", text, "the text") })
end

--: Test.MoveMouse(x, y: number) -- To a pixel of the canvas.
function Test.MoveMouse(x, y)
    send("mouse_move", { x = number(x, "x"), y = number(y, "y") })
end

--: Test.MoveMouseBy(x, y: number) -- For `Input.GetMouseDelta`, as from a locked mouse.
function Test.MoveMouseBy(x, y)
    send("mouse_delta", { x = number(x, "x"), y = number(y, "y") })
end

--: Test.PressMouse(button?: integer) -- Holds it; the left one by default.
function Test.PressMouse(button)
    send("mouse_down", mouse_button(button))
end

--: Test.ReleaseMouse(button?: integer) -- Lets it go.
function Test.ReleaseMouse(button)
    send("mouse_up", mouse_button(button))
end

--: Test.Click(x, y: number, button?: integer) -- Moves, presses and releases, and steps one tick.
function Test.Click(x, y, button)
    Test.MoveMouse(x, y)
    Test.PressMouse(button)
    Test.ReleaseMouse(button)
    tick()
end

--: Test.ClickOn(widget: Actor|string) -- Scrolls a widget into view, and clicks on its middle.
function Test.ClickOn(widget)
    local actor = type(widget) == "string" and Actor.Find(widget) or widget
    local layout = type(actor) == "userdata" and actor:GetComponent("Layout")
    if not layout then
        error("there is no widget " .. tostring(widget), 2)
    end
    layout:Reveal()
    local position, size = layout:GetRect()
    if size.x == 0 or size.y == 0 then
        error("the widget " .. actor:GetName() .. " is hidden", 2)
    end
    Test.Click(position.x + size.x / 2, position.y + size.y / 2)
end

--: Test.Scroll(notches: number) -- Turns the wheel. Up is positive.
function Test.Scroll(notches)
    send("scroll", { value = number(notches, "the notches") })
end

--: Test.PressButton(button: PadButton, pad?: integer) -- Holds a gamepad's button.
function Test.PressButton(button, pad)
    send("pad_down", pad_button(button, pad))
end

--: Test.ReleaseButton(button: PadButton, pad?: integer) -- Lets it go.
function Test.ReleaseButton(button, pad)
    send("pad_up", pad_button(button, pad))
end

--: Test.SetAxis(axis: PadAxis, value: number, pad?: integer)
--:     -- Holds a stick or a trigger at a value from -1 to 1.
function Test.SetAxis(axis, value, pad)
    local code, device = host.axis_code(name_of(axis, "an axis")), pad_number(pad)
    send("pad_axis", { code = code, device = device, value = number(value, "an axis", -1, 1) })
end

--: Test.Touch(x, y: number, finger?: integer) -- Puts a finger down, or moves it.
function Test.Touch(x, y, finger)
    send("touch_down", { x = number(x, "x"), y = number(y, "y"), device = finger_number(finger) })
end

--: Test.Lift(finger?: integer) -- Takes it off.
function Test.Lift(finger)
    send("touch_up", { device = finger_number(finger) })
end

--: Test.SetAction(name: string, value: number, player?: integer) -- Holds an axis at a value from -1 to 1.
function Test.SetAction(name, value, player)
    host.check_action(expect("string", name, "an action's name"))
    send("action", {
        text = name,
        value = number(value, "an action's value", -1, 1),
        device = whole(player or 1, "a player", 1, MAX_PLAYERS),
    })
end

--: Test.PressAction(name: string, player?: integer) -- Holds an action, whatever it is bound to.
function Test.PressAction(name, player)
    Test.SetAction(name, 1, player)
end

--: Test.ReleaseAction(name: string, player?: integer) -- Lets it go.
function Test.ReleaseAction(name, player)
    Test.SetAction(name, 0, player)
end

--: Test.TapAction(name: string, player?: integer) -- Presses and releases it, and steps one tick.
function Test.TapAction(name, player)
    Test.PressAction(name, player)
    Test.ReleaseAction(name, player)
    tick()
end

-- Checks

local function check(actual, expected, tolerance, message)
    local found = difference(actual, expected, tolerance, host.axes)
    if found then
        fail("%s%s", prefix(message), found)
    end
end

--: Test.Equal(actual, expected: any, message?: Printable)
--:     -- Fails unless they are equal. Tables and vectors are compared by their contents.
function Test.Equal(actual, expected, message)
    check(actual, expected, 0, message)
end

--: Test.Near(actual, expected: any, tolerance?: number, message?: Printable)
--:     -- As `Equal`, but each number may be off by the tolerance, or 0.0001.
function Test.Near(actual, expected, tolerance, message)
    check(actual, expected, number(tolerance or 1e-4, "the tolerance", 0), message)
end

--: Test.Played(clip: string): integer|false -- How often the sound has started.
function Test.Played(clip)
    local count = host.count_plays(clip)
    return count > 0 and count
end

--: Test.TakeSounds(): string[] -- The sounds that have started, in order. It forgets them.
Test.TakeSounds = host.take_sounds

--: Test.Screenshot(name: string, tolerance?: number, pixels?: integer)
--:     -- Fails if more than `pixels` of the last frame differ from tests/screenshots/NAME.png.
function Test.Screenshot(name, tolerance, pixels)
    need_case()
    if get_tick() == (loaded_in or 0) then
        fail("this scene has not been drawn yet; step the game before a screenshot")
    end
    expect("string", name, "a screenshot's name")
    tolerance = number(tolerance or 4, "the tolerance", 0, 255)
    host.check_picture(name, tolerance, whole(pixels or 0, "the number of pixels", 0))
end

-- For the engine

local library = { cases = cases }

-- A game may have globals of these names, which must not take their place in its tests.
local environment = setmetatable({ Test = Test, assert = assert, error = error, pcall = pcall },
    { __index = _G, __newindex = _G })
_G.Test = setmetatable({}, { __index = Test })

local function compile(path)
    local chunk = host.compile(path)
    setupvalue(chunk, 1, environment)
    return chunk
end

table.insert(package.searchers, 2, function(name)
    local path = host.module_path(name)
    if path and path:lower():find("^tests/") then
        return compile(path), path
    end
end)

local parcel

-- Only a case that has peers pays for it.
local function parcels()
    parcel = parcel or host.run_embedded("parcel.lua", environment, host.axes)
    return parcel
end

host.run_embedded("peers.lua", Test, host, parcels, {
    tick = tick, fail = fail, expect = expect, whole = whole, prefix = prefix, need_own_game = need_own_game,
})

function library.load(path)
    is_peer = not path
    if path then
        compile(path)()
    end
    is_declaring = false
end

local function run_errand(body, ...)
    if type(body) == "string" then
        local text = body
        body = load("return " .. text, "=pinion", "t", environment)
            or assert(load(text, "=pinion", "t", environment))
    end
    return parcel.wrap("the result", body(...))
end

function library.run_errand(text)
    local has_returned, results = xpcall(run_errand, host.report, parcels().unwrap(text))
    return has_returned and results
end

function library.run(case)
    return (xpcall(case.body, host.report))
end

return library
