-- An explosion or a spark. Each peer makes its own.
Effect = { sound = "", shake = 0 }

function Effect:OnStart()
    Audio.PlayOnce(self.sound, 1, 0.85 + 0.3 * math.random())
    Camera.GetPrimary():Shake(self.shake, 0.5)
end

function Effect:OnAnimationEnd()
    Actor.Destroy(self.actor)
end
