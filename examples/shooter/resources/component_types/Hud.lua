-- Shows how the match stands, and plays its music.
Hud = {}

local FANFARES = { boss = "alarm", victory = "victory", defeat = "defeat" }

local function describe_link()
    if Net.GetRole() == "client" then
        return ("%.0f ms"):format(1000 * Net.GetRoundTrip())
    end
    return Net.GetPort() and "Hosting on port " .. Net.GetPort() or ""
end

function Hud:Write(name, text)
    self.actor:Find(name):GetComponent("Label").text = text
end

function Hud:OnLateUpdate()
    local match, boss, bar = self.match, Actor.Find("Boss"), self.actor:Find("boss")
    self:Write("headline", match.headline)
    self:Write("advice", match.advice)
    self:Write("spares", "Spare ships " .. match.spares)
    self:Write("link", describe_link())
    bar:SetEnabled(boss ~= nil)
    bar:GetComponent("Progressbar").value = boss and boss:GetComponent("Boss").strength or 0

    if match.phase ~= self.phase then
        self.phase = match.phase
        self:ChangeMusic()
    end
    if match:IsOver() and Input.GetActionDown("fire") then
        Net.Send("again")
    end
end

function Hud:ChangeMusic()
    local music = Actor.Find("Space"):GetComponent("AudioSource")
    if FANFARES[self.phase] then
        Audio.PlayOnce(FANFARES[self.phase])
    end
    if self.phase == "boss" then
        music.clip = "battle"
    elseif self.match:IsOver() then
        music:FadeOut(0.5)
    end
end
