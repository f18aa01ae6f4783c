-- Gives the shapes of the drawing what a label cannot say: their materials, and how they move.
Level = {}

-- By group. Of a shape's groups, the last that is listed here counts. A shape's UVs are metres.
local MATERIALS = {
    { "stone", texture = "stone", normal_map = "stone_normal", tiling = Vector2(0.35, 0.35) },
    { "cobbles", texture = "cobbles", normal_map = "cobbles_normal", tiling = Vector2(0.35, 0.35) },
    { "grass", texture = "grass", tiling = Vector2(0.2, 0.2) },
    { "wood", texture = "wood", tiling = Vector2(0.6, 0.6) },
    { "roof", texture = "roof", tiling = Vector2(0.35, 0.35) },
    { "water", normal_map = "water_normal", tiling = Vector2(0.12, 0.12), roughness = 0.12 },
    { "banner" },
    { "slit" },
    { "tree" },
    { "hills" },
}
local MATT = { texture = "", normal_map = "", tiling = Vector2(1, 1), roughness = 0.95 }
local NOT_SOLID = { "water", "lilies", "flowers" }
local DOOR_TRAVEL = { gate = 3.4, door = -3.4 }
local FERRY_TRIP = Vector3(-5.2, 0, -5)

function Level:OnStart()
    self.model = self.actor:GetComponent("Model")
    self.opened = self.opened or {}
    self:OnModelChanged()
end

-- The drawing has been saved: there may be new shapes, and the others are back where they are drawn.
function Level:OnModelChanged()
    for _, material in ipairs(MATERIALS) do
        for field, usual in pairs(MATT) do
            self:SetInGroup(material[1], "MeshRenderer", field, material[field] or usual)
        end
    end
    for _, group in ipairs(NOT_SOLID) do
        self:SetInGroup(group, "Collider3D", "enabled", false)
    end
    for _, door in ipairs(self.opened) do
        self:Slide(door, 0)
    end
    self.ferry = self.model:Find("ferry")
    self.mooring = self.ferry and self.ferry.transform.position
end

function Level:SetInGroup(group, type_name, field, value)
    for _, shape in ipairs(self.model:FindGroup(group)) do
        local component = shape:GetComponent(type_name) -- a trigger or a template may have none
        if component then
            component[field] = value
        end
    end
end

function Level:OnUpdate()
    local time = Time.GetElapsed()
    self:SetInGroup("water", "MeshRenderer", "texture_offset", Vector2(0.02, 0.03) * time)
    if self.ferry and self.ferry:IsAlive() then
        local swing = math.max(0, math.min(1, 0.5 - 0.6 * math.cos(time * 0.9))) -- it rests at each end
        self.ferry.transform.position = self.mooring + FERRY_TRIP * swing
    end
end

function Level:Slide(door, seconds)
    for _, shape in ipairs(self.model:FindGroup(door)) do
        Tween.Stop(shape)
        Tween.By(shape, { y = DOOR_TRAVEL[door] }, seconds, "in_out_sine")
    end
end

function Level:Open(door)
    table.insert(self.opened, door)
    self:Slide(door, 1.9)
end
