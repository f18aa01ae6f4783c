-- Walks to and fro, and turns where the level ground ends.
Patrol = { reach = 3 }

local TILES = 1 << 0

function Patrol:OnStart()
    self.post = self.actor.transform.x
end

function Patrol:OnUpdate()
    local transform, velocity = self.actor.transform, self.actor:GetComponent("Velocity")
    local way = velocity.x < 0 and -1 or 1
    local ground = Physics.Raycast(Vector2(transform.x + way * 0.6, transform.y), Vector2(0, 1), 0.5, TILES)
    if not ground or (transform.x - self.post) * way > self.reach then
        velocity.x = -velocity.x
    end
    self.actor:GetComponent("Sprite").flip_x = velocity.x < 0
end
