-- Fills its actor's InstancedMesh with plants or rocks, wherever the ground suits them.
local clearings = require("clearings")

Scatter = {
    count = 50,
    seed = 1, -- so that the island is the same in every game
    lowest = 0,
    highest = 100,
    cliffs = false, -- it wants steep ground, not level ground
    smallest = 0.8,
    largest = 1.25,
    room = 1, -- metres to keep from the clearings
    spacing = 0, -- and from each other
    trunk = 0, -- the width of a collider for each, or 0 for none
    trunk_height = 2,
}

local REACH = 46
local LEVEL_ENOUGH = 0.88 -- the y of the ground's normal

local function between(low, high)
    return low + (high - low) * math.random()
end

function Scatter:OnStart()
    self.terrain = Actor.Find("island"):GetComponent("Terrain")
    self.mesh = self.actor:GetComponent("InstancedMesh")
    math.randomseed(self.seed)
    local planted = {}
    for _ = 1, self.count * 30 do
        local x, z = between(-REACH, REACH), between(-REACH, REACH)
        local place = Vector3(x, self.terrain:GetHeight(x, z), z)
        if self:Suits(place, planted) then
            planted[#planted + 1] = place
            self:Plant(place)
            if #planted == self.count then
                return
            end
        end
    end
end

function Scatter:Suits(place, planted)
    if place.y < self.lowest or place.y > self.highest
        or (self.terrain:GetNormal(place.x, place.z).y < LEVEL_ENOUGH) ~= self.cliffs
        or clearings.Distance(place.x, place.z) < self.room then
        return false
    end
    for i = 1, self.spacing > 0 and #planted or 0 do
        if place:Distance(planted[i]) < self.spacing then
            return false
        end
    end
    return true
end

function Scatter:Plant(place)
    local size, shade = between(self.smallest, self.largest), math.random(215, 255)
    local rotation = Vector3(0, between(0, 360), 0)
    self.mesh:AddInstance(place, rotation, Vector3(size, size, size), { shade, shade, shade })
    if self.trunk > 0 then
        local collider = self.actor:AddComponent("Collider3D")
        collider.shape, collider.offset, collider.layer = "cylinder", place, 1
        collider.size = Vector3(self.trunk, self.trunk_height * 2, self.trunk) * size
    end
end
