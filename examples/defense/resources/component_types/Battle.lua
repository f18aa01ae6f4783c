-- The rules: gold, lives, and how the night ends.
local logbook = require("logbook")
local waves = require("waves")

Battle = {
    gold = 240,
    lives = 20,
    shake = 0,
}

function Battle:OnStart()
    self.tide = self.actor:GetComponent("Tide")
    Event.Subscribe("gold_earned", self, self.OnGoldEarned)
    Event.Subscribe("lighthouse_hit", self, self.OnLighthouseHit)
end

function Battle:OnDestroy()
    Event.Unsubscribe("gold_earned", self, self.OnGoldEarned)
    Event.Unsubscribe("lighthouse_hit", self, self.OnLighthouseHit)
    Camera.SetPosition(0, 0)
end

function Battle:OnGoldEarned(gold)
    self.gold = self.gold + gold
end

function Battle:OnLighthouseHit(damage)
    self.lives = math.max(self.lives - damage, 0)
    self.shake = 0.06
end

function Battle:OnLateUpdate()
    self.shake = math.max(self.shake - 0.003, 0)
    Camera.SetPosition(self.shake * math.sin(Application.GetFrame() * 2), 0)

    if self.lives == 0 then
        self:Finish("game_over", ("The light went out in wave %d of %d."):format(self.tide.wave, #waves))
    elseif self.tide.wave == #waves and self.tide:IsCalm() then
        self:Finish("victory", ("The light burned until dawn. Lives left: %d."):format(self.lives))
    end
end

function Battle:Finish(scene, report)
    Debug.Log(report)
    logbook.report = report
    Scene.Load(scene)
end
