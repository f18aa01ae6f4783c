-- What the fox can jump on.
Enemy = {}

function Enemy:OnDeath()
    for _, name in ipairs({ "Collider", "Velocity", "Sway" }) do
        for _, component in ipairs(self.actor:GetComponents(name)) do
            component.enabled = false
        end
    end
    self.actor:GetComponent("SpriteAnimation"):Play("beaten")
    Audio.PlayOnce("stomp")
end

function Enemy:OnAnimationEnd()
    Actor.Destroy(self.actor)
end
