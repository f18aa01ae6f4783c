-- Flies up and down.
Weave = { height = 35, period = 2.4, age = 0 }

function Weave:OnUpdate()
    if Net.IsServer() then
        local pace = 2 * math.pi / self.period
        self.age = self.age + Time.GetDelta()
        self.actor:GetComponent("Velocity").y = self.height * pace * math.cos(pace * self.age)
    end
end
