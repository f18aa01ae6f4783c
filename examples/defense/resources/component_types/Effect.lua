-- Fires each ParticleSystem of its actor once, and removes the actor when the last particle is gone.
Effect = {
    frames_left = 0,
}

function Effect:OnStart()
    for _, particles in ipairs(self.actor:GetComponents("ParticleSystem")) do
        particles.x, particles.y = self.actor.transform.x, self.actor.transform.y
        particles:Burst()
        self.frames_left = math.max(self.frames_left, particles.duration_frames)
    end
end

function Effect:OnUpdate()
    self.frames_left = self.frames_left - 1
    if self.frames_left < 0 then
        Actor.Destroy(self.actor)
    end
end
