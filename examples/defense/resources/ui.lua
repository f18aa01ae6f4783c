-- Text and buttons, in pixels from the window's top left corner.
local sound = require("sound")

local ui = {}

ui.CREAM, ui.GOLD, ui.GREY = { 255, 243, 224 }, { 255, 217, 110 }, { 150, 158, 205 }

local BUTTON_WIDTH, BUTTON_HEIGHT = 172, 64

function ui.text(text, x, y, size, color)
    Text.Draw(text, x, y + 1, "", size, 16, 14, 44, 200)
    Text.Draw(text, x, y, "", size, color[1], color[2], color[3], 255)
end

-- Draws a button for one frame. Returns whether it was clicked or its key pressed, and whether the mouse
-- is on it. The button is a table of icon, title, detail, key and, optionally, disabled.
function ui.button(x, y, button)
    local mouse = Input.GetMousePosition() - Vector2(x, y)
    local hovered = mouse.x >= 0 and mouse.x < BUTTON_WIDTH and mouse.y >= 0 and mouse.y < BUTTON_HEIGHT
    local usable = not button.disabled

    Image.DrawUI(hovered and usable and "ui/button_hover" or "ui/button", x, y)
    Image.DrawUIEx(button.icon, x + 6, y + 4, 255, 255, 255, usable and 255 or 120, 1)
    ui.text(button.title, x + 58, y + 11, 17, usable and ui.CREAM or ui.GREY)
    ui.text(button.detail, x + 58, y + 35, 14, usable and ui.GOLD or ui.GREY)
    if #button.key == 1 then
        ui.text(button.key:upper(), x + 153, y + 7, 12, ui.GREY)
    end

    local pressed = usable and (Input.GetKeyDown(button.key) or hovered and Input.GetMouseButtonDown(1))
    if pressed then
        sound.play("click")
    end
    return pressed, hovered
end

return ui
