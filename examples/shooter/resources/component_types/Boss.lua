-- Its core opens when the last turret is gone.
local field = require("field")

Boss = {
    stage = "shut", -- then "open" and "wrecked"
    strength = 1, -- the share of its parts' points that is left
    replicated = { "stage", "strength" },
}

function Boss:OnStart()
    self.core = self.actor:Find("Core")
    if Net.IsServer() then
        Coroutine.Start(self, self.Fight)
    end
end

function Boss:Fight()
    Wait.For(Tween.To(self.actor, { x = 160 }, 4, "out_quad"))
    Wait.Until(function()
        return not self.actor:Find("Turret")
    end)
    self.stage = "open"
    field.spawn("Repair", self.core.transform:GetWorldPosition())
    self.core:GetComponent("Health").enabled = true
    local weapon = self.core:GetComponent("Weapon")
    weapon.firing = true
    while self.core:IsAlive() do
        weapon.angle = 180 + 55 * math.sin(2.3 * Time.GetElapsed())
        Wait.Ticks(1)
    end
    self.stage = "wrecked"
    for _, bolt in ipairs(Actor.FindAll("Bolt")) do
        Actor.Destroy(bolt)
    end
    Wait.For(Tween.By(self.actor, { x = -40, y = 260, rotation = -30 }, 3.5, "in_quad"))
    Actor.Destroy(self.actor)
end

function Boss:OnUpdate()
    if Net.IsServer() then
        self:Measure()
    end
    if self.stage == "open" and self.core then
        self.core:GetComponent("SpriteAnimation"):Play("open")
    elseif self.stage == "wrecked" and math.random() < 12 * Time.GetDelta() then
        local spot = self.actor.transform:ToWorld(Vector2(math.random(-55, 55), math.random(-60, 60)))
        field.spawn(math.random(4) == 1 and "Boom" or "Blast", spot)
    end
end

function Boss:Measure()
    local points = 0
    for _, part in ipairs(self.actor:GetChildren()) do
        points = points + part:GetComponent("Health").hp
    end
    self.most_points = math.max(self.most_points or 1, points)
    self.strength = points / self.most_points
end
