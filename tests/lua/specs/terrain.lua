-- Terrain from scene files and scripts.
local t = ...

local SMALL = '"Terrain": {"size": [20, 10, 20], "columns": 21, "rows": 21}'

local function terrain_of(actor)
    return actor:GetComponent("Terrain")
end

t.case("it starts flat, and lower than it is wide", function()
    local terrain = terrain_of(t.spawn("land", '"Terrain": {}'))
    t.at(terrain.size, 100, 20, 100)
    t.equal(table.concat({ terrain:GetResolution() }, " "), "129 129")
    t.equal(terrain:GetHeight(3, 4), 0.0)
    terrain.height = 5
    t.at(terrain.size, 100, 5, 100)
end)

t.case("a script shapes it and asks where it is", function()
    local actor = t.spawn("land", SMALL)
    local terrain = terrain_of(actor)
    actor.transform.position = Vector3(0, 1, 0)
    terrain:SetSamples(10, 10, 2, { 0, 0.1, 0, 0.1 })
    t.near(terrain:GetSample(11, 11), 0.1)
    t.near(terrain:GetHeight(0.5, 0.5), 1.5)
    t.at(terrain:GetNormal(0.5, 0.5), -math.sqrt(0.5), math.sqrt(0.5), 0)
    t.equal(terrain:Contains(11, 0), false)

    local found, point, _, distance = terrain:Raycast(Vector3(-5, 1.5, 0.5), Vector3(1, 0, 0))
    t.equal(found, true)
    t.at(point, 0.5, 1.5, 0.5)
    t.near(distance, 5.5)
    t.equal(terrain:Raycast(Vector3(-5, 1.5, 0.5), Vector3(1, 0, 0), 5), false)

    terrain:Raise(Vector3(-5, 0, -5), 2, -3)
    t.near(terrain:GetHeight(-5, -5), -2)
    terrain:Flatten(Vector3(-5, 4, -5), 1)
    t.near(terrain:GetHeight(-5, -5), 4)
    terrain:Reset()
    t.near(terrain:GetHeight(-5, -5), 1)
end)

t.case("edits are cloned and saved, and then part ways", function()
    local actor = t.spawn("land", SMALL)
    terrain_of(actor):SetSample(20, 3, 0.3)
    local copy = actor:Clone()
    terrain_of(actor):SetSample(20, 3, 0.7)
    t.step()
    t.near(terrain_of(copy):GetSample(20, 3), 0.3)
    Actor.Destroy(copy)
    local exact = terrain_of(actor):GetSample(20, 3)
    assert(Scene.Save("resources/scenes/saved.scene"))
    Scene.Load("saved")
    t.step()
    local loaded = terrain_of(Actor.Find("land"))
    t.equal(loaded:GetSample(20, 3), exact)
    loaded.edits = {}
    t.equal(loaded:GetSample(20, 3), 0.0)
end)

t.case("an actor's second terrain follows it too", function()
    local actor = t.spawn("land", SMALL .. ', "more": {"type": "Terrain", "height": 4}')
    actor.transform.y = 3
    local more = actor:GetComponentByKey("more")
    more:SetSample(64, 64, 0.5)
    t.near(more:GetHeight(0, 0), 5)
    t.near(actor:GetComponentByKey("Terrain"):GetHeight(0, 0), 3)
end)

t.case("a list that does not fill its rows is refused, and changes nothing", function()
    local terrain = terrain_of(t.spawn("land", SMALL))
    terrain:SetSamples(0, 0, 2, { 1, 1, 1 })
    t.contains(t.log(), "3 samples do not fill rows of 2")
    t.equal(#terrain.edits, 0)
end)
