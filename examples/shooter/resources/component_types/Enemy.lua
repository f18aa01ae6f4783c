local field = require("field")

Enemy = {
    blast = "Blast",
    drop = "", -- a template, of which it leaves `drops`, flying apart at the speed `scatter`
    drops = 0,
    scatter = 0,
}

-- More players meet tougher enemies.
function Enemy:OnStart()
    if Net.IsServer() then
        local health = self.actor:GetComponent("Health")
        health.max = math.floor(health.max * (0.4 + 0.6 * math.max(#Net.GetPlayers(), 1)))
        health.hp = health.max
    end
end

function Enemy:OnUpdate()
    local at = self.actor.transform
    if Net.IsServer() and (math.abs(at.x) > field.right + 30 or math.abs(at.y) > field.bottom + 30) then
        Actor.Destroy(self.actor)
    end
end

function Enemy:OnDamage()
    local sprite = self.actor:GetComponent("Sprite")
    sprite.shader = "flash"
    Time.After(0.05, function()
        sprite.shader = ""
    end)
end

function Enemy:OnDeath()
    local position = self.actor.transform:GetWorldPosition()
    field.spawn(self.blast, position)
    if Net.IsServer() then
        for i = 1, self.drops do
            local velocity = field.spawn(self.drop, position):GetComponent("Velocity")
            velocity.linear = velocity.linear + Vector3(self.scatter, 0, 0):Rotated(360 * i / self.drops)
        end
    end
end
