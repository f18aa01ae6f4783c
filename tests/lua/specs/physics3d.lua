-- Collider3D and Rigidbody3D against worked-out values.
local t = ...

local G, DT, SLOP = 9.81, 1 / 60, 0.006
local DOWN = { 0, -1, 0 }

local function place(name, components, x, y, z)
    local actor = t.spawn(name, components)
    actor.transform.position = Vector3(x or 0, y or 0, z or 0)
    return actor
end

local function solid(name, fields, ...)
    return place(name, '"Collider3D": {' .. fields .. "}", ...)
end

local function body(name, collider, fields, ...)
    local actor = place(name, '"Collider3D": {' .. collider .. '}, "Rigidbody3D": {' .. fields .. "}", ...)
    return actor:GetComponent("Rigidbody3D"), actor.transform, actor
end

local function floor(fields)
    return solid("floor", '"size": [100, 1, 100], "offset": [0, -0.5, 0]' .. (fields or ""))
end

local function within(actual, expected, tolerance)
    local close = math.abs(actual - expected) <= tolerance
    if not close then
        error("expected " .. expected .. " within " .. tolerance .. ", got " .. actual, 2)
    end
end

local function height_at(x, z)
    local hit = Physics3D.Raycast(Vector3(x, 50, z), DOWN)
    return hit and hit.point.y
end

local function names(actors)
    for i, actor in ipairs(actors) do
        actors[i] = (actor.actor or actor):GetName()
    end
    return table.concat(actors, " ")
end

-- Returns a function that gives an actor a script which notes its contacts, and one that takes the notes.
local function listeners()
    t.script("Ear", [[
        Ear = {}
        for _, name in ipairs({"CollisionEnter", "CollisionExit", "TriggerEnter", "TriggerExit"}) do
            Ear["On" .. name] = function(self, contact)
                self.last = contact
                note(name .. " " .. contact.other:GetName())
            end
        end]])
    return function(actor)
        return actor:AddComponent("Ear")
    end, t.notes()
end

-- Motion

t.case("a body falls as the steps add up", function()
    local rigid, transform = body("ball", "", "", 0, 100)
    local light, other = body("light", "", '"gravity_scale": 0.5, "mass": 0.01', 5, 100)
    t.step(60)
    within(rigid:GetVelocity().y, -G, 1e-3)
    within(transform.y, 100 - G * DT * DT * 60 * 61 / 2, 1e-3)
    within(light:GetVelocity().y, -G / 2, 1e-3)
    within(other.y, 100 - G * DT * DT * 60 * 61 / 4, 1e-3)
end)

t.case("a faster clock takes more steps, and a force lasts through all of them", function()
    local rigid, transform = body("ball", "", "")
    Time.SetScale(4)
    t.step()
    rigid:SetVelocity(Vector3(0, 0, 0))
    transform.y = 0
    rigid:AddForce(Vector3(6, 0, 0))
    t.step()
    within(transform.y, -G * DT * DT * 10, 1e-5)
    t.near(rigid:GetVelocity().x, 6 * 4 * DT)
end)

t.case("each shape comes to rest on its underside and sleeps", function()
    floor()
    local rests = {
        ['"size": [1, 3, 2]'] = 1.5,
        ['"shape": "sphere", "size": [3, 3, 3]'] = 1.5,
        ['"shape": "sphere", "size": [3, 1, 2]'] = 0.5,
        ['"shape": "capsule", "rotation": 90'] = 0.5,
        ['"shape": "cylinder", "size": [2, 0.5, 2]'] = 0.25,
        ['"points": [[-1, -1, -1], [1, -1, -1], [0, -1, 1], [0, 1, 0]]'] = 1,
        ['"mesh": "cone", "size": [2, 1, 2], "offset": [0, 0.2, 0]'] = 0.3,
    }
    local made, x = {}, -30
    for fields, height in pairs(rests) do
        x = x + 6
        made[#made + 1] = { height, body("body", fields, "", x, height + 0.3) }
    end
    t.step(150)
    for _, each in ipairs(made) do
        within(each[3].y, each[1], SLOP)
        t.equal(each[2]:IsAwake(), false)
    end
end)

t.case("a bounce keeps its share of the speed", function()
    floor()
    local rigid = body("ball", '"shape": "sphere", "bounciness": 0.6',
        '"gravity_scale": 0, "start_velocity": [0, -5, 0]', 0, 1)
    t.step(30)
    within(rigid:GetVelocity().y, 3, 1e-3)
end)

t.case("friction stops a box after v^2 / 2 mu g", function()
    floor(', "friction": 0.8')
    local _, transform = body("box", '"friction": 0.2', '"start_velocity": [6, 0, 0]', 0, 0.5)
    t.step(150)
    within(transform.x, 36 / (2 * 0.4 * G), 0.06)
end)

t.case("impulses and forces follow the mass and the inertia, from the moment of birth", function()
    local rigid = body("box", '"size": [1, 2, 3]', '"mass": 12, "gravity_scale": 0, "angular_friction": 0')
    rigid:AddImpulse(Vector3(24, 0, 0))
    t.at(rigid:GetVelocity(), 2, 0, 0)
    rigid:AddAngularImpulse(Vector3(13, 10, 5)) -- m / 12 * (b^2 + c^2) for each axis
    t.at(rigid:GetAngularVelocity() / math.deg(1), 1, 1, 1)
    rigid:SetAngularVelocity(Vector3(0, 0, 0))
    rigid:AddImpulseAtPoint(Vector3(0, 0, 12), Vector3(5, 0, 0))
    t.at(rigid:GetVelocity(), 2, 0, 1)
    t.at(rigid:GetAngularVelocity() / math.deg(1), 0, -6, 0)
    t.at(rigid:GetVelocityAtPoint(Vector3(1, 0, 0)), 2, 0, 7)

    rigid:SetAngularVelocity(Vector3(0, 0, 0))
    rigid:AddForceAtPoint(Vector3(0, 720, 0), Vector3(1, 0, 0))
    rigid:AddTorque(Vector3(0, 0, -420))
    t.step(2)
    t.at(rigid:GetVelocity(), 2, 1, 1)
    t.at(rigid:GetAngularVelocity() / math.deg(1), 0, 0, 1)
    rigid.mass = 1
    rigid:AddImpulse(Vector3(1, 0, 0))
    t.near(rigid:GetVelocity().x, 3)
end)

t.case("something as small as a coin has its own inertia", function()
    local rigid = body("bead", '"shape": "sphere", "size": [0.01, 0.01, 0.01]', '"mass": 0.001')
    rigid:AddAngularImpulse(Vector3(0, 0.4 * 0.001 * 0.005 ^ 2, 0))
    t.near(math.rad(rigid:GetAngularVelocity().y), 1)
end)

t.case("the transform's angles follow a spin about any axis", function()
    for i, axis in ipairs({ Vector3(1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 1), Vector3(2, -1, 2) / 3 }) do
        local rigid, transform, actor = body("ball", '"shape": "sphere"', '"angular_friction": 0', 5 * i)
        local tip = place("tip", "", 0.6, 0, 0.8)
        tip:SetParent(actor)
        rigid.gravity_scale = 0
        rigid:SetAngularVelocity(axis * 180)
        for tick = 1, 70 do
            t.step()
            local v, cos, sin = Vector3(0.6, 0, 0.8), math.cos(tick * math.pi / 60), math.sin(tick * math.pi / 60)
            local turned = v * cos + Vector3.Cross(axis, v) * sin + axis * (Vector3.Dot(axis, v) * (1 - cos))
            t.at(tip.transform:GetWorldPosition() - transform.position, turned.x, turned.y, turned.z)
        end
    end
end)

t.case("damping, locks and gravity", function()
    local damped = body("a", "", '"linear_damping": 3, "start_velocity": [1, 0, 0]')
    local locked, transform = body("b", "", '"lock_position": "yz", "lock_rotation": "xz"', 0, 0, 5)
    local pinned, still = body("c", "", '"lock_position": "xyz", "fixed_rotation": true', 0, 0, 9)
    still.rotation = Vector3(0, 270, 0)
    for _, rigid in ipairs({ locked, pinned }) do
        rigid:SetVelocity(Vector3(1, 1, 1))
        rigid:SetAngularVelocity(Vector3(9, 9, 9))
    end
    Physics3D.SetGravity(0, 6, 0)
    t.step(10)
    t.near(damped:GetVelocity().x, (1 - 3 * DT) ^ 10)
    assert(damped:GetVelocity().y > 0.5)
    t.at(transform.position, 10 * DT, 0, 5)
    t.at(locked:GetAngularVelocity(), 0, 9 * (1 - 0.05 * DT) ^ 10, 0)
    t.at(still.position, 0, 0, 9)
    t.at(still.rotation, 0, 270, 0)
    t.at(Physics3D.GetGravity(), 0, 6, 0)
end)

-- Twenty tiles of 1 m along +X, with their tops at y = 0.
local function pave(z, fields, parent)
    for x = 0, 19 do
        solid("tile", '"size": [1, 1, 2], "offset": [0, -0.5, 0]' .. fields, x, 0, z):SetParent(parent)
    end
end

t.case("nothing trips on the seams between boxes, meshes or the colliders of one body", function()
    local lanes = {}
    for _, paving in ipairs({ "boxes", "meshes", "one body" }) do
        for _, shape in ipairs({ "sphere", "box", "cylinder" }) do
            for _, speed in ipairs({ 1.7, 4.3, 9.1, 15.7 }) do
                local z = #lanes * 3
                local whole = paving == "one body" and place("floor", '"Rigidbody3D": {"body_type": "static"}') or nil
                pave(z, paving == "meshes" and ', "shape": "mesh", "mesh": "box"' or "", whole)
                local collider = ('"shape": "%s", "size": [0.4, 0.4, 0.4], "friction": 0'):format(shape)
                local slider = body("slider", collider, "", 0, 0.2, z)
                lanes[#lanes + 1] = { slider, speed, ("a %s on %s at %g m/s"):format(shape, paving, speed) }
            end
        end
    end
    t.step(5)
    for _, lane in ipairs(lanes) do
        lane[1]:SetVelocity({ lane[2], 0, 0 })
    end
    for _ = 1, 70 do
        t.step()
        for _, lane in ipairs(lanes) do
            local change = lane[1]:GetVelocity() - Vector3(lane[2], 0, 0)
            assert(change:Length() < 0.1, lane[3] .. " is off by " .. tostring(change))
        end
    end
end)

t.case("a low kerb is no seam, nor is the foot of a ramp", function()
    floor()
    solid("kerb", '"size": [2, 1, 2]', 3, -0.45)
    solid("ramp", '"size": [8, 1, 2], "offset": [0, -0.5, 0]', 2, 0, 5).transform.rotation = 10
    local stopped, before_kerb = body("box", '"friction": 0', '"fixed_rotation": true', 0, 0.5)
    local lifted, on_ramp = body("box", '"friction": 0', '"fixed_rotation": true', 0, 0.5, 5)
    t.step(5)
    stopped:SetVelocity({ 3, 0, 0 })
    lifted:SetVelocity({ 3, 0, 0 })
    t.step(60)
    within(before_kerb.x, 1.5, 0.1)
    within(on_ramp.y, 0.5 + (on_ramp.x - 1.5) * math.tan(math.rad(10)), 0.02)
    assert(on_ramp.x > 2.5)
end)

t.case("only a precise bullet is stopped by a thin wall", function()
    solid("wall", '"size": [0.02, 9, 9]', 10.5)
    local shape, fields = '"shape": "sphere", "size": [0.1, 0.1, 0.1]', '"start_velocity": [240, 0, 0]'
    local _, precise = body("a", shape, fields)
    local _, loose = body("b", shape, fields .. ', "precise": false', 0, 0, 2)
    t.step(6)
    assert(precise.x < 10.5)
    t.near(loose.x, 24)
end)

t.case("a sleeper wakes when its floor moves or goes, or gravity changes", function()
    local ground = floor()
    local rigid, transform = body("box", "", "", 0, 0.5)
    for _, disturb in ipairs({
        function() ground.transform.y = -1 end,
        function() ground:GetComponent("Collider3D").offset = Vector3(0, -1.5, 0) end,
        function() Physics3D.SetGravity(0, -20, 0) end,
        function() Actor.Destroy(ground) end,
    }) do
        t.step(90)
        t.equal(rigid:IsAwake(), false)
        disturb()
        t.step()
        t.equal(rigid:IsAwake(), true)
    end
    t.step(30)
    assert(transform.y < -3)
end)

t.case("a kinematic body glides to its transform and carries a box, unless it is teleported", function()
    local lift, transform = body("lift", '"size": [9, 1, 9], "friction": 2', '"body_type": "kinematic"')
    local _, box = body("box", "", "", 0, 1)
    t.step(60)
    for _ = 1, 60 do
        transform.x = transform.x + DT
        t.step()
    end
    within(lift:GetVelocity().x, 1, 1e-3)
    within(box.x, 1, 0.06)
    t.step(60)
    t.at(lift:GetVelocity(), 0, 0, 0)
    t.near(transform.x, 1)

    local before = box.x
    transform:Teleport(Vector3(3, 0, 0))
    t.step(9)
    within(box.x, before, 1e-3)
    lift:SetVelocity(Vector3(0, 0, 2))
    t.step(30)
    t.at(transform.position, 3, 0, 1)
end)

t.case("a body changes its type, is teleported, disabled and cloned", function()
    local rigid, transform, actor = body("box", "", '"body_type": "static"', 0, 9)
    t.step(5)
    t.equal(transform.y, 9.0)
    rigid.body_type = "dynamic"
    t.step(6)
    transform.position = Vector3(4, 0, 0)
    t.step()
    t.at(transform.position, 4, -7 * G * DT * DT, 0)

    for _, enable in ipairs({ function(on) actor:SetEnabled(on) end, function(on) rigid.enabled = on end }) do
        local y, speed = transform.y, rigid:GetVelocity().y
        enable(false)
        t.step(9)
        t.equal(transform.y, y)
        t.equal(height_at(4, 0), nil)
        enable(true)
        t.step()
        t.near(rigid:GetVelocity().y, speed - G * DT)
    end
    t.near(actor:Clone():GetComponent("Rigidbody3D"):GetVelocity().y, rigid:GetVelocity().y)
end)

t.case("a slow kinematic body never stops, and a pause saves up no force", function()
    local _, lift = body("lift", "", '"body_type": "kinematic", "start_velocity": [0, 0.01, 0]')
    local rigid = body("box", "", '"gravity_scale": 0', 5)
    t.step(120)
    t.near(lift.y, 0.02)
    Time.SetScale(0)
    t.step()
    rigid:AddForce(Vector3(60, 0, 0))
    t.step()
    Time.SetScale(1)
    t.step(3)
    t.at(rigid:GetVelocity(), 0, 0, 0)
end)

t.case("a script can shoot a new body, or one from a pool, in one go", function()
    local _, _, pooled = body("pooled", "", '"gravity_scale": 0')
    t.template("shot", '{"components": {"Collider3D": {}, "Rigidbody3D": {"gravity_scale": 0}}}')
    pooled:SetEnabled(false)
    local gun = t.instance("Gun", [[
        Gun = {}
        function Gun:OnUpdate()
            self.enabled = false
            self.shots = { Actor.Find("pooled"), Actor.Instantiate("shot") }
            for i, shot in ipairs(self.shots) do
                shot:SetEnabled(true)
                shot.transform.position = Vector3(0, 5 * i, 0)
                shot:GetComponent("Rigidbody3D"):AddImpulseAtPoint(Vector3(6, 0, 0), shot.transform.position)
            end
        end]])
    t.step(10)
    for i, shot in ipairs(gun.shots) do
        t.at(shot.transform.position, 1, 5 * i, 0)
        t.at(shot:GetComponent("Rigidbody3D"):GetAngularVelocity(), 0, 0, 0)
    end
end)

t.case("a saved body goes on from where it was", function()
    local _, _, actor = body("ball", '"points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]', '"mass": 3')
    t.step(30)
    t.equal(Scene.Save("kept.scene"), true)
    Actor.Destroy(actor)
    t.step()
    Scene.Add("kept.scene")
    t.step(30)
    within(height_at(0.25, 0.25), 0.5 - G * DT * DT * 60 * 61 / 2, 1e-3)
end)

-- Shapes

t.case("auto fits what the actor shows, and follows it", function()
    local actor = place("shown", '"MeshRenderer": {"mesh": "sphere", "size": [4, 4, 4]}, "Collider3D": {}')
    local look = actor:GetComponent("MeshRenderer")
    t.near(height_at(1.2, 0), 1.6)
    look.mesh = "box"
    t.step()
    t.near(height_at(1.9, 1.9), 2)
    look.mesh, look.size = "torus", Vector3(4, 1, 4)
    t.step()
    t.equal(height_at(0, 0), nil)
    within(height_at(1.5, 0), 0.5, 0.01)
    actor:AddComponent("Rigidbody3D").gravity_scale = 0
    within(height_at(0, 0), 0.5, 0.01)
    actor:RemoveComponent(actor:GetComponent("Rigidbody3D"))
    look.mesh, look.size = "plane", Vector3(9, 0, 9)
    t.step()
    t.near(height_at(4, 4), 0)
    actor:RemoveComponent(look)
    t.step()
    t.near(height_at(0, 0), 0.5)
end)

t.case("mirrored and uneven scales count, also from a parent", function()
    local parent = place("parent", "")
    local wedge = solid("wedge", '"points": [[0,0,-1], [0,0,1], [1,0,-1], [1,0,1], [1,1,-1], [1,1,1]]', 1)
    local ring = solid("ring", '"mesh": "torus", "size": [4, 1, 4]', 0, 0, 9)
    wedge:SetParent(parent)
    ring:SetParent(parent)
    t.near(height_at(1.25, 0), 0.25)
    parent.transform.scale = Vector3(-2, 3, 1)
    t.step()
    t.equal(height_at(1.25, 0), nil)
    t.near(height_at(-2.5, 0), 0.75)
    local hit = Physics3D.Raycast(Vector3(3, 9, 9), DOWN)
    within(hit.point.y, 1.5, 0.02)
    assert(hit.normal.y > 0.7)
    local _, box = body("box", "", '"fixed_rotation": true, "lock_position": "xz"', 3, 2.5, 9)
    t.step(60)
    within(box.y, 2, 0.03)
end)

t.case("a dynamic mesh is its hull, with a warning", function()
    floor()
    local _, transform = body("ring", '"shape": "mesh", "mesh": "torus", "size": [4, 1, 4]', "", 0, 1)
    t.step(90)
    t.contains(t.log(), 'the Collider3D of "ring" is a mesh, which a dynamic body cannot have')
    within(transform.y, 0.5, 0.02)
end)

t.case("colliders on an actor and below it make one body", function()
    local root = place("root", [["Rigidbody3D": {"gravity_scale": 0}, "a": {"type": "Collider3D"},
        "b": {"type": "Collider3D", "offset": [0, 0, 3]}, "c": {"type": "Collider3D", "trigger": true}]])
    local rigid, arm = root:GetComponent("Rigidbody3D"), solid("arm", '"layer": 2', 3)
    arm:SetParent(root)
    t.at(rigid:GetCenterOfMass(), 1, 0, 1)
    local hit = Physics3D.Raycast(Vector3(3, 9, 0), DOWN, 20, 1 << 2)
    t.equal(hit.actor:GetName() .. " " .. hit.collider:GetName(), "root arm")
    t.equal(Physics3D.Raycast(Vector3(0, 9, 3), DOWN, 20, 1 << 2), nil)

    arm.transform.x = 6
    rigid.center_offset = Vector3(0, -1, 0)
    t.step()
    t.at(rigid:GetCenterOfMass(), 2, -1, 1)
    arm:SetParent(nil, true)
    rigid:SetVelocity(Vector3(0, 6, 0))
    t.step(10)
    t.at(rigid:GetCenterOfMass(), 0, 0, 1.5)
    t.near(height_at(6, 0), 0.5)
    t.near(height_at(0, 3), 1.5)
end)

t.case("each collider of a body has its own mask and bounciness", function()
    floor()
    local root = place("root", [["Rigidbody3D": {"gravity_scale": 0, "start_velocity": [0, -4, 0]},
        "a": {"type": "Collider3D", "offset": [0, -1, 0], "mask": 0},
        "b": {"type": "Collider3D", "shape": "sphere", "bounciness": 0.5}]], 0, 2)
    t.step(24)
    within(root.transform.y, 0.5, 0.1)
    within(root:GetComponent("Rigidbody3D"):GetVelocity().y, 2, 1e-3)
end)

t.case("the game's move takes a dynamic child along, and the simulation's does not", function()
    local _, upper, parent = body("parent", "", '"gravity_scale": 0, "start_angular_velocity": [0, 90, 0]')
    local _, loose, first = body("loose", "", '"gravity_scale": 0', 3)
    local _, held, second = body("held", "", '"body_type": "kinematic"', 3, 4)
    first:SetParent(parent)
    second:SetParent(parent)
    parent:GetComponent("Rigidbody3D").angular_friction = 0
    t.step(60)
    t.at(loose:GetWorldPosition(), 3, 0, 0)
    t.at(held.position, 3, 4, 0)
    t.near(height_at(0, -3), 4.5)
    upper.y = 2
    t.step()
    t.at(loose:GetWorldPosition(), 3, 2, 0)
end)

t.case("a heightfield is the terrain's surface, through edits and moves", function()
    local actor = place("land", '"Terrain": {"columns": 21, "rows": 12, "size": [40, 5, 22]}, "Collider3D": {}')
    local land = actor:GetComponent("Terrain")
    for _, change in ipairs({
        function() land:Raise(Vector3(3, 0, 2), 9, 4) end,
        function() land:Raise(Vector3(-19, 0, 10), 5, 0.7) end,
        function() land:Raise(Vector3(20, 0, -11), 4, -0.5) end,
        function() land:Raise(Vector3(-5, 0, -3), 6, 20) end,
        function() actor.transform.scale, actor.transform.y = Vector3(-1, 0.5, 1.5), 2 end,
        function() land.size = Vector3(50, 3, 30) end,
    }) do
        change()
        t.step()
        for _ = 1, 100 do
            local x, z = math.random() * 39.8 - 19.9, math.random() * 21.8 - 10.9
            within(height_at(x, z), land:GetHeight(x, z), 0.03)
        end
    end
    t.equal(height_at(0, 23), nil)
end)

t.case("a body lands in each pit that is dug in a terrain of any resolution", function()
    local fields = '"Terrain": {"columns": 131, "rows": 70, "size": [130, 20, 69]}, "Collider3D": {}'
    local land = place("land", fields):GetComponent("Terrain")
    land:Flatten(Vector3(0, 15, 0), 63)
    for pit = 1, 3 do
        t.step()
        local x = pit * 30 - 55
        land:Flatten(Vector3(x, 3, 5), 12)
        local crate = place("crate", '"Collider3D": {}, "Rigidbody3D": {}')
        crate.transform.position = Vector3(x, 4, 5)
        t.step(60)
        within(crate.transform.y, 3.5, 0.03)
    end
end)

-- Contacts

t.case("a landing tells each side where and how hard", function()
    local listen, notes = listeners()
    local below = listen(floor())
    local _, _, ball = body("ball", '"shape": "sphere"', '"gravity_scale": 0, "start_velocity": [0, -1, 0]', 2, 0.6, 3)
    local above = listen(ball)
    t.step(20)
    assert(notes():find("^CollisionEnter %a+, CollisionEnter %a+$"))
    t.at(above.last.normal, 0, 1, 0)
    t.at(below.last.normal, 0, -1, 0)
    t.at(above.last.relative_velocity, 0, -1, 0)
    t.at(below.last.relative_velocity, 0, 1, 0)
    within((above.last.point - Vector3(2, 0, 3)):Length(), 0, 0.02)
    t.equal(above.last.collider, ball)
    t.equal(below.last.other_collider, ball)
end)

t.case("sleep neither ends a contact nor begins one", function()
    local listen, notes = listeners()
    floor()
    local zone = solid("zone", '"trigger": true, "size": [3, 1.5, 3]')
    local rigid, transform, box = body("box", "", "", 0, 2)
    listen(box)
    t.step(120)
    t.equal(rigid:IsAwake(), false)
    t.equal(notes(), "TriggerEnter zone, CollisionEnter floor")
    rigid:Wake()
    t.step(120)
    t.equal(notes(), "")

    zone.transform.x = 9
    t.step(2)
    zone.transform.x = 0
    t.step(2)
    t.equal(rigid:IsAwake(), false)
    t.equal(notes(), "TriggerExit zone, TriggerEnter zone")
    transform.y = 9
    t.step()
    t.equal(notes(), "TriggerExit zone, CollisionExit floor")
end)

t.case("whatever takes a sleeper away sends its exit", function()
    local listen, notes = listeners()
    listen(floor())
    for i, remove in ipairs({
        Actor.Destroy,
        function(actor) actor:SetEnabled(false) end,
        function(actor) actor:GetComponent("Collider3D").enabled = false end,
        function(actor) actor:GetComponent("Rigidbody3D").enabled = false end,
        function(actor) actor:GetComponent("Collider3D").mask = 0 end,
        function(actor) actor:GetComponent("Rigidbody3D").body_type = "static" end,
        function(actor) actor:RemoveComponent(actor:GetComponent("Collider3D")) end,
        function(actor) actor:RemoveComponent(actor:GetComponent("Rigidbody3D")) end,
    }) do
        local _, _, box = body("box", "", "", 3 * i, 0.6)
        t.step(60)
        t.equal(notes(), "CollisionEnter box")
        remove(box)
        t.step()
        t.equal(i .. notes(), i .. "CollisionExit box")
    end
end)

t.case("a body that leaves and comes back between two steps is met again", function()
    local listen, notes = listeners()
    listen(floor())
    local rigid = body("box", "", '"stay_awake": true', 0, 0.6)
    t.step(30)
    rigid.enabled = false
    rigid:GetVelocity()
    rigid.enabled = true
    t.step(2)
    rigid.enabled = false
    t.step()
    t.equal(notes(), "CollisionEnter box, CollisionExit box")
end)

t.case("two actors touch once, however many colliders they have", function()
    local listen, notes = listeners()
    place("road", [["a": {"type": "Collider3D", "size": [4, 1, 4], "friction": 0},
        "b": {"type": "Collider3D", "size": [4, 1, 4], "friction": 0, "offset": [3, -0.001, 0]}]])
    local _, _, ball = body("ball", '"shape": "sphere"', '"start_velocity": [3, 0, 0]', 0, 1.05)
    listen(ball)
    t.step(150)
    t.equal(notes(), "CollisionEnter road, CollisionExit road")
end)

t.case("a trigger on a body meets the level, but not its own body", function()
    local listen, notes = listeners()
    solid("wall", "", 3, 2)
    solid("gate", '"trigger": true', 6, 2)
    listen(solid("still", '"trigger": true, "size": [1, 0.5, 1]', 3, 2.6))
    local _, _, ship = body("ship", "", '"gravity_scale": 0, "start_velocity": [6, 0, 0]')
    local radar = solid("radar", '"trigger": true, "size": [1, 4, 1]')
    radar:SetParent(ship)
    listen(radar)
    t.step(90)
    t.equal(notes(), "TriggerEnter wall, TriggerExit wall, TriggerEnter gate, TriggerExit gate")
end)

t.case("an actor that a script makes hears of what it touches at birth, once it has started", function()
    local listen, notes = listeners()
    local _, _, crate = body("crate", "", '"gravity_scale": 0')
    listen(crate)
    t.template("blast", '{"name": "blast", "components": {"Collider3D": {"trigger": true}, "Ear": {}}}')
    local bomb = t.instance("Bomb", [[Bomb = {}
        function Bomb:OnUpdate()
            self.blast = self.lit and Actor.Instantiate("blast") or self.blast
            self.lit = false
        end]])
    t.step(60)
    bomb.lit = true
    t.step()
    t.equal(notes(), "TriggerEnter blast")
    t.step(5)
    t.equal(notes(), "TriggerEnter crate")
    Actor.Destroy(bomb.blast)
    t.step(2)
    notes()

    bomb.lit = true
    t.step()
    Actor.Destroy(crate)
    t.step(2)
    t.contains(notes(), "TriggerEnter blast, TriggerEnter crate, ")
end)

t.case("a contact is a signal too", function()
    local notes = t.notes()
    t.script("Bell", 'Bell = { Ring = function(self, emitter, other) note(other:GetName()) end }')
    t.template("zone", [[{"id": "z", "components": {"Collider3D": {"trigger": true}, "Bell": {},
        "Signals": {"connections": [{"signal": "OnTriggerEnter", "target": {"$actor": "z"}, "method": "Ring"}]}}}]])
    Actor.Instantiate("zone")
    body("box", "", "", 0, 2)
    t.step(60)
    t.equal(notes(), "box")
end)

-- Queries

t.case("rays find what they enter, nearest first, as filtered", function()
    solid("far", '"shape": "sphere", "layer": 31', 8)
    solid("zone", '"trigger": true', 5)
    local near = solid("near", "", 2)
    solid("around", "")
    local from, along = Vector3(0, 0, 0), Vector3(9, 0, 0)
    local hit = Physics3D.Raycast(from, along, 2)
    t.at(hit.point, 1.5, 0, 0)
    t.at(hit.normal, -1, 0, 0)
    t.near(hit.distance, 1.5)
    t.equal(Physics3D.Raycast(from, along, 1.4), nil)
    t.equal(Physics3D.Raycast(from, along, 9, { ignore = near }).is_trigger, true)
    t.equal(names(Physics3D.RaycastAll(from, along)), "near zone far")
    t.equal(names(Physics3D.RaycastAll(from, along, 9, { triggers = false })), "near far")
    t.equal(names(Physics3D.RaycastAll(from, along, 9, 1 << 31)), "far")
    Actor.Destroy(near)
    t.equal(names(Physics3D.RaycastAll(from, along, 9, { mask = ~(1 << 31) })), "zone")
    t.raises('"layer" as a number is no option', Physics3D.Raycast, from, along, 9, { layer = 1 })
end)

t.case("shapes are cast and overlapped", function()
    floor()
    solid("post", '"shape": "cylinder"', 5, 3)
    local above = Vector3(0, 5, 0)
    local hit = Physics3D.SphereCast(above, 2, DOWN, 9)
    within(hit.distance, 3, 1e-3)
    within((hit.point:Length() + (hit.normal - Vector3(0, 1, 0)):Length()), 0, 0.01)
    within(Physics3D.BoxCast(above, Vector3(1, 2, 3), DOWN, 9).distance, 4, 1e-3)
    within(Physics3D.BoxCast(above, Vector3(1, 2, 3), DOWN, 9, { rotation = { 90, 0, 0 } }).distance, 3.5, 1e-3)
    within(Physics3D.CapsuleCast(above, 0.5, 3, DOWN, 9).distance, 3.5, 1e-3)
    t.equal(names(Physics3D.OverlapPoint(Vector3(5.3, 3, 0.3))), "post")
    t.equal(names(Physics3D.OverlapPoint(Vector3(5.4, 3, 0.4))), "")
    t.equal(names(Physics3D.OverlapSphere(Vector3(5, 1.5, 0), 1.6)), "floor post")
    t.equal(names(Physics3D.OverlapSphere(Vector3(5, 1.5, 0), 0.9)), "")
    t.equal(names(Physics3D.OverlapBox(Vector3(0, 3, 0), Vector3(9.1, 1, 1))), "post")
    t.equal(names(Physics3D.OverlapCapsule(Vector3(0, 3, 0), 1, 6.1)), "floor")
end)

t.case("no ray slips through a seam of a mesh", function()
    local positions = {}
    for cell = 0, 99 do
        for _, corner in ipairs({ { 0, 0 }, { 0, 1 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 1, 0 } }) do
            positions[#positions + 1] = { cell % 10 - 5 + corner[1], 0, cell // 10 - 5 + corner[2] }
        end
    end
    Mesh.Create("grid", { positions = positions })
    solid("grid", '"mesh": "grid"')
    for seam = -4, 4 do
        for _, off in ipairs({ 0, 1e-12, -1e-12, 1e-6, -1e-6 }) do
            within(height_at(seam + off, 0.5), 0, 1e-4)
            within(height_at(0.5, seam + off), 0, 1e-4)
        end
    end
end)

t.case("a fast body enters and leaves each thin trigger on its way once, if their layers meet", function()
    local notes = t.notes()
    t.script("Gate", [[Gate = {}
        function Gate:OnTriggerEnter(contact) note(("in %.2f"):format(contact.point.x)) end
        function Gate:OnTriggerExit() note("out") end]])
    for x, mask in pairs({ [8] = -1, [9] = 2, [7] = -1, [20] = -1, [32] = -1 }) do
        solid("gate", '"size": [0.02, 4, 4], "trigger": true, "mask": ' .. mask, x + 0.01):AddComponent("Gate")
    end
    solid("wall", "", 31)
    body("shot", '"shape": "sphere", "size": [0.2, 0.2, 0.2]', '"gravity_scale": 0, "start_velocity": [300, 0, 0]')
    t.step(20)
    t.equal(notes(), "in 7.00, in 8.00, out, out, in 20.00, out")
end)

-- Bad input

t.case("a shape that cannot be is reported under its actor's name", function()
    for fields, complaint in pairs({
        ['"points": [[0, 0, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]]'] = "its convex hull is flat",
        ['"points": [[0, 0, 0]]'] = "its convex hull is flat",
        ['"shape": "convex_hull", "mesh": "plane"'] = "its convex hull is flat",
        ['"points": [[0, 0, 0], [1e30, 1, 0]]'] = "its points must be finite",
        ['"shape": "mesh"'] = 'it needs "mesh"',
        ['"shape": "heightfield"'] = "a heightfield needs a Terrain",
    }) do
        local name = "odd" .. #fields
        body(name, fields, "")
        t.step(2)
        t.contains(t.log(), 'the Collider3D of "' .. name .. '" is left out: ' .. complaint)
    end
end)

t.case("a scale or a pose out of range is reported, and works again once it is mended", function()
    local rigid, transform = body("odd", "", '"gravity_scale": 0')
    for _, case in ipairs({
        { "scale", Vector3(1, 0, 1), 'the Collider3D of "odd" has a size or a scale of zero' },
        { "scale", Vector3(1e8, 1, 1), 'the Collider3D of "odd" is too large' },
        { "scale", Vector3(1e30, 1, 1), 'the Collider3D of "odd" is left out until its scale' },
        { "position", Vector3(1e30, 0, 0), 'the Rigidbody3D of "odd" is left out until' },
    }) do
        transform[case[1]] = case[2]
        t.step(2)
        t.contains(t.log(), case[3])
        transform.scale, transform.position = Vector3(1, 1, 1), Vector3(0, 0, 0)
        t.step()
        t.near(height_at(0, 0), 0.5)
    end
    rigid:SetVelocity(Vector3(1e30, 0, 0))
    t.contains(t.log(), 'the velocity for "odd" must be finite')
    rigid:AddImpulse(Vector3(1e9, 0, 0))
    within(rigid:GetVelocity().x, 500, 1e-3)
    t.equal(Physics3D.Raycast(Vector3(0, 9, 0), Vector3(0, 0, 0)), nil)
    t.contains(t.log(), "a 3D cast needs a finite direction")
    t.equal(#Physics3D.OverlapSphere(Vector3(0, 0, 0), 0 / 0), 0)
    t.contains(t.log(), "the size of a 3D query")
end)
