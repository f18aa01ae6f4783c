-- What pointers, keys and pads do to widgets.
local t = ...

local SPY = [[
Spy = {}
for _, name in ipairs({ "Click", "Change", "Close" }) do
    Spy["On" .. name] = function(self)
        note(name .. " " .. self.actor:GetName())
    end
end]]

-- Loads a scene of these actors, in which ' stands for ". Returns what takes the signals so far.
local function scene(...)
    t.script("Spy", SPY)
    t.scene("ui", (table.concat({ ... }, ", "):gsub("'", '"')))
    Scene.Load("ui")
    t.step()
    return t.notes()
end

local function widget(name, components, place, children, layout)
    local form = "{'name': '%s', 'children': [%s], 'components': {'Spy': {}, %s,"
        .. "'Layout': {'offset_min': [%d, %d], 'offset_max': [%d, %d], 'size': [%d, %d] %s}}}"
    local x, y, width, height = table.unpack(place)
    children = table.concat(children or {}, ", ")
    return form:format(name, children, components, x, y, x, y, width, height, layout and ", " .. layout or "")
end

local function button(name, x, y, layout)
    return widget(name, "'Button': {}", { x, y, 100, 40 }, nil, layout)
end

local function list(rows, place)
    local children = {}
    for i = 1, rows do
        children[i] = widget("row" .. i, "'Button': {}", { 0, 0, 0, 20 })
    end
    return widget("list", "'Container': {'scrollable': true, 'spacing': 0}", place, children)
end

local function get(name, type)
    return Actor.Find(name):GetComponent(type)
end

-- Each is a tick of input lines, parted by semicolons.
local function send(...)
    for _, lines in ipairs({ ... }) do
        t.input("0 " .. lines:gsub("; ", "\n0 "))
        t.step()
    end
end

local function click(x, y)
    send(("mouse_move %d %d; mouse_down 1"):format(x, y), "mouse_up 1")
end

local function tap(keys)
    for key in keys:gmatch("%S+") do
        send("key_down " .. key, "key_up " .. key)
    end
end

local function focus()
    return UI.GetFocus() and UI.GetFocus():GetName()
end

t.case("a button is wired in the scene file, and works while the game is paused", function()
    t.script("Menu", "Menu = {Play = function(self, button) note('play ' .. button:GetName()) end}")
    local wire = "'Signals': {'connections': [{'signal': 'OnClick', 'target': {'$actor': 'm'}, 'method': 'Play'}]}"
    local menu = "{'id': 'm', 'components': {'Menu': {}}}"
    local notes = scene(menu, widget("a", "'Button': {}, " .. wire, { 0, 0, 50, 50 }))
    Time.SetScale(0)
    click(10, 10)
    t.equal(notes(), "Click a, play a")
    send("mouse_down 1; mouse_up 1")
    t.equal(notes(), "Click a, play a")
end)

t.case("the topmost widget takes a click, and the game can ask", function()
    local notes = scene(button("a", 0, 0), button("b", 50, 0), button("c", 300, 0, "'pointer': 'ignore'"))
    click(70, 10)
    t.equal(notes(), "Click b")
    t.equal(UI.TookPointer(), true)
    t.equal(UI.GetHovered(), Actor.Find("b"))
    get("a", "Layout").sorting_order = 1
    click(70, 10)
    t.equal(notes(), "Click a")
    click(310, 10)
    t.equal(notes(), "")
    t.equal(UI.TookPointer(), false)
    t.equal(UI.GetFocus(), nil)
end)

t.case("a release beside the button is no click, for it or for another", function()
    local notes = scene(button("a", 0, 0), button("b", 200, 0))
    send("mouse_move 5 5; mouse_down 1", "mouse_move 400 300")
    t.equal(UI.TookPointer(), true)
    send("mouse_move 210 5", "mouse_up 1")
    t.equal(notes(), "")
    send("mouse_down 1", "mouse_move 400 300", "mouse_move 210 5", "mouse_up 1")
    t.equal(notes(), "Click b")
end)

t.case("what is clipped, hidden, faded or disabled takes nothing", function()
    local frame = widget("frame", "'Opacity': {}", { 0, 0, 50, 50 }, { button("a", 0, 0) }, "'clip': true")
    local notes = scene(frame)
    click(70, 10)
    t.equal(notes(), "")
    local switches = {
        { get("a", "Button"), "enabled", false, true },
        { get("frame", "Layout"), "enabled", false, true },
        { get("frame", "Opacity"), "alpha", 0, 1 },
        { Actor.Find("frame").transform, "visible", false, true },
    }
    for _, switch in ipairs(switches) do
        switch[1][switch[2]] = switch[3]
        click(10, 10)
        t.equal(notes(), "")
        switch[1][switch[2]] = switch[4]
        click(10, 10)
        t.equal(notes(), "Click a")
    end
end)

t.case("a slider keeps a drag that leaves it, and keys move it by steps", function()
    local notes = scene(widget("s", "'Slider': {'min': 10, 'max': 20, 'step': 2, 'value': 10}", { 0, 0, 200, 30 }))
    local slider = get("s", "Slider")
    send("mouse_move 120 15; mouse_down 1")
    t.equal(slider.value, 16.0)
    send("mouse_move 600 300", "mouse_up 1")
    t.equal(slider.value, 20.0)
    tap("right left left")
    t.equal(slider.value, 16.0)
    t.equal(notes(), "Change s, Change s, Change s, Change s")
    slider.value = 12
    t.step()
    t.equal(notes(), "")
end)

t.case("a checkbox turns by mouse, key and pad", function()
    local notes = scene(widget("c", "'Checkbox': {}", { 0, 0, 100, 30 }))
    click(90, 10)
    t.equal(get("c", "Checkbox").checked, true)
    tap("space")
    t.equal(get("c", "Checkbox").checked, false)
    send("pad_down 2 a")
    t.equal(UI.TookKeys(), true)
    t.equal(notes(), "Change c, Change c, Change c")
end)

t.case("a dropdown's list lies over all else, and closes without a choice", function()
    local drop = widget("d", "'Dropdown': {'options': ['x', 'y', 'z']}", { 0, 0, 100, 30 })
    local notes = scene(drop, widget("b", "'Button': {}", { 0, 40, 300, 200 }))
    click(10, 10)
    click(10, 80)
    t.equal(get("d", "Dropdown").selected, 2)
    t.equal(notes(), "Change d")
    tap("return down down down return")
    t.equal(get("d", "Dropdown").selected, 3)
    tap("return up escape")
    click(10, 10)
    click(250, 200)
    t.equal(get("d", "Dropdown").selected, 3)
    t.equal(notes(), "Change d")
end)

t.case("Tab goes round in order, and arrows and the pad go by place", function()
    local barred = button("barred", 0, 100, "'focusable': false")
    scene(button("a", 0, 0), button("b", 0, 50), button("c", 150, 0), button("d", 150, 50), barred)
    local moves = { tab = "a b c d a", ["down"] = "b b", ["right"] = "d", ["up"] = "c", ["left"] = "a" }
    for _, key in ipairs({ "tab", "down", "right", "up", "left" }) do
        for name in moves[key]:gmatch("%S+") do
            tap(key)
            t.equal(focus(), name)
        end
    end
    send("key_down lshift; key_down tab", "key_up lshift; key_up tab")
    t.equal(focus(), "d")
    send("pad_down 1 dpleft", "pad_up 1 dpleft", "pad_axis 1 lefty -1", "pad_axis 1 lefty -0.9")
    t.equal(focus(), "a")
end)

t.case("a held key repeats, and the focus is scrolled into view", function()
    scene(list(100, { 0, 0, 100, 100 }))
    UI.SetFocus(Actor.Find("list"))
    send("key_down down")
    t.step(20)
    t.equal(focus(), "row2")
    t.step(40)
    send("key_up down")
    assert(tonumber(focus():sub(4)) > 6)
    t.equal(UI.GetFocus():GetComponent("Layout"):GetRect().y, 80.0)
    tap("end")
    t.equal(get("list", "Container").scroll.y, 1900.0)
    tap("pageup")
    t.equal(focus(), "row95")
end)

t.case("a modal panel holds the focus and the pointer, and gives the focus back", function()
    local inside = { button("yes", 0, 0), button("no", 0, 50) }
    local modal = widget("m", "'Panel': {'modal': true, 'closable': true}", { 200, 0, 200, 200 }, inside)
    local notes = scene(button("a", 0, 0), button("b", 0, 50), modal)
    t.equal(focus(), "yes")
    tap("escape")
    t.equal(notes(), "Close m")
    click(10, 60)
    Actor.Find("m"):SetEnabled(true)
    tap("tab tab tab left")
    t.equal(focus(), "no")
    t.equal(UI.SetFocus(Actor.Find("a")), false)
    click(10, 10)
    t.equal(UI.TookPointer(), true)
    send("pad_down 1 b", "pad_up 1 b")
    t.equal(notes(), "Click b, Close m")
    t.equal(focus(), "b")
end)

t.case("a panel is moved by its title, stays in reach, and is resized by its corner", function()
    scene(widget("p", "'Panel': {'movable': true, 'resizable': true}", { 100, 100, 200, 150 }))
    send("mouse_move 150 110; mouse_down 1", "mouse_move 180 90", "mouse_up 1")
    t.at(get("p", "Layout"):GetRect(), 130, 80)
    send("mouse_move 327 227; mouse_down 1", "mouse_move 347 217", "mouse_up 1")
    t.at(select(2, get("p", "Layout"):GetRect()), 220, 140)
    send("mouse_move 150 90; mouse_down 1", "mouse_move 150 -500", "mouse_up 1")
    t.at(get("p", "Layout"):GetRect(), 130, 0)
end)

t.case("the wheel and a Scrollbar scroll a list", function()
    local notes = scene(list(20, { 0, 0, 100, 100 }), widget("bar", "'Scrollbar': {}", { 100, 0, 14, 100 }))
    get("bar", "Scrollbar").target = Actor.Find("list")
    send("mouse_move 10 10; scroll -2")
    t.equal(get("list", "Container").scroll.y, 96.0)
    t.near(get("bar", "Scrollbar").value, 0.32)
    t.near(get("bar", "Scrollbar").page, 0.25)
    click(10, 10)
    send("mouse_move 107 40; mouse_down 1", "mouse_move 300 300", "mouse_up 1")
    t.equal(get("list", "Container").scroll.y, 300.0)
    t.equal(notes(), "Change bar, Click row6, Change bar")
end)

t.case("a finger that drags scrolls and coasts, and one that taps clicks", function()
    local notes = scene(list(100, { 0, 0, 100, 100 }))
    send("touch_down 1 10 90", "touch_move 1 10 70", "touch_move 1 10 40")
    t.equal(get("list", "Container").scroll.y, 50.0)
    send("touch_up 1")
    t.step(5)
    assert(get("list", "Container").scroll.y > 60)
    t.equal(notes(), "")
    send("touch_down 1 10 10")
    get("list", "Container").scroll = { 0, 0 }
    send("touch_up 1", "touch_down 1 10 30", "touch_move 1 12 32", "touch_up 1")
    t.equal(notes(), "Click row2")
end)

t.case("each finger has a widget of its own", function()
    local notes = scene(button("a", 0, 0), button("b", 200, 0))
    send("touch_down 1 10 10", "touch_down 2 210 10", "touch_up 2", "touch_up 1")
    t.equal(notes(), "Click b, Click a")
end)

t.case("a blocked UI takes nothing, not even the key that ends the block", function()
    local notes = scene(button("a", 0, 0, "'autofocus': true"))
    UI.SetBlocked(true)
    click(10, 10)
    send("key_down return")
    UI.SetBlocked(false)
    t.step(60)
    t.equal(UI.TookKeys(), false)
    t.equal(notes(), "")
    send("key_up return", "key_down return")
    t.equal(notes(), "Click a")
end)

t.case("a handler may destroy its widget, or change the scene", function()
    t.script("Bomb", "Bomb = {OnClick = function(self) Actor.Destroy(self.actor:GetRoot()) Scene.Load('ui') end}")
    scene(widget("p", "'Panel': {'modal': true}", { 0, 0, 200, 200 }, {
        widget("a", "'Button': {}, 'Bomb': {}", { 0, 0, 50, 50 }),
    }))
    local first = Actor.Find("a")
    click(20, 20)
    t.step()
    t.equal(first:IsAlive(), false)
    t.equal(UI.GetFocus(), Actor.Find("a"))
end)

t.case("keys pass over, and do not work, a control that is clipped, faded or off the canvas", function()
    local notes = scene(
        button("a", 0, 0),
        widget("frame", "'Opacity': {}", { 0, 50, 50, 10 }, { button("clipped", 0, 20) }, "'clip': true"),
        widget("faded", "'Button': {}, 'Opacity': {'alpha': 0}", { 0, 120, 100, 40 }),
        button("beyond", 700, 0),
        button("b", 0, 200)
    )
    tap("tab tab")
    t.equal(focus(), "b")
    tap("up")
    t.equal(focus(), "a")
    UI.SetFocus(Actor.Find("faded"))
    tap("return")
    t.equal(notes(), "")
    get("faded", "Opacity").alpha = 0.1
    tap("return")
    t.equal(notes(), "Click faded")
end)

t.case("the focus of a row that goes passes to its neighbour", function()
    scene(button("a", 200, 0), list(50, { 0, 0, 100, 100 }))
    UI.SetFocus(Actor.Find("row30"))
    Actor.Destroy(Actor.Find("row30"))
    t.step()
    t.equal(focus(), "row31")
    get("row31", "Button").enabled = false
    t.step()
    t.equal(focus(), "row32")
    tap("end")
    Actor.Find("row50"):SetEnabled(false)
    t.step()
    t.equal(focus(), "row49")
end)

t.case("the focus crosses a long stretch of a list that has no control", function()
    scene(list(200, { 0, 0, 100, 100 }), button("below", 0, 200))
    for i = 2, 199 do
        get("row" .. i, "Button").enabled = false
    end
    tap("tab down")
    t.equal(focus(), "row200")
    tap("up")
    t.equal(focus(), "row1")
    tap("down down")
    t.equal(focus(), "below")
end)

t.case("a panel gives back the focus that it took, and Escape closes the front one without it", function()
    local closable = "'Panel': {'closable': true}"
    local notes = scene(
        button("open", 0, 0),
        widget("back", closable, { 200, 0, 200, 200 }),
        widget("front", closable, { 300, 0, 200, 200 }, { button("inner", 0, 0) }, "'autofocus': true")
    )
    tap("escape")
    click(10, 10)
    Actor.Find("front"):SetEnabled(true)
    t.step()
    t.equal(focus(), "inner")
    tap("escape")
    t.equal(focus(), "open")
    tap("escape escape")
    t.equal(notes(), "Close front, Click open, Close front, Close back")
end)

t.case("a modal panel's autofocus wins over one behind it", function()
    local inside = { button("yes", 0, 0), button("no", 0, 50, "'autofocus': true") }
    scene(widget("m", "'Panel': {'modal': true}", { 200, 0, 200, 200 }, inside), button("a", 0, 0, "'autofocus': true"))
    t.equal(focus(), "no")
end)

t.case("a dropdown's list takes the keys without the focus, and scrolls by its bar", function()
    local dropdown = "'Dropdown': {'options': [" .. ("'x'"):rep(100, ",") .. "]}"
    local notes = scene(widget("d", dropdown, { 0, 0, 100, 30 }, nil, "'focusable': false"))
    click(10, 10)
    tap("down return")
    t.equal(get("d", "Dropdown").selected, 2)
    click(10, 10)
    send("mouse_move 96 50; mouse_down 1", "mouse_move 96 359", "mouse_up 1")
    click(10, 40)
    t.equal(get("d", "Dropdown").selected, 93)
    t.equal(notes(), "Change d, Change d")
end)

t.case("a disabled Picture lets the pointer through", function()
    local notes = scene(button("a", 0, 0), widget("cover", "'Picture': {'enabled': false}", { 0, 0, 99, 99 }))
    click(10, 10)
    t.equal(notes(), "Click a")
end)

t.case("a finger that stops a flung list clicks nothing", function()
    local notes = scene(list(100, { 0, 0, 100, 100 }))
    send("touch_down 1 10 90", "touch_move 1 10 70", "touch_move 1 10 40", "touch_up 1")
    send("touch_down 1 10 50", "touch_up 1")
    t.equal(notes(), "")
end)

t.case("a key moves a slider from where it is drawn", function()
    scene(widget("s", "'Slider': {'min': 1, 'max': 9, 'step': 1}", { 0, 0, 100, 30 }, nil, "'autofocus': true"))
    tap("right")
    t.equal(get("s", "Slider").value, 2.0)
end)

t.case("each press of a key has its release", function()
    t.script("Hold", "Hold = {OnPress = function() note('down') end, OnRelease = function() note('up') end}")
    local notes = scene(widget("a", "'Button': {}, 'Hold': {}", { 0, 0, 50, 50 }, nil, "'autofocus': true"))
    send("key_down space", "key_down return", "key_up space; key_up return")
    t.equal(notes(), "down, Click a, up, down, Click a, up")
end)

t.case("a locked mouse reaches no widget, and lets go of the one that it held", function()
    local notes = scene(button("a", 0, 0))
    send("mouse_move 10 10; mouse_down 1")
    Input.LockCursor()
    t.equal(Input.IsCursorLocked(), true)
    send("mouse_up 1")
    click(10, 10)
    t.equal(notes(), "")
    t.equal(UI.TookPointer(), false)
    t.equal(UI.GetHovered(), nil)
    Input.LockCursor(false)
    click(10, 10)
    t.equal(notes(), "Click a")
end)
