-- A place where one tower can stand.
local sound = require("sound")
local stage = require("stage")

Plot = {}

function Plot:OnUpdate()
    stage.draw("plot", self.actor.transform, { order = stage.GROUND })
end

function Plot:Build(kind)
    local actor = stage.spawn("Tower", self.actor.transform)
    actor:GetComponent("Rigidbody").trigger_radius = kind.range
    self.tower = actor:GetComponent("Tower")
    self.tower.kind = kind
    self:RaiseDust("build")
end

function Plot:Upgrade()
    self.tower.level = self.tower.level + 1
    self:RaiseDust("build")
end

function Plot:Clear()
    Actor.Destroy(self.tower.actor)
    self.tower = nil
    self:RaiseDust("sell")
end

function Plot:RaiseDust(clip)
    stage.spawn("effects/Dust", self.actor.transform)
    sound.play(clip)
end
