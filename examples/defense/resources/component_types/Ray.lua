-- A prism's shot: burns every enemy along a line at once, and then fades.
local stage = require("stage")

Ray = {
    length = 2.6,
    glow = 1,
}

function Ray:OnStart()
    for _, hit in ipairs(Physics.RaycastAll(stage.position(self.actor), self.direction, self.length)) do
        local enemy = hit.actor:GetComponent("Enemy")
        if enemy then
            enemy:Hurt(self.damage, true)
            stage.spawn("effects/Sparks", hit.point)
        end
    end
end

function Ray:OnUpdate()
    local at = self.actor.transform
    stage.draw("effects/ray", at, {
        rotation = stage.angle(self.direction), pivot_x = 0, scale_x = self.length,
        scale_y = math.sqrt(self.glow),
    })
    stage.draw("effects/glow", at, { scale = self.glow })
    self.glow = self.glow - 0.05
    if self.glow <= 0 then
        Actor.Destroy(self.actor)
    end
end
