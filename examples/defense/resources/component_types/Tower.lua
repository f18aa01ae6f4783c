-- Shoots at whichever enemy in its trigger has come furthest. Plot gives it its kind, from towers.lua.
local sound = require("sound")
local stage = require("stage")

Tower = {
    level = 1,
    cooldown = 0,
    aim = 180,
}

local TOP = Vector2(0, -0.36)

function Tower:OnStart()
    self.in_range = {}
end

-- Anything but an enemy has no such component, and so is left out.
function Tower:OnTriggerEnter(contact)
    self.in_range[contact.other] = contact.other:GetComponent("Enemy")
end

function Tower:OnTriggerExit(contact)
    self.in_range[contact.other] = nil
end

function Tower:FindTarget()
    local target
    for actor, enemy in pairs(self.in_range) do
        if actor:IsAlive() and (not target or enemy.walked > target.walked) then
            target = enemy
        end
    end
    return target
end

function Tower:GetRefund()
    local spent = 0
    for level = 1, self.level do
        spent = spent + self.kind[level].cost
    end
    return spent * 7 // 10
end

function Tower:OnUpdate()
    self.cooldown = self.cooldown - 1
    local target = self:FindTarget()
    if not target then
        return
    end
    local muzzle = stage.position(self.actor) + TOP
    self.aim = stage.angle(stage.position(target.actor) - muzzle)
    if self.cooldown <= 0 then
        local level = self.kind[self.level]
        self.cooldown = level.reload
        self.kind.fire(muzzle, level, target, self.in_range)
        sound.play(self.kind.name)
    end
end

function Tower:OnLateUpdate()
    local at, image = stage.position(self.actor), "towers/" .. self.kind.name
    stage.draw(image .. "_" .. self.level, at - Vector2(0, 0.04), { order = stage.depth(at) })
    if self.kind.swivels then
        stage.draw(image .. "_head", at + TOP, { rotation = self.aim, order = stage.depth(at) })
    end
end
