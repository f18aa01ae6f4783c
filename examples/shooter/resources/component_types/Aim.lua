-- Turns to the nearest ship, and fires once it is well in sight.
local field = require("field")

Aim = {}

function Aim:OnUpdate()
    if Net.IsServer() then
        local transform, ship = self.actor.transform, field.nearest_ship(self.actor)
        local is_in_sight = transform:GetWorldPosition().x < field.right - 30
        self.actor:GetComponent("Weapon").firing = ship ~= nil and is_in_sight
        if ship then
            transform:LookAt2D(ship.transform.position)
        end
    end
end
