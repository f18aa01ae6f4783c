Coin = {}

function Coin:OnTriggerEnter()
    local game = Actor.Find("Game"):GetComponent("Game")
    game.coins = game.coins + 1
    Audio.PlayOnce("coin")

    local sparkle = Actor.Instantiate("Sparkle")
    local particles = sparkle:GetComponent("ParticleSystem")
    particles.x, particles.y = self.actor.transform.x, self.actor.transform.y
    particles:Burst()
    Time.After(0.5, function() Actor.Destroy(sparkle) end)
    Actor.Destroy(self.actor)
end
