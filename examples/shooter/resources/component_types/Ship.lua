-- Controllable flies it and its Weapons fire, on its player's client as well as on the server.
local field = require("field")

Ship = {
    slot = 1,
    power = 1,
    charge = 0, -- ticks
    replicated = { "slot", "power", "charge" },
}

local FULL_CHARGE = 50
local MOST_POWER = 4

function Ship:OnStart()
    for _, key in ipairs({ "Health", "Controllable", "gun", "upper", "lower", "cannon" }) do
        self[key:lower()] = self.actor:GetComponentByKey(key)
    end
    self.actor:GetComponent("Sprite").sorting_order = self:IsMine() and 4 or 3
    if Net.IsServer() then
        self.slot = Net.GetSlot(self.actor:GetOwner())
        self:Launch()
    end
end

-- This is predicted, so it reads only the input and what is replicated.
function Ship:OnInput(input)
    local is_flying = not self.health.dead
    local is_firing = is_flying and input.fire and not input.charge
    self.gun.firing = is_firing
    self.upper.firing = is_firing and self.power > 1
    self.lower.firing = is_firing and self.power > 1
    self.gun.fire_rate = self.power > 2 and 10 or 7
    self.upper.fire_rate = self.power > 3 and 7 or 3.5
    self.lower.fire_rate = self.upper.fire_rate

    self.cannon.firing = self.charge == FULL_CHARGE and not input.charge
    if not Time.IsPaused() then
        self.charge = is_flying and input.charge and math.min(self.charge + 1, FULL_CHARGE) or 0
    end
end

-- How it looks is each peer's own affair.
function Ship:OnLateUpdate()
    local climb = self.controllable.direction.y
    local bank = climb < -0.3 and 0 or climb > 0.3 and 2 or 1
    self.actor:GetComponent("Sprite").frame = 3 * (self.slot - 1) + bank
    local is_blinking = self.health.invulnerable_for % 0.2 > 0.1
    self.actor:GetComponent("Opacity").alpha = self.health.dead and 0 or is_blinking and 0.4 or 1
    self.actor:Find("orb").transform:ScaleTo(self.charge / FULL_CHARGE)

    local is_charged = self.charge == FULL_CHARGE
    if is_charged and not self.was_charged and self:IsMine() then
        Audio.PlayOnce("charged")
    end
    self.was_charged = is_charged
end

function Ship:IsMine()
    return self.actor:GetOwner() == Net.GetPlayer()
end

function Ship:Launch()
    local lanes = { 0, -35, 35, -70, 70 }
    self.actor.transform:Teleport(Vector2(-180, lanes[self.slot]))
    self.health.hp = self.health.max
    self.health.invulnerable_for = 3
end

function Ship:AddPower(amount)
    self.power = math.max(1, math.min(self.power + amount, MOST_POWER))
end

-- The signals of the arcade kit come on every peer.

function Ship:OnDamage()
    if self:IsMine() then
        Audio.PlayOnce("hurt")
        Camera.GetPrimary():Shake(3, 0.3)
    end
end

function Ship:OnDeath()
    field.spawn("Boom", self.actor.transform.position)
    if Net.IsServer() then
        self:AddPower(-1)
        Coroutine.Start(self, self.Return)
    end
end

-- The actor stays while it waits for a spare ship, and with it the score.
function Ship:Return()
    local match = Actor.Find("Match"):GetComponent("Match")
    Wait.Seconds(2)
    Wait.Until(function()
        return match.spares > 0
    end)
    match.spares = match.spares - 1
    self:Launch()
end
