-- Scripts run on the server and on every client. Offline, the game is its own server.
Hero = {
    speed = 3,
    coins = 0,
    replicated = { "coins" }, -- the server sends these fields to the clients
}

local COLORS = { "#6ec8ff", "#ff8a70", "#8ee868", "#d99cff", "#fff0d6", "#ff8cc0" }

-- The Shape and the transform are sent too, so the server alone sets them.
function Hero:OnStart()
    if Net.IsServer() then
        local place = (Net.GetSlot(self.actor:GetOwner()) - 1) % #COLORS
        self.actor:GetComponent("Shape").color = COLORS[place + 1]
        self.actor.transform:Teleport(Vector2(-0.7 * place, 0))
    end
end

-- This runs on the server, and ahead of it on the owner's client, so moving feels instant. Read only `input`
-- here, and list in `replicated` whatever it carries from tick to tick.
function Hero:OnInput(input)
    local transform, step = self.actor.transform, self.speed * Time.GetDelta()
    transform.x = math.max(-4.5, math.min(transform.x + input.move_x * step, 4.5))
    transform.y = math.max(-2.4, math.min(transform.y + input.move_y * step, 2.4))
end

-- The server decides...
function Hero:OnTriggerEnter(contact)
    if Net.IsServer() and contact.other:GetName() == "coin" then
        self.coins = self.coins + 1
        contact.other.transform:Teleport(Vector2(math.random(-4, 4), math.random(-2, 2)))
    end
end

-- ...and everyone shows the outcome.
function Hero:OnUpdate()
    self.actor:Find("score"):GetComponent("Label").text = self.coins
end
