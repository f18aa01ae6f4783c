-- The lighthouse's turning beam. Seen from the side, it shortens as it swings toward the viewer.
local stage = require("stage")

Lamp = {
    size = 1,
}

function Lamp:OnUpdate()
    local at, reach = self.actor.transform, math.cos(Application.GetFrame() / 110)
    stage.draw("effects/beam", at, {
        rotation = reach > 0 and 180 or 0, pivot_x = 0,
        scale_x = self.size * math.abs(reach), scale_y = self.size,
    })
    stage.draw("effects/glow", at, { scale = self.size * (2 - math.abs(reach)), color = { 255, 240, 180 } })
end
