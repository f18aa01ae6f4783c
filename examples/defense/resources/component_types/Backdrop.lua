-- A scene's picture and music. M mutes the sound.
local sound = require("sound")
local stage = require("stage")

Backdrop = {
    image = "",
    color = stage.WHITE,
    music = "music",
    loops = true,
}

function Backdrop:OnStart()
    sound.music(self.music, self.loops)
end

function Backdrop:OnUpdate()
    stage.draw(self.image, self.actor.transform, { color = self.color, order = stage.GROUND - 1 })
    if Input.GetKeyDown("m") then
        sound.toggle_mute()
    end
end
