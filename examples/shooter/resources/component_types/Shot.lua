local field = require("field")

Shot = {}

function Shot:OnHit(_, other)
    if other and other:GetName() ~= "Walls" then
        field.spawn("Spark", self.actor.transform:ToWorld(Vector2(6, 0)))
    end
end
