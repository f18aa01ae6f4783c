-- Brings the waves ashore. The first waits for the player; the rest come after a pause, or sooner if called.
local sound = require("sound")
local stage = require("stage")
local waves = require("waves")

Tide = {
    roads = {}, -- lists of { x, y }, from the scene
    pause = 12 * 60,
    early_bonus = 30,
    wave = 0,
    landed = 0,
}

function Tide:OnStart()
    self.landings = {}
    self.countdown = self.pause
end

function Tide:IsCalm()
    return #self.landings == 0 and not Actor.Find("enemy")
end

-- What calling the next wave now would earn.
function Tide:GetBonus()
    return self.wave > 0 and self.early_bonus * self.countdown // self.pause or 0
end

function Tide:CallWave()
    Event.Publish("gold_earned", self:GetBonus())
    self.wave, self.countdown = self.wave + 1, self.pause
    local wave = waves[self.wave]
    table.insert(self.landings, coroutine.wrap(function() return self:Land(wave) end))
    sound.play("horn")
end

-- Runs as a coroutine, in which each yield waits one frame.
function Tide:Land(wave)
    for _, group in ipairs(wave) do
        local count, template, gap = table.unpack(group)
        for _ = 1, count do
            self:Spawn(template, wave.toughness)
            for _ = 1, gap do
                coroutine.yield()
            end
        end
    end
    return "done"
end

function Tide:Spawn(template, toughness)
    self.landed = self.landed + 1
    local road = self.roads[self.landed % #self.roads + 1]
    local enemy = stage.spawn("enemies/" .. template, Vector2(table.unpack(road[1]))):GetComponent("Enemy")
    enemy.road = road
    enemy.lane = Vector2(math.sin(self.landed * 2.4), math.cos(self.landed * 2.4)) * 0.14
    enemy.health = enemy.health * toughness
end

function Tide:OnUpdate()
    for i = #self.landings, 1, -1 do
        if self.landings[i]() == "done" then
            table.remove(self.landings, i)
        end
    end
    if self.wave > 0 and self.wave < #waves and self:IsCalm() then
        self.countdown = self.countdown - 1
        if self.countdown == 0 then
            self:CallWave()
        end
    end
end
