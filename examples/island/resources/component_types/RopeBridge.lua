-- Hangs planks from its actor along +X, each hinged to the one before, with a rope to hold on either side.
RopeBridge = {
    span = 10,
    count = 16,
    sag = 0.6,
    width = 1.7,
    rail = 0.95, -- how high the ropes are
}

-- The hinges lie on a parabola, from 0 at one end to `count` at the other.
function RopeBridge:Hinge(index)
    local share = index / self.count
    return self.actor.transform:ToWorld(Vector3(self.span * share, -4 * self.sag * share * (1 - share), 0))
end

-- A joint without an `other` holds on to the world.
local function hinge(plank, point, other)
    local joint = plank:AddComponent("Joint3D")
    joint.kind, joint.axis, joint.other = "hinge", Vector3(0, 0, 1), other
    joint.anchor = plank.transform:ToLocal(point)
end

function RopeBridge:OnStart()
    self.ropes = self.actor:GetComponent("InstancedMesh")
    self.planks = {}
    for i = 1, self.count do
        local from, to = self:Hinge(i - 1), self:Hinge(i)
        local plank = Actor.Instantiate("Plank")
        plank.transform.position = from:Lerp(to, 0.5)
        plank.transform.rotation = Vector2(to.x - from.x, to.y - from.y):ToRotation()
        hinge(plank, from, self.planks[i - 1])
        self.planks[i] = plank
    end
    hinge(self.planks[self.count], self:Hinge(self.count), nil)
end

-- Each piece of rope is an instance of a cylinder, which stands along Y until it is tipped forward.
function RopeBridge:Tie(from, to)
    local rotation = (to - from):ToRotation() - Vector3(90, 0, 0)
    self.ropes:AddInstance(from:Lerp(to, 0.5), rotation, Vector3(0.06, from:Distance(to), 0.06))
end

function RopeBridge:OnLateUpdate()
    local up = Vector3(0, self.rail, 0)
    self.ropes:Clear()
    for _, side in ipairs({ Vector3(0, 0, -self.width / 2), Vector3(0, 0, self.width / 2) }) do
        local last = side
        for _, plank in ipairs(self.planks) do
            local edge = self.actor.transform:ToLocal(plank.transform:ToWorld(side))
            self:Tie(last + up, edge + up)
            self:Tie(edge, edge + up)
            last = edge
        end
        self:Tie(last + up, side + Vector3(self.span, self.rail, 0))
    end
end
