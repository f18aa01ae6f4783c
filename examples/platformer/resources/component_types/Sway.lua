-- Swings about the place where the map put it. A static Collider carries what stands on it.
Sway = { reach_x = 0, reach_y = 0, period = 4, time = 0 }

function Sway:OnStart()
    self.center = self.actor.transform.position
end

function Sway:OnUpdate()
    self.time = self.time + Time.GetDelta()
    local swing = math.sin(self.time / self.period * 2 * math.pi)
    self.actor.transform.position = self.center + Vector3(self.reach_x, self.reach_y, 0) * swing
end
