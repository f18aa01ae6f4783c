local field = require("field")

Shot = { sound = "shot" }

-- Those of other players are fainter, so that one's own stand out.
function Shot:OnStart()
    local ship = self.actor:GetComponent("Damage").owner
    local is_mine = ship and ship:GetOwner() == Net.GetPlayer()
    self.actor:GetComponent("Sprite").color = is_mine and "#ffffff" or "#c0d8ffa0"
    Audio.PlayOnce(self.sound, is_mine and 1 or 0.2)
end

function Shot:OnHit(_, other)
    if other and other:GetName() ~= "Walls" then
        field.spawn("Spark", self.actor.transform:ToWorld(Vector2(6, 0)))
    end
end
