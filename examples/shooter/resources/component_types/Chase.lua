-- Steers for the height of the nearest ship.
local field = require("field")

Chase = { speed = 40 }

function Chase:OnUpdate()
    local ship = Net.IsServer() and field.nearest_ship(self.actor)
    if ship then
        local gap = ship.transform.y - self.actor.transform.y
        self.actor:GetComponent("Velocity").y = math.max(-self.speed, math.min(2 * gap, self.speed))
    end
end
