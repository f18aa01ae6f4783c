-- The rules. They run on the server, and the replicated fields tell everyone how things stand.
local field = require("field")
local waves = require("waves")

Match = {
    phase = "waiting", -- then "waves" and "boss", and "victory" or "defeat"
    spares = 2, -- ships, which all players share
    headline = "",
    advice = "",
    replicated = { "phase", "spares", "headline", "advice" },
}

-- Agones replaces a server that quits, so there one match is all that a server runs.
local function start_afresh()
    if os.getenv("AGONES_SDK_HTTP_PORT") then
        Application.Quit()
    end
    Scene.Load("match")
end

function Match:OnStart()
    if Net.IsServer() then
        Coroutine.Start(self, self.Run)
    end
end

function Match:OnUpdate()
    if not Net.IsServer() or self.phase == "waiting" then
        return
    elseif #Net.GetPlayers() == 0 then
        start_afresh()
    elseif not self:IsOver() and self.spares == 0 and not field.nearest_ship(self.actor) then
        Coroutine.Stop(self)
        Coroutine.Start(self, self.End, "defeat")
    end
end

function Match:IsOver()
    return self.phase == "victory" or self.phase == "defeat"
end

function Match:Run()
    Wait.Until(function()
        return #Net.GetPlayers() > 0
    end)
    self.phase = "waves"
    for _, wave in ipairs(waves) do
        self:Announce(wave.title, wave.advice)
        for _, squad in ipairs(wave) do
            self:Send(squad)
        end
        self.spares = self.spares + 1
    end
    self.phase = "boss"
    self:Announce("Warning", "Break its turrets, and then its eye.")
    local boss = field.spawn("enemies/Boss", Vector2(field.right + 80, 0))
    Wait.Until(function()
        return not boss:IsAlive()
    end)
    self:End("victory")
end

function Match:Announce(headline, advice)
    self.headline, self.advice = headline, advice
    Wait.Seconds(3)
    self.headline, self.advice = "", ""
end

function Match:Send(squad)
    for i = 0, (squad.count or 1) - 1 do
        local y = squad.y and squad.y + i * (squad.step or 0) or math.random(-100, 100)
        field.spawn("enemies/" .. squad[1], Vector2(field.right + 20, y))
        Wait.Seconds(squad.gap or 0)
    end
    Wait.Seconds(squad.rest or 0)
end

function Match:End(phase)
    self.phase, self.headline, self.advice = phase, phase, ""
    Wait.Seconds(3)
    self.advice = "Fire to fly again"
    Net.On("again", start_afresh)
    Wait.Seconds(30)
    start_afresh()
end
