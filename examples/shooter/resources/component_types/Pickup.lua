-- Its Damage heals the ship that takes it, and uses it up. Power is for the whole wing.
Pickup = { power = 0 }

function Pickup:OnHit()
    Audio.PlayOnce("pickup")
    if Net.IsServer() then
        for _, ship in ipairs(Actor.FindAll("Ship")) do
            ship:GetComponent("Ship"):AddPower(self.power)
        end
    end
end
