-- Fades each scene in, and out again on the way to the next.
Curtain = { seconds = 0.35 }

function Curtain:OnStart()
    self.opacity = self.actor:GetComponent("Opacity")
    self.opacity.alpha = 1 -- it is clear in its template, so that the editor shows what lies under it
    Tween.To(self.opacity, { alpha = 0 }, self.seconds)
end

function Curtain:GoTo(scene)
    UI.SetBlocked(true)
    Coroutine.Start(self, function()
        Wait.For(Tween.To(self.opacity, { alpha = 1 }, self.seconds))
        Time.SetPaused(false)
        Scene.Load(scene)
    end)
end
