-- The limits of 3D physics and of characters. See lua/specs/limits.lua.
local t, page = ...
local limit, characters = page("physics3d"), page("characters")

local function body(collider)
    local actor = t.spawn("a", '"Rigidbody3D": {"gravity_scale": 0, "linear_damping": 0, "angular_friction": 0},'
        .. '"Collider3D": {' .. (collider or "") .. "}")
    return actor:GetComponent("Rigidbody3D"), actor.transform
end

local function step_says(part)
    t.step()
    t.contains(t.log(), part)
end

limit("Bodies", "500,000", "vast", function()
    t.template("block", '{"components": {"Collider3D": {}}}')
    for index = 0, 500000 do
        Actor.Instantiate("block").transform.position = { index % 1000 * 2, 0, index // 1000 * 2 }
    end
    step_says("500000")
end)

limit("Contacts", "1,048,576", "vast", function()
    t.template("ghost", '{"components": {"Rigidbody3D": {"gravity_scale": 0}, "Collider3D": {"shape": "sphere", "trigger": true}}}')
    for index = 1, 1450 do
        Actor.Instantiate("ghost").transform.x = index / 10000
    end
    t.step(6)
    t.contains(t.log(), "1048576")
end)

limit("A position", "10⁷ m, and 10⁵ m", function()
    select(2, body()).x = 1.001e7
    step_says("1e+07")
    body('"offset": [100001, 0, 0]')
    step_says("100000")
end)

limit("A collider's size", "1 mm to 10⁵ m", function()
    select(2, body()).scale = { 0.0009, 1, 1 }
    step_says("0.001 m")
    select(2, body()).scale = { 100001, 1, 1 }
    step_says("100000 m")
end)

limit("A convex hull", "a volume", function()
    body('"shape": "convex_hull", "points": [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]]')
    step_says("is flat")
end)

limit("Speed", "500 m/s; 7,200 degrees/s", function()
    local crate = body()
    t.step()
    crate:SetVelocity({ 501, 0, 0 })
    crate:SetAngularVelocity({ 7210, 0, 0 })
    t.step()
    t.near(crate:GetVelocity().x / 500, 1)
    t.near(crate:GetAngularVelocity().x / 7200, 1)
end)

limit("A force", "10⁹", function()
    local crate = body()
    t.step()
    for _, give in ipairs({ crate.AddForce, crate.AddImpulse, crate.SetVelocity }) do
        t.complains("1e+09", give, crate, { 1.001e9, 0, 0 })
    end
    t.step()
    t.at(crate:GetVelocity(), 0, 0, 0)
end)

limit("A ray", "10⁵ m", function()
    body()
    t.step()
    t.equal(Physics3D.Raycast({ -99990, 0, 0 }, { 1, 0, 0 }, 1e6) ~= nil, true)
    t.equal(Physics3D.Raycast({ -100010, 0, 0 }, { 1, 0, 0 }, 1e6), nil)
end)

local function character(more)
    local actor = t.spawn("a", '"CharacterController": {"gravity_scale": 0}' .. (more or ""))
    return actor:GetComponent("CharacterController"), actor.transform
end

characters("Speed", "500 m/s", function()
    local hero = character()
    t.step()
    hero:Move({ 501, 0, 0 })
    step_says("to 500")
    t.near(hero.velocity.x / 500, 1)
end)

characters("Size after", "5 cm wide to 100 km high", function()
    for index, scale in ipairs({ 0.049 / 0.6, 100100 / 1.8 }) do
        local hero, at = character()
        hero.actor:SetName("hero " .. index)
        at.scale = { scale, scale, scale }
        step_says("between 5 cm wide and 100 km high")
    end
end)

characters("Its position", "10⁷ m", function()
    select(2, character()).x = 1.001e7
    step_says("1e+07 m")
end)

characters("Enabled controllers", "One", function()
    character(', "more": {"type": "CharacterController"}')
    step_says("while another")
end)
