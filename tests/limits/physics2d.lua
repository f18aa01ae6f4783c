-- The limits of 2D physics. See lua/specs/limits.lua.
local t, page = ...
local limit = page("limits")

local function body(fields, more)
    return t.spawn("a", '"Rigidbody": {"gravity_scale": 0, "angular_friction": 0' .. (fields or "") .. "}" .. (more or ""))
        :GetComponent("Rigidbody")
end

limit("A number given to a body", "10⁹, and 10¹⁵", function()
    local crate = body()
    t.step()
    t.complains("1e+09", crate.SetVelocity, crate, Vector2(1.001e9, 0))
    t.complains("1e+09", Physics.Raycast, Vector2(1.001e9, 0), Vector2(1, 0), 1)
    t.complains("1e+15", crate.AddForce, crate, Vector2(1.001e15, 0))
    t.step()
    t.at(crate:GetVelocity(), 0, 0)
end)

limit("The bodies of a joint", "10⁻⁶ to 10⁹ kg, within 300 radii", function()
    for _, case in ipairs({ { "1e-06 kg", 1e-6, 0.9, 0 }, { "1e+09 kg", 1e6, 1001, 0 }, { "300 radii", 1, 1, 123 } }) do
        local crate = body((', "density": %g, "width": %g, "has_trigger": false'):format(case[2], case[3]),
            (', "Joint2D": {"kind": "revolute", "anchor": [%d, 0]}'):format(case[4]))
        t.step(2)
        t.contains(t.log(), case[1])
        t.equal(crate.actor:GetComponent("Joint2D"):IsConnected(), false)
        Actor.Destroy(crate.actor)
    end
end)

limit("A body's movement", "2 m and a quarter turn", function()
    local crate = body()
    t.step()
    crate:SetVelocity(Vector2(2.1 * 60, 0))
    crate:SetAngularVelocity(95 * 60)
    t.step()
    t.at(crate:GetPosition(), 2, 0)
    t.near(crate:GetRotation(), 90)
end)

limit("Collision layers", "32", function()
    local crate = body()
    t.complains("31", function() crate.layer = 32 end)
    t.equal(crate.layer, 31)
end)

limit("Points of a polygon", "1,024", function()
    local points = t.joined(1025, function(index) return ("[%d, %f]"):format(index, index * index / 1000) end, ",")
    for _, component in ipairs({ '"Rigidbody": {"collider_type"', '"Collider": {"kind"', '"Shape": {"kind"' }) do
        t.spawn("a", component .. ': "polygon", "points": [' .. points .. "]}")
        t.step()
        t.contains(t.log(), "1024")
    end
end)
