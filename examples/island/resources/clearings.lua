-- Where nothing is to grow, as x and z: along the trail, and around what stands on the island.
local clearings = {}

local TRAIL = {
    Vector2(0, 21), Vector2(-6, 19), Vector2(-14, 17), Vector2(-22, 13), Vector2(-27, 6), Vector2(-26, -2),
    Vector2(-19, -6), Vector2(-10, -6), Vector2(-1, -7), Vector2(11, -7), Vector2(16, -6), Vector2(20, -7),
}

local GLADES = {
    { Vector2(0, 26), 7 }, -- the camp
    { Vector2(-7, 13), 3.2 }, -- the hut
    { Vector2(10, 20), 4.5 }, -- the crates
    { Vector2(5, 9), 4 }, -- the cove
    { Vector2(18, -3), 7 }, -- the lighthouse
    { Vector2(-17, -17), 3 }, -- the summit
}

-- How far a place is from the nearest of them.
function clearings.Distance(x, z)
    local place, nearest = Vector2(x, z), math.huge
    for _, glade in ipairs(GLADES) do
        nearest = math.min(nearest, place:Distance(glade[1]) - glade[2])
    end
    for i = 2, #TRAIL do
        local from, way = TRAIL[i - 1], TRAIL[i] - TRAIL[i - 1]
        local share = math.max(0, math.min(1, way:Dot(place - from) / way:Dot(way)))
        nearest = math.min(nearest, place:Distance(from:Lerp(TRAIL[i], share)) - 1)
    end
    return nearest
end

return clearings
