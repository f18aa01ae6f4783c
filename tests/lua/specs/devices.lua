-- Input, drawing, sound, and the small namespaces.
local t = ...

local function state(family, ...)
    return (Input[family](...) and "held" or "")
        .. (Input[family .. "Down"](...) and " down" or "")
        .. (Input[family .. "Up"](...) and " up" or "")
end

t.case("keys, mouse buttons and pad buttons go down and up once", function()
    t.input("0 key_down 1\n0 mouse_down 3\n0 pad_down 2 a\n2 key_up 1\n2 mouse_up 3\n2 pad_up 2 a")
    for _, expected in ipairs({ "held down", "held", " up", "" }) do
        t.step()
        t.equal(state("GetKey", "1"), expected)
        t.equal(state("GetKey", 1), expected)
        t.equal(state("GetMouseButton", 3), expected)
        t.equal(state("GetMouseButton", "3.5"), expected)
        t.equal(state("GetControllerButton", "a", 2), expected)
        t.equal(state("GetControllerButton", "a"), "")
    end
end)

t.case("every key of the manual has its name", function()
    local names = [=[up down left right escape tab return enter backspace delete insert space home end pageup
        pagedown lshift rshift lctrl rctrl lalt ralt capslock a z 0 9 / ; = - . , [ ] \ ' ` f1 f8]=]
    for name in names:gmatch("%S+") do
        t.input("0 key_down " .. name .. "\n0 key_up " .. name)
        t.step()
        t.equal(Input.GetKeyDown(name), true)
        t.step()
        t.equal(Input.GetKeyDown(name), false)
    end
end)

t.case("what does not exist is not down", function()
    t.equal(state("GetKey", "hyper"), "")
    t.equal(state("GetKey"), "")
    t.equal(state("GetMouseButton", -1), "")
    t.equal(state("GetMouseButton", 1e300), "")
    t.equal(state("GetControllerButton", "a", 99), "")
    t.equal(Input.GetControllerAxis("none", 0), 0.0)
    t.raises("number expected", Input.GetMouseButton, "left")
end)

t.case("the mouse, the wheel, text and axes", function()
    t.input("0 mouse_move 320 180\n0 scroll -2\n0 text héllo\n0 pad_axis 1 leftx -0.5")
    t.step()
    t.at(Input.GetMousePosition() - Vector2(20, 80), 300, 100)
    t.equal(Input.GetMouseScrollDelta(), -2.0)
    t.equal(Input.GetText(), "héllo")
    t.equal(Input.GetControllerAxis("leftx"), -0.5)
    t.step()
    t.equal(Input.GetMouseScrollDelta(), 0.0)
    t.equal(Input.GetText(), "")
end)

t.case("the camera reads back", function()
    t.equal(Camera.GetZoom(), 1.0)
    Camera.SetPosition("1.5", -2)
    Camera.SetZoom(0.5)
    t.equal(Camera.GetPositionX(), 1.5)
    t.equal(Camera.GetPositionY(), -2.0)
    t.equal(Camera.GetZoom(), 0.5)
    t.raises("bad argument #2", Camera.SetPosition, 1)
end)

t.case("a draw takes fractions and numeric strings, and needs all its numbers", function()
    for draw, count in pairs({
        [Image.Draw] = 2, [Image.DrawEx] = 12, [Image.DrawUI] = 2, [Image.DrawUIEx] = 7, [Image.DrawUIScaled] = 9,
    }) do
        local numbers = { 0.5, "1.5", -2.5, 300.7, 1, 1, 1, 1, 1, 1, 1, 1 }
        draw(nil, table.unpack(numbers, 1, count))
        t.raises("bad argument #" .. count + 1, draw, "", table.unpack(numbers, 1, count - 1))
    end
    Image.DrawPixel(0.5, "1", 256.5, -1, 0, 255)
    t.raises("bad argument #6", Image.DrawPixel, 0, 0, 0, 0, 0)
    Text.Draw(12.5, 0.5, 0.5, nil, 16.5, 0, 0, 0, 255)
    t.raises("bad argument #9", Text.Draw, "", 0, 0, "", 16, 0, 0, 0)
    t.step()
end)

t.case("a missing image, font or sound warns once, at its line", function()
    t.instance("Lost", [[
Lost = {}
function Lost:OnUpdate()
    Image.Draw("hero", 0, 0)
    Text.Draw("hi", 0, 0, "serif", 16, 0, 0, 0, 255)
    Audio.Play(0, "boom", false)
end]])
    t.step()
    local log = t.log()
    t.contains(log, 'Lost.lua:3: warning: there is no image "hero"')
    t.contains(log, 'Lost.lua:4: warning: there is no font "serif"')
    t.contains(log, 'Lost.lua:5: warning: there is no sound "boom"')
    t.step(2)
end)

t.case("a channel that does not exist warns", function()
    Audio.Halt(49)
    Audio.SetVolume("0", 1000)
    t.equal(t.log(), "")
    for index, call in ipairs({ Audio.Play, Audio.Halt, Audio.SetVolume }) do
        call(9990 + index, 1)
        t.contains(t.log(), "999" .. index)
    end
end)

t.case("frames count from 0, and last a sixtieth of a second", function()
    local noted = t.notes()
    t.instance("Clock", "Clock = { OnUpdate = function() note(Application.GetFrame()) end }")
    t.step(3)
    t.equal(noted(), "0, 1, 2")
    t.equal(Time.GetDelta(), 1 / 60)
    Application.Sleep(-5)
    Application.Sleep("0.5")
end)

t.case("Debug.LogError gives its line, every time", function()
    t.instance("Loud", 'Loud = {}\nfunction Loud:OnUpdate() Debug.LogError("100%s") end')
    t.step(2)
    t.equal(t.log(), ("resources/component_types/Loud.lua:2: 100%s\n"):rep(2))
end)

t.case("the mouse's delta comes from moves and counts, and never from a jump", function()
    t.input([[0 mouse_move 300 200
        1 mouse_move 310 190
        1 mouse_move 312 195
        3 mouse_delta 5 -2
        3 mouse_delta 1 0
        4 touch_down 1 20 20
        5 touch_move 1 23 20
        6 touch_up 1
        7 mouse_move 312 195]])
    for _, expected in ipairs({ { 0, 0 }, { 12, -5 }, { 0, 0 }, { 6, -2 }, { 0, 0 }, { 3, 0 }, { 0, 0 }, { 0, 0 } }) do
        t.step()
        t.at(Input.GetMouseDelta(), table.unpack(expected))
    end
end)
