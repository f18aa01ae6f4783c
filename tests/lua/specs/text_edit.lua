-- Typing in a TextEdit.
local t = ...

local SPY = [[
Spy = {}
function Spy:OnChange() note("change " .. self.actor:GetComponent("TextEdit").text) end
function Spy:OnSubmit() note("submit") end]]

-- DejaVu Sans gives each digit 1303/2048 of an em, and at this size a line is 19 pixels tall.
local DIGIT, ROW, PADDING = 16 * 1303 / 2048, 19, 10

local edit, other, signals

-- The field is 124 pixels wide at the top left, and has the focus. Another lies below it.
local function field(fields)
    t.script("Spy", SPY)
    t.scene(
        "form",
        [[{"name": "field", "components": {"Spy": {}, "Layout": {"size": [124, 0], "autofocus": true},
           "Style": {"padding": [10, 10], "font_size": 16}, "TextEdit": {]]
            .. (fields or "")
            .. [[}}}, {"name": "other", "components": {"TextEdit": {},
           "Layout": {"offset_min": [0, 200], "offset_max": [0, 200]}}}]]
    )
    signals = t.notes()
    Scene.Load("form")
    t.step(2)
    edit = Actor.Find("field"):GetComponent("TextEdit")
    other = Actor.Find("other"):GetComponent("TextEdit")
end

-- Plays the events in one tick.
local function play(...)
    t.input("0 " .. table.concat({ ... }, "\n0 "))
    t.step()
end

-- Such as "lctrl+a left", with two ticks for each.
local function keys(chords)
    for chord in chords:gmatch("%S+") do
        play((chord:gsub("[^+]+", "key_down %0"):gsub("+", "\n0 ")))
        play((chord:gsub("[^+]+", "key_up %0"):gsub("+", "\n0 ")))
    end
end

local function selection()
    return table.concat({ edit:GetSelection() }, "-")
end

local function point(digits, row)
    return ("mouse_move %d %d"):format(math.floor(PADDING + digits * DIGIT + 0.5), PADDING + (row or 0) * ROW + 9)
end

local function click(digits, row)
    play(point(digits, row), "mouse_down 1", "mouse_up 1")
end

t.case("text and keys of one tick take effect in their order", function()
    field()
    play("text ab", "key_down backspace", "key_up backspace", "text c", "key_down home", "text d", "key_down return")
    t.equal(edit.text, "dac")
    t.equal(signals(), "change dac, submit")
    t.equal(UI.TookKeys(), true)
    t.step(60)
    t.equal(signals(), "")
end)

t.case("what follows a Tab in the same tick goes to the next field", function()
    field()
    play("text name", "key_down tab", "key_up tab", "text secret")
    t.equal(edit.text, "name")
    t.equal(other.text, "secret")
end)

t.case("keys move and select by grapheme and by word", function()
    field('"text": "one 🇧🇷 two"')
    for _, step in ipairs({
        { "lctrl+left", "6-6" },
        { "left lshift+left", "5-4" },
        { "lctrl+lshift+left", "5-0" },
        { "right", "5-5" },
        { "rshift+end", "5-9" },
        { "home lctrl+right", "3-3" },
        { "lctrl+a", "0-9" },
        { "left lalt+right", "0-0" },
    }) do
        keys(step[1])
        t.equal(selection(), step[2])
    end
    keys("lctrl+delete delete delete end lctrl+backspace")
    t.equal(edit.text, " ")
end)

t.case("arrows go the way that they point in mixed text", function()
    field('"text": "ab אבג cd"')
    keys("home")
    local places = {}
    for i = 1, 9 do
        keys("right")
        places[i] = edit:GetSelection()
    end
    t.equal(table.concat(places, " "), "1 2 3 5 4 3 7 8 9")
    edit.text = "אב גד"
    keys("right right")
    t.equal(selection(), "3-3")
    keys("lctrl+right")
    t.equal(selection(), "0-0")
end)

t.case("a held key repeats after 24 ticks, and then every second one", function()
    field('"text": "0123456789"')
    play("key_down backspace")
    t.step(23)
    t.equal(edit.text, "012345678")
    t.step()
    t.equal(edit.text, "01234567")
    t.step(6)
    t.equal(edit.text, "01234")
    play("key_up backspace")
    t.step(30)
    t.equal(edit.text, "01234")
end)

t.case("cut, copy, paste and undo", function()
    field('"text": "ab"')
    keys("lshift+left lctrl+x home lctrl+v")
    t.equal(edit.text, "ba")
    keys("lctrl+a lctrl+insert end lshift+insert")
    t.equal(Input.GetClipboard(), "ba")
    t.equal(edit.text, "baba")
    keys("lctrl+z lctrl+z")
    t.equal(edit.text, "a")
    keys("lctrl+y lctrl+lshift+z")
    t.equal(edit.text, "baba")
    edit.text = "new"
    keys("lctrl+z")
    t.equal(edit.text, "new")
end)

t.case("a paste of ten megabytes is cut", function()
    field('"max_length": 5')
    Input.SetClipboard(("é\255\n"):rep(2500000))
    t.contains(t.log(), "the clipboard takes 1048576 bytes")
    keys("lctrl+v")
    t.equal(edit.text, "é\u{FFFD} é\u{FFFD}")
    edit.text = ("x"):rep(10000000)
    t.step()
    t.equal(#edit.text, 65536)
    t.contains(t.log(), "a TextEdit holds 65536 bytes")
end)

t.case("a password is not copied, cut, cloned or saved", function()
    field('"password": true, "multiline": true')
    Input.SetClipboard("before")
    play("text open sesame")
    keys("lctrl+a lctrl+c lctrl+x lshift+delete lctrl+insert")
    t.equal(Input.GetClipboard(), "before")
    t.equal(edit.text, "open sesame")
    keys("end lctrl+left")
    t.equal(selection(), "0-0")
    keys("lctrl+v return")
    t.contains(signals(), "change beforeopen sesame, submit")
    t.equal(Actor.Find("field"):Clone():GetComponent("TextEdit").text, "")
    assert(Scene.Save("resources/scenes/kept.scene"))
    t.equal(t.read("resources/scenes/kept.scene"):find("sesame"), nil)
end)

t.case("one that is read-only can only be selected and copied", function()
    field('"text": "fixed", "read_only": true')
    play("text x")
    keys("backspace lctrl+a lctrl+x lctrl+v")
    edit:Insert("x")
    edit:Backspace()
    t.equal(edit.text, "fixed")
    t.equal(Input.GetClipboard(), "fixed")
    t.equal(signals(), "")
end)

t.case("a composition is no part of the text until it is committed", function()
    field('"text": "ab"')
    keys("lshift+left")
    play("compose にほん")
    t.equal(Input.GetComposition(), "にほん")
    keys("backspace left return down tab")
    t.equal(edit.text, "ab")
    t.equal(UI.GetFocus():GetName(), "field")
    t.equal(signals(), "")
    play("text 日本")
    t.equal(Input.GetComposition(), "")
    t.equal(signals(), "change a日本")
    play("compose ご")
    UI.SetFocus(Actor.Find("other"))
    t.step()
    t.equal(Input.GetComposition(), "")
    t.equal(signals(), "change a日本ご")
    t.equal(other.text, "")
end)

t.case("the mouse places the caret, drags, extends, and takes a word and a line", function()
    field('"text": "0123 5678"')
    click(2.4)
    t.equal(selection(), "2-2")
    play(point(0.6), "mouse_down 1")
    play(point(3))
    t.equal(selection(), "1-3")
    play("mouse_move 500 -50")
    play("mouse_up 1")
    t.equal(selection(), "1-9")
    play("key_down lshift")
    click(4)
    play("key_up lshift")
    t.equal(selection(), "1-4")
    click(6)
    click(6)
    t.equal(selection(), "5-9")
    click(6)
    t.equal(selection(), "0-9")
end)

t.case("it scrolls to its caret, and without the focus shows its start", function()
    field('"text": "012345678901234567890123456789"')
    click(10)
    t.equal(selection(), "30-30")
    play("mouse_move 60 20", "mouse_down 1")
    play("mouse_move -30 20")
    t.step(60)
    play("mouse_up 1")
    t.equal(selection(), "25-0")
    keys("end tab")
    click(3)
    t.equal(selection(), "3-3")
end)

t.case("several lines wrap, keep their column, and scroll", function()
    field([["multiline": true, "lines": 2, "text": "012345 789012\n4\n678901"]])
    keys("up")
    t.equal(selection(), "15-15")
    keys("up")
    t.equal(selection(), "13-13")
    keys("home")
    t.equal(selection(), "7-7")
    keys("left end")
    t.equal(selection(), "7-7")
    keys("home")
    t.equal(selection(), "0-0")
    play(point(1), "scroll -1")
    click(1, 1)
    t.equal(selection(), "17-17")
    keys("return lctrl+return pageup")
    t.equal(signals(), "change 012345 789012\n4\n6\n78901, submit")
    t.equal(selection(), "14-14")
    t.equal(UI.GetFocus():GetName(), "field")
end)

t.case("a finger scrolls lines that do not fit", function()
    field([["multiline": true, "lines": 2, "text": "0\n2\n4\n6"]])
    keys("lctrl+home")
    play("touch_down 1 10 40")
    play("touch_move 1 10 " .. 40 - ROW)
    play("touch_up 1")
    t.step(30)
    click(0, 1)
    t.equal(selection(), "4-4")
end)

t.case("the focus can always leave", function()
    field('"text": "ab"')
    keys("left space")
    t.equal(UI.GetFocus():GetName(), "field")
    keys("down")
    t.equal(UI.GetFocus():GetName(), "other")
    edit.multiline, edit.select_on_focus = true, true
    keys("lshift+tab")
    t.equal(selection(), "0-2")
    play("pad_down 1 a", "pad_up 1 a")
    t.equal(signals(), "submit")
    play("pad_down 1 dpdown")
    t.equal(UI.GetFocus():GetName(), "other")
end)

t.case("a script can type for an on-screen keyboard", function()
    field('"max_length": 3')
    UI.SetFocus(nil)
    edit:Insert("e\u{301}👍🏽ab")
    t.equal(edit:GetLength(), 3)
    edit:Select(2, 2)
    edit:Backspace()
    t.step()
    t.equal(signals(), "change e\u{301}a")
    edit:Select(-5, 99)
    t.equal(selection(), "0-2")
    edit.text = "by\255script"
    t.step()
    t.equal(edit.text, "by\u{FFFD}script")
    t.equal(signals(), "")
    t.equal(UI.TookKeys(), false)
end)
