-- Flies in an arc to its goal, and bursts there.
local sound = require("sound")
local stage = require("stage")

Shell = {
    flight_frames = 36,
    blast_radius = 0.65,
    age = 0,
}

function Shell:OnUpdate()
    self.age = self.age + 1
    local start, progress = stage.position(self.actor), self.age / self.flight_frames
    local at = start + (self.goal - start) * progress - Vector2(0, 0.7 * math.sin(progress * math.pi))
    stage.draw("effects/shell", at, {})

    local smoke = self.actor:GetComponent("ParticleSystem")
    smoke.x, smoke.y = at.x, at.y
    if self.age == self.flight_frames then
        self:Burst()
    end
end

function Shell:Burst()
    for _, actor in ipairs(Actor.FindAll("enemy")) do
        if Vector2.Distance(stage.position(actor), self.goal) < self.blast_radius then
            actor:GetComponent("Enemy"):Hurt(self.damage)
        end
    end
    stage.spawn("effects/Blast", self.goal)
    sound.play("blast")
    Actor.Destroy(self.actor)
end
