-- Joint2D, what can change in a running Rigidbody, gravity and queries, as far as Lua is concerned.
local t = ...

local function body_of(name, fields, more)
    return t.spawn(name, '"Rigidbody": {' .. fields .. "}" .. (more or "")):GetComponent("Rigidbody")
end

local function names(actors)
    for i, actor in ipairs(actors) do
        actors[i] = actor:GetName()
    end
    return table.concat(actors, " ")
end

t.case("a field and its method change a running body alike", function()
    local by_field, by_method = body_of("a", '"body_type": "static"'), body_of("b", '"body_type": "static", "x": 3')
    t.step()
    by_field.body_type, by_field.mass, by_field.layer, by_field.mask = "dynamic", 4, 31, ~1
    by_field.fixed_rotation = true
    by_method:SetBodyType("dynamic")
    by_method:SetMass(4)
    by_method:SetLayer(31)
    by_method:SetMask(0xFFFFFFFE)
    by_method:SetFixedRotation(true)
    t.equal(names(Physics.OverlapCircle(Vector2(0, 0), 9, 1 << 31)), "a b")
    for _, body in ipairs({ by_field, by_method }) do
        body:AddImpulseAtPoint(Vector2(8, 0), Vector2(0, 5))
        t.at(body:GetVelocity(), 2, 0)
        t.equal(body:GetAngularVelocity(), 0.0)
        t.equal(body:GetMass(), 4.0)
        t.equal(body.mask, 0xFFFFFFFE)
        t.equal(body:IsAwake(), true)
    end
    by_method:SetBodyType("statik")
    t.contains(t.log(), 'did you mean "static"?')
end)

t.case("a script can give a polygon its points before the start", function()
    local body = body_of("a", '"collider_type": "polygon", "has_trigger": false')
    body.points = { Vector2(0, 0), { 3, 0 }, { x = 0, y = 2 } }
    t.step()
    t.near(body:GetMass(), 3)
end)

t.case("gravity can be read and set", function()
    t.at(Physics.GetGravity(), 0, 9.8)
    Physics.SetGravity(1, 2)
    t.at(Physics.GetGravity(), 1, 2)
    Physics.SetGravity(Vector2(6, 0))
    Physics.SetGravity(Vector2(0 / 0, 0))
    t.contains(t.log(), "the gravity must be finite")
    local body = body_of("a", "")
    t.step(10)
    t.at(body:GetVelocity(), 1, 0)
end)

t.case("queries find bodies and Colliders together", function()
    body_of("body", '"x": 6, "body_type": "static", "layer": 1')
    t.spawn("collider", '"Collider": {"static": true, "layer": 2}').transform.x = 3
    t.spawn("both", '"Collider": {"static": true}, "Rigidbody": {"body_type": "static"}').transform.x = 9
    t.step()
    local origin, right = Vector2(0, 0), Vector2(1, 0)
    local hit = Physics.Raycast(origin, right, math.huge)
    t.equal(hit.actor:GetName(), "collider")
    t.near(hit.distance, 2.5)
    t.near(Physics.Raycast(origin, right, 20, ~4).distance, 5.5)
    t.equal(Physics.Raycast(origin, right, 20, 0), nil)
    local hits = Physics.RaycastAll(origin, right, 20, 6)
    t.equal(names({ hits[1].actor, hits[2].actor, hits[3].actor, hits[4] }), "collider body body")

    t.equal(names(Physics.OverlapPoint(Vector2(9, 0))), "both")
    t.equal(names(Physics.OverlapCircle(Vector2(6, 0), 3)), "body collider both")
    t.equal(names(Physics.OverlapBox(Vector2(6, 0), Vector2(1, 9))), "body")
    t.equal(names(Physics.OverlapBox(Vector2(6, 0), Vector2(1, 9), 90, 5)), "collider both")
    t.equal(#Physics.OverlapCircle(origin, -1), 0)
    t.contains(t.log(), "must not be negative")
end)

t.case("a joint that breaks tells its actor once, and can be mended", function()
    local noted = t.notes()
    t.script("Snap", "Snap = {}\nfunction Snap:OnJointBreak(_, other) note(other:GetName()) end")
    local hook = body_of("hook", '"body_type": "static"')
    local bob = body_of("bob", '"y": 2', ', "Snap": {}, "Joint2D": {"break_force": 30}')
    local joint = bob.actor:GetComponent("Joint2D")
    joint.other = hook.actor
    t.step(10)
    t.equal(joint:IsConnected(), true)
    bob:AddForce(Vector2(0, 20))
    t.step(20)
    t.equal(noted(), "hook")
    t.equal(joint.broken, true)
    joint.broken, joint.break_force = false, 0
    t.step(10)
    t.near(joint:GetTranslation(), 2)
end)

t.case("a target of zero is still a target", function()
    local body = body_of("a", '"x": 2, "gravity_scale": 0', ', "Joint2D": {"kind": "motor"}')
    t.step()
    body.actor:GetComponent("Joint2D").target = Vector2(0, 0)
    t.step(120)
    t.at(body:GetPosition(), 0, 0)
end)

local RIG = [[
{"id": "post", "name": "post", "transform": {"rotation": 20}, "components": {"Rigidbody": {"body_type": "static"}}},
{"name": "spring", "transform": {"position": [0, 2]}, "components": {"Rigidbody": {},
 "Joint2D": {"other": {"$actor": "post"}, "frequency": 1}}},
{"name": "door", "transform": {"position": [5, 0], "rotation": -15}, "components": {"Rigidbody": {},
 "Joint2D": {"kind": "revolute", "other": {"$actor": "post"}, "anchor": [-1, 0]}}}]]

local function joint_of(name)
    return Actor.Find(name):GetComponent("Joint2D")
end

t.case("a saved scene resumes with the same rest values", function()
    t.scene("rig", RIG)
    Scene.Load("rig")
    t.step(25)
    Scene.Save("resources/scenes/kept.scene")
    t.step(15)
    local angle, length = joint_of("door"):GetAngle(), joint_of("spring"):GetTranslation()
    assert(angle > 45 and length > 2.2)
    Scene.Load("kept")
    t.step(15)
    t.near(joint_of("spring").rest_length, 2)
    t.near(joint_of("door").rest_angle, -35)
    t.near(joint_of("spring"):GetTranslation(), length)
    assert(math.abs(joint_of("door"):GetAngle() - angle) < 0.01)
end)

t.case("a clone keeps the rest values, until it is given another body", function()
    t.scene("rig", RIG)
    Scene.Load("rig")
    t.step(120)
    local same, other = Actor.Find("spring"):Clone(), Actor.Find("spring"):Clone()
    other.transform.position = Vector2(0, -7)
    other:GetComponent("Joint2D").other = nil
    t.step(2)
    t.near(same:GetComponent("Joint2D").rest_length, 2)
    t.near(other:GetComponent("Joint2D").rest_length, 7)
end)

t.case("an actor can have several joints", function()
    local west, east = body_of("west", '"body_type": "static", "x": -3'), body_of("east", '"body_type": "static", "x": 3')
    local load = body_of("load", '"y": 4')
    local left, right = load.actor:AddComponent("Joint2D"), load.actor:AddComponent("Joint2D")
    left.other, right.other = west.actor, east.actor
    t.step(30)
    assert(math.abs(left:GetReactionForce().x + 7.35) < 0.05 and math.abs(right:GetReactionForce().x - 7.35) < 0.05)
end)
