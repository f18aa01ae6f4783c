-- Chases its target, and hurts the first enemy that it touches.
local stage = require("stage")

Harpoon = {
    speed = 7,
    frames_left = 30,
}

function Harpoon:OnUpdate()
    local body = self.actor:GetComponent("Rigidbody")
    if self.target:IsAlive() then
        local heading = stage.position(self.target) - body:GetPosition()
        heading:Normalize()
        body:SetVelocity(heading * self.speed)
    end
    stage.draw("effects/harpoon", body:GetPosition(), { rotation = stage.angle(body:GetVelocity()) })

    self.frames_left = self.frames_left - 1
    if self.frames_left == 0 or body:GetVelocity():Length() == 0 then
        Actor.Destroy(self.actor)
    end
end

function Harpoon:OnTriggerEnter(contact)
    local enemy = contact.other:GetComponent("Enemy")
    if enemy then
        enemy:Hurt(self.damage)
        stage.spawn("effects/Sparks", self.actor.transform)
        Actor.Destroy(self.actor)
    end
end
