-- The menu, and the two endings: a heading, some lines of text, and buttons to play and to leave.
local logbook = require("logbook")
local ui = require("ui")

Screen = {
    heading = "",
    lines = {},
    ending = false,
}

function Screen:OnUpdate()
    Image.DrawUI(self.heading, 70, 100)
    for i, line in ipairs(self.ending and { logbook.report } or self.lines) do
        ui.text(line, 80, 200 + i * 32, 21, ui.CREAM)
    end

    local play = self.ending and "Play again" or "Play"
    if ui.button(78, 360, { icon = "icons/play", title = play, detail = "Enter", key = "enter" }) then
        Scene.Load("battle")
    end
    local leave = self.ending and "Menu" or "Quit"
    if ui.button(262, 360, { icon = "icons/back", title = leave, detail = "Escape", key = "escape" }) then
        if self.ending then
            Scene.Load("menu")
        else
            Application.Quit()
        end
    end
end
