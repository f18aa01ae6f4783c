-- Space reverses the Orbit, which is a struct of system/orbit.c.
Comet = {}

function Comet:OnUpdate()
    if Input.GetKeyDown("space") then
        local orbit = self.actor:GetComponent("Orbit")
        orbit.speed = -orbit.speed
    end
end

function Comet:OnLateUpdate()
    local at = self.actor.transform
    Image.DrawEx("", at.x, at.y, 45, 4, 4, 0.5, 0.5, 40, 90, 200, 255, 0)
end
