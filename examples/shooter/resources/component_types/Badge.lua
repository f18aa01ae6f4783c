-- The score and the hull of whoever flies in one slot.
Badge = { slot = 1 }

function Badge:FindShip()
    for _, actor in ipairs(Actor.FindAll("Ship")) do
        local ship = actor:GetComponent("Ship")
        if ship.slot == self.slot then
            return ship
        end
    end
end

function Badge:OnLateUpdate()
    local ship = self:FindShip()
    self.actor:GetComponent("Opacity").alpha = ship and 1 or 0
    if ship then
        local name = ship:IsMine() and "You" or "P" .. self.slot
        local score, health = ship.actor:GetComponent("Stats").score, ship.actor:GetComponent("Health")
        self.actor:Find("score"):GetComponent("Label").text = ("%-3s %06d"):format(name, score)
        self.actor:Find("hull"):GetComponent("Progressbar").value = health.hp / health.max
    end
end
