-- A creature that walks its road to the lighthouse. Tide gives it the road, and a lane beside the middle.
local sound = require("sound")
local stage = require("stage")

Enemy = {
    image = "",
    health = 30,
    armor = 0, -- taken off each hit
    speed = 0.8, -- metres a second
    bounty = 6,
    damage = 1,
    height = 0.25, -- of its health bar
    corner = 2, -- the point of the road that it is making for
    wounds = 0,
    walked = 0,
    chilled_frames = 0,
    hurt_frames = 0,
}

local CHILLED, HURT = { 170, 240, 255 }, { 255, 150, 150 }
local BAR_BACK, BAR_FILL = { 34, 28, 58 }, { 140, 235, 110 }

-- The image "" is a white square of 8 pixels.
local function draw_bar(left, width, height, color)
    stage.draw("", left, { pivot_x = 0, scale_x = width / 8, scale_y = height / 8, color = color })
end

function Enemy:OnStart()
    self.body = self.actor:GetComponent("Rigidbody")
end

function Enemy:Chill(pace)
    self.pace = self.chilled_frames > 0 and math.min(self.pace, pace) or pace
    self.chilled_frames = 75
end

function Enemy:Hurt(damage, pierces)
    if not self.actor:IsAlive() then
        return
    end
    self.wounds = self.wounds + (pierces and damage or math.max(damage - self.armor, 1))
    self.hurt_frames = 4
    if self.wounds >= self.health then
        Event.Publish("gold_earned", self.bounty)
        stage.spawn("effects/Splash", stage.position(self.actor))
        sound.play("splat")
        Actor.Destroy(self.actor)
    end
end

function Enemy:OnUpdate()
    self.chilled_frames, self.hurt_frames = self.chilled_frames - 1, self.hurt_frames - 1
    local speed = self.speed * (self.chilled_frames > 0 and self.pace or 1)
    local heading = Vector2(table.unpack(self.road[self.corner])) + self.lane - self.body:GetPosition()
    if heading:Normalize() < 0.25 then
        self.corner = math.min(self.corner + 1, #self.road)
    end
    -- Easing toward the new heading rounds the corners.
    self.body:SetVelocity(self.body:GetVelocity() * 0.9 + heading * speed * 0.1)
    self.walked = self.walked + speed / 60
end

function Enemy:OnLateUpdate()
    local at = stage.position(self.actor)
    local step = math.floor(self.walked * 12) % 4 + 1
    local order = stage.depth(at + Vector2(0, self.height / 2)) -- by its feet
    stage.draw(self.image .. "_" .. step, at, { color = self.hurt_frames > 0 and HURT or nil, order = order })
    if self.chilled_frames > 0 then
        stage.draw("effects/glow", at, { scale = 0.75, color = CHILLED, alpha = 130, order = order })
    end
    if self.wounds > 0 then
        local left = at - Vector2(0.16, self.height)
        draw_bar(left - Vector2(0.01, 0), 34, 6, BAR_BACK)
        draw_bar(left, 32 * (1 - self.wounds / self.health), 4, BAR_FILL)
    end
end
