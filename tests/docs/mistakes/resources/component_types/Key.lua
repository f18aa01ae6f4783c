-- It has the name of one of the engine's types, and returns its table.
---@class Key: Script
local Key = { teeth = 3 }

function Key:OnStart()
    self.actor:SetName() -- wrong: missing-parameter
    return Input.GetKey("space")
end

return Key
