-- The rules of the whole level, and the HUD.
Game = { coins = 0, over = false }

function Game:OnStart()
    self.fox = Actor.Find("Fox")
    self.all_coins = #Actor.FindAll("Coin")
    self.started = Time.GetElapsed()
    Camera.GetPrimary().target = self.fox
end

function Game:OnUpdate()
    if self.can_restart and Input.GetActionDown("jump") then
        Scene.Load(Scene.GetCurrent())
    elseif not self.over and Input.GetActionDown("pause") then
        Time.SetPaused(not Time.IsPaused())
        self:Announce(Time.IsPaused() and "Paused")
    end
end

function Game:OnLateUpdate()
    local hp = self.fox:GetComponent("Health").hp
    for i, heart in ipairs(self.hearts:GetChildren()) do
        heart:GetComponent("Sprite").frame = i <= hp and 0 or 1
    end
    self.score:GetComponent("Label").text = self.coins .. " / " .. self.all_coins
end

function Game:Announce(text)
    self.banner:SetEnabled(text)
    self.banner:GetComponent("Label").text = text
end

function Game:End(headline)
    self.over = true
    Time.SetPaused(false) -- a pause may have been asked for in this very frame
    self.actor:GetComponent("AudioSource"):FadeOut(0.5)
    self:Announce(headline)
    Time.After(1, function()
        self.can_restart = true
        self:Announce(headline .. "\nJump to play again")
    end)
end

function Game:Win()
    Audio.PlayOnce("win")
    self:End(("Home in %.1f s, with %d of %d coins!"):format(Time.GetElapsed() - self.started, self.coins,
        self.all_coins))
end
