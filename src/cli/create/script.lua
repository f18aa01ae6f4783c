-- A component. Give it to an actor in a scene with "components": {"NAME": {"speed": 45}}.
---@class NAME: Script
local NAME = {
    speed = 90, -- degrees a second
}

-- Once, before the first update.
function NAME:OnStart()
    self.transform = self.actor.transform
end

-- In each tick, of which there are 60 a second.
function NAME:OnUpdate()
    self.transform.rotation = self.transform.rotation + self.speed * Time.GetDelta()
end

return NAME
