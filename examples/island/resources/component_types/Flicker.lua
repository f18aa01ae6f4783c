-- Makes its actor's Light waver like a flame.
Flicker = {}

function Flicker:OnStart()
    self.light = self.actor:GetComponent("Light")
    self.steady = self.light.intensity
end

function Flicker:OnUpdate()
    local time = Time.GetElapsed()
    self.light.intensity = self.steady * (1 + 0.12 * math.sin(time * 11) + 0.08 * math.sin(time * 23.7))
end
