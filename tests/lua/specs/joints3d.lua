-- Joint3D. Unless a case says otherwise, a body is a cube of 1 m and 1 kg that nothing damps.
local t = ...

local g = 9.81

local function within(actual, expected, tolerance)
    local close = math.abs(actual - expected) <= tolerance
    if not close then
        error(("expected %g within %g, got %g"):format(expected, tolerance, actual), 2)
    end
end

local function close(vector, x, y, z, tolerance)
    if (vector - Vector3(x, y, z)):Length() > tolerance then
        error(("expected (%g, %g, %g), got %s"):format(x, y, z, vector), 2)
    end
end

local function assign(component, fields)
    for name, value in pairs(fields or {}) do
        component[name] = value
    end
    return component
end

local function body(name, position, fields, size)
    local actor = t.spawn(name, '"Collider3D": {}, "Rigidbody3D": {"angular_friction": 0}')
    actor.transform.position = position
    actor:GetComponent("Collider3D").size = size or { 1, 1, 1 }
    return actor, assign(actor:GetComponent("Rigidbody3D"), fields)
end

local function join(actor, fields)
    return assign(actor:AddComponent("Joint3D"), fields)
end

local weightless = { gravity_scale = 0 }

-- The mean time between the ticks at which the reading goes from below `middle` to above it.
local function period(read, middle, ticks)
    local first, last, count, before = nil, nil, -1, math.huge
    for tick = 1, ticks do
        t.step()
        local now = read() - middle
        if before < 0 and now >= 0 then
            last = tick - now / (now - before)
            first, count = first or last, count + 1
        end
        before = now
    end
    return (last - first) / count / 60
end

t.case("a pendulum has the period of its length and inertia, on each kind that lets it swing", function()
    for lane, kind in ipairs({ "point", "hinge", "cone", "swing_twist", "distance", "rope" }) do
        local is_tether = lane > 4
        local bob = body("bob", { 0, 0, 3 * lane }, { start_velocity = { 0.3, 0, 0 }, stay_awake = true })
        local joint = join(bob, { kind = kind, axis = lane == 2 and { 0, 0, 1 } or nil })
        assign(joint, is_tether and { other_anchor = { 0, 2, 3 * lane } } or { anchor = { 0, 2, 0 } })
        local length = is_tether and 2 or 2 + 1 / 6 / 2
        within(period(function()
            return bob.transform.x
        end, 0, 400), 2 * math.pi * math.sqrt(length / g), 0.01)
    end
end)

t.case("a fixed joint bears the weight and its moment", function()
    local beam = body("beam", { 2, 0, 0 }, { mass = 3 })
    local joint = join(beam, { anchor = { -2, 0, 0 } })
    t.equal(joint:IsConnected(), false)
    t.step(120)
    t.equal(joint:IsConnected(), true)
    close(beam.transform.position, 2, 0, 0, 2e-3)
    close(joint:GetReactionForce(), 0, 3 * g, 0, 0.1)
    close(joint:GetReactionTorque(), 0, 0, 6 * g, 0.2)
end)

t.case("a hinge stops at either limit, and new limits count from the same rest", function()
    for side = -1, 1, 2 do
        local arm = body("arm", { 2 * side, 0, 3 * side })
        local joint = join(arm, { kind = "hinge", anchor = { -2 * side, 0, 0 }, axis = { 0, 0, 1 } })
        assign(joint, { has_limit = true, lower_limit = -30, upper_limit = 30 })
        t.step(120)
        within(joint:GetAngle(), -30 * side, 0.2)
        close(joint:GetReactionTorque(), 0, 0, side * g * math.sqrt(3), 0.3)
        assign(joint, { lower_limit = -60, upper_limit = 60 })
        t.step(120)
        close(arm.transform.position, side, -math.sqrt(3), 3 * side, 0.01)
        close(joint:GetRotation(), 0, 0, -60 * side, 0.2)
    end
end)

t.case("a hinge's motor reaches a speed as fast as its torque lets it, or an angle", function()
    local wheel = body("wheel", { 0, 0, 0 }, { mass = 6 })
    wheel.transform.rotation = { 20, 30, 40 }
    local joint = join(wheel, { kind = "hinge", has_motor = true, motor_speed = 400, max_torque = 2 })
    t.step(60)
    within(joint:GetAngularSpeed(), math.deg(2), 0.5)
    t.step(180)
    within(joint:GetAngularSpeed(), 400, 0.1)
    within(joint:GetSwing(), 0, 0.05)
    assign(joint, { motor_mode = "position", motor_target = -120, max_torque = 1000 })
    t.step(120)
    within(joint:GetAngle(), -120, 0.1)
end)

t.case("a slow motor does not fall asleep, and one that has arrived does", function()
    local hand, rigidbody = body("hand", { 0, 0, 0 })
    local joint = join(hand, { kind = "hinge", has_motor = true, motor_speed = 0.5 })
    assign(joint, { has_limit = true, upper_limit = 2 })
    t.step(180)
    within(joint:GetAngle(), 1.5, 0.02)
    t.step(120)
    t.equal(rigidbody:IsAwake(), false)
end)

t.case("friction stops a hinge in the time that its torque says", function()
    local wheel = body("wheel", { 0, 0, 0 }, { mass = 6, start_angular_velocity = { 0, math.deg(3), 0 } })
    local joint = join(wheel, { kind = "hinge", friction = 2 })
    t.step(60)
    within(joint:GetAngularSpeed(), math.deg(1), 0.5)
    t.step(40)
    within(joint:GetAngularSpeed(), 0, 0.01)
end)

t.case("a spring swings at its frequency, whatever the mass and the arm", function()
    for lane, kind in ipairs({ "hinge", "fixed", "slider", "distance" }) do
        local actor, rigidbody = body("bob", { 0, 0, 5 * lane }, { gravity_scale = 0, mass = 7, stay_awake = true })
        local joint = join(actor, { kind = kind, frequency = 1, damping_ratio = 0 })
        joint.anchor, joint.axis = { 0, 0, lane < 3 and 1 or 0 }, lane < 3 and { 0, 1, 0 } or { 1, 0, 0 }
        if kind == "distance" then
            joint.other_anchor = { -3, 0, 20 }
        end
        rigidbody:SetVelocity({ 0.5, 0, 0 })
        within(period(function()
            return actor.transform.x
        end, 0, 200), 1, 0.015)
    end
end)

t.case("a slider runs down its axis to its limit, and its motor brings it back", function()
    local cart = body("cart", { 0, 0, 0 })
    local joint = join(cart, { kind = "slider", axis = { 4, 3, 0 } })
    assign(joint, { has_limit = true, lower_limit = -5, upper_limit = 1 })
    t.step(30)
    within(joint:GetSpeed(), -0.6 * g / 2, 0.01)
    t.step(120)
    close(cart.transform.position, -4, -3, 0, 0.01)
    close(joint:GetReactionForce(), 0, g, 0, 0.05)
    assign(joint, { has_motor = true, motor_speed = 2 })
    t.step(60)
    within(joint:GetTranslation(), -3, 0.01)
    assign(joint, { motor_mode = "position", motor_target = 0.5 })
    t.step(120)
    within(joint:GetTranslation(), 0.5 - 0.6 * g / (10 * math.pi) ^ 2, 2e-3)
end)

t.case("a rope is slack until its length, and can be wound in", function()
    local load = body("load", { 0, -1, 0 })
    local joint = join(load, { kind = "rope", length = 3 })
    t.step(30)
    within(joint:GetSpeed(), g / 2, 0.01)
    t.step(90)
    within(joint:GetTranslation(), 3, 5e-3)
    close(joint:GetReactionForce(), 0, g, 0, 0.05)
    joint.length = 2
    t.step(60)
    within(load.transform.y, -2, 5e-3)
end)

t.case("a cone limits the swing, and a swing_twist the twist too", function()
    for lane, kind in ipairs({ "cone", "swing_twist" }) do
        local arm, rigidbody = body("arm", { 1, 0, 3 * lane }, { angular_friction = 2 })
        local joint = join(arm, { kind = kind, anchor = { -1, 0, 0 }, axis = { 1, 0, 0 }, swing_limit = 30 })
        assign(joint, { lower_limit = -10, upper_limit = 20 })
        t.step(120)
        within(joint:GetSwing(), 30, 0.3)
        within(arm.transform.y, -0.5, 0.01)
        close(joint:GetReactionTorque(), 0, 0, g * math.sqrt(3) / 2, 0.2)
        for _ = 1, 60 do
            rigidbody:AddTorque(arm.transform:GetRight() * 0.4)
            t.step()
        end
        assert(lane == 1 and joint:GetAngle() > 30 or math.abs(joint:GetAngle() - 20) < 0.3)
    end
end)

t.case("six_dof has limits and a motor in the axes of its body at rest", function()
    local block = body("block", { 0, 0, 0 }, weightless)
    block.transform.rotation = { 0, 90, 0 }
    local joint = join(block, { kind = "six_dof", linear_upper = { 2, 1, 0 }, angular_lower = { 0, 0, -40 } })
    assign(joint, { has_motor = true, linear_target = { 1, 1, 1 }, angular_target = { 30, 30, -30 } })
    t.step(180)
    close(joint:GetOffset(), 2, 1, 0, 0.02)
    close(block.transform.position, 0, 1, -2, 0.02)
    close(joint:GetRotation(), 0, 0, -40, 0.6)
    assign(joint, { motor_mode = "position", linear_target = { 0.5, 0.25, 0 }, angular_target = { 0, 0, -10 } })
    t.step(120)
    close(joint:GetOffset(), 0.5, 0.25, 0, 2e-3)
    close(joint:GetRotation(), 0, 0, -10, 0.1)
end)

t.case("the motor of a point joint takes Euler angles, or a spin", function()
    local head, rigidbody = body("head", { 0, 0, 0 })
    local joint = join(head, { kind = "point", axis = { 1, 2, 3 }, has_motor = true, angular_target = { 0, 0, 50 } })
    t.step(10)
    close(rigidbody:GetAngularVelocity(), 0, 0, 50, 0.1)
    assign(joint, { motor_mode = "position", angular_target = { 10, -50, 30 } })
    t.step(120)
    close(joint:GetRotation(), 10, -50, 30, 0.1)
    close(head.transform:GetWorldRotation(), 10, -50, 30, 0.1)
end)

t.case("joined bodies pass through each other unless they are told to collide", function()
    local base = body("base", { 0, 0, 0 }, { body_type = "static" })
    local lid = body("lid", { 0, 1.5, 0 })
    local joint = join(lid, { kind = "slider", other = base, collide_connected = true })
    t.step(90)
    within(lid.transform.y, 1, 0.01)
    joint.collide_connected = false
    t.step(15)
    within(lid.transform.y, 1 - g / 32, 0.04)
    joint.enabled = false
    t.step(90)
    within(lid.transform.y, 1, 0.01)
end)

t.case("too great a load breaks it, once, and it can be mended", function()
    local notes = t.notes()
    t.script("Snap", [[Snap = {}
        function Snap:OnJointBreak(actor, other) note(actor:GetName() .. " " .. other:GetName()) end]])
    local hook = t.spawn("hook", '"Collider3D": {}')
    local load, rigidbody = body("load", { 0, -2, 0 }, { mass = 10 })
    load:AddComponent("Snap")
    local joint = join(load, { kind = "point", other = hook, break_force = 100 })
    t.step(60)
    t.equal(joint.broken, false)
    rigidbody.mass = 10.5
    t.step(30)
    t.equal(notes(), "load hook")
    assert(joint.broken and load.transform.y < -3)
    joint.break_force, joint.broken = 0, false
    t.step(30)
    close(load.transform.position, 0, -2, 0, 0.01)
    assign(joint, { kind = "fixed", anchor = { 1, 0, 0 }, break_torque = 90 })
    t.step(5)
    t.equal(notes(), "load hook")
end)

t.case("it outlasts whatever is done to its bodies", function()
    local hook, hook_body = body("hook", { 0, 0, 0 }, { body_type = "kinematic" })
    local load, load_body = body("load", { 0, -2, 0 })
    local joint = join(load, { other = hook })
    local function holds(x)
        t.step(60)
        t.equal(joint:IsConnected(), true)
        close(load.transform.position, x, -2, 0, 0.01)
    end
    holds(0)
    assign(load:GetComponent("Collider3D"), { shape = "sphere", offset = { 0.5, 0, 0 } })
    holds(0)
    hook_body.body_type = "static"
    holds(0)
    hook.transform.x = 1
    holds(1)
    load_body.body_type = "static"
    t.step()
    t.equal(joint:IsConnected(), false)
    load_body.body_type = "dynamic"
    hook:SetEnabled(false)
    t.step(20)
    assert(load.transform.y < -2.4)
    hook:SetEnabled(true)
    holds(1)
    hook:RemoveComponent(hook_body)
    holds(1)
    Actor.Destroy(hook)
    t.step(30)
    assert(load.transform.y < -3 and not joint:IsConnected() and not joint.broken)
end)

t.case("anchors are scaled with their actors, and an actor may have several joints", function()
    local sign = body("sign", { 0, -1, 0 }, { mass = 2 })
    sign.transform.scale = { 4, 1, 1 }
    local left = join(sign, { kind = "rope", anchor = { -0.5, 0, 0 }, other_anchor = { -2, 0, 0 } })
    local right = join(sign, { kind = "rope", anchor = { 0.5, 0, 0 }, other_anchor = { 2, 0, 0 } })
    t.step(60)
    within(left.rest_length, 1, 1e-5)
    close(left:GetReactionForce(), 0, g, 0, 0.1)
    close(right:GetReactionForce(), 0, g, 0, 0.1)
    sign.transform.scale = { 2.8, 1, 1 }
    t.step(120)
    within(sign.transform.y, -0.8, 0.01)
end)

t.case("a clone and a saved game go on from the middle of a swing", function()
    local post = body("post", { 0, 0, 0 }, { body_type = "static" })
    local arm = body("arm", { 2, 0, 0 })
    arm:SetParent(post)
    local joint = join(arm, { kind = "hinge", other = post, anchor = { -2, 0, 0 }, axis = { 0, 0, 1 } })
    t.step(25)
    Scene.Save("swing.scene")
    local twin = post:Clone()
    twin.transform.z = 5
    t.step(20)
    local angle = joint:GetAngle()
    assert(angle < -60)
    within(twin:GetChildren()[1]:GetComponent("Joint3D"):GetAngle(), angle, 0.1)
    Scene.Load("swing.scene")
    t.step(20)
    within(Actor.Find("arm"):GetComponent("Joint3D"):GetAngle(), angle, 0.1)
end)

t.case("a joint that cannot be as it is given says so by its actor's name", function()
    local function reports(name, fields, complaint)
        local actor = t.spawn(name, '"Rigidbody3D": {}, "Joint3D": {' .. fields .. "}")
        t.step(2)
        t.contains(t.log(), 'the Joint3D of "' .. name .. '" ' .. complaint)
        return actor:GetComponent("Joint3D"), actor
    end
    t.at(reports("a", '"kind": "hinge", "axis": [0, 0, 0]', 'has an "axis" of zero').axis, 0, 1, 0)
    reports("b", '"kind": "hinge", "has_limit": true, "upper_limit": 270', "has a limit beyond 180")
    reports("c", '"kind": "six_dof", "linear_lower": [0, 1, 0]', "has a lower limit above its upper one")
    reports("far", '"anchor": [200, 0, 0]', "has an anchor too far from so small a body")
    local reversed = '"kind": "slider", "has_limit": true, "lower_limit": 1, "upper_limit": -1'
    local joint, actor = reports("d", reversed, "has a lower limit above its upper one")
    t.step(60)
    within(joint:GetTranslation(), -1, 0.01)
    joint.other = actor
    t.step()
    t.contains(t.log(), 'of "d" has its own actor as "other"')
    joint.other = t.spawn("ghost", '"Joint3D": {}')
    t.step()
    local log = t.log()
    t.contains(log, 'of "d" has an "other" with neither')
    t.contains(log, 'of "ghost" has no Rigidbody3D beside it')
end)

local function ground(x)
    local actor = t.spawn("ground", '"Collider3D": {"size": [10, 1, 10]}')
    actor.transform.position = { x, -0.5, 0 }
    return actor
end

local function hero_at(x)
    local actor = t.spawn("hero", '"CharacterController": {}')
    actor.transform.x = x
    return actor:GetComponent("CharacterController"), actor.transform
end

t.case("a character opens a door, which closes behind it", function()
    for lane, mass in ipairs({ 1, 30 }) do
        local x = 20 * lane
        ground(x)
        local door = body("door", { x, 1.05, 0 }, { mass = mass }, { 0.06, 2, 1.1 })
        local hinge = join(door, { kind = "hinge", anchor = { 0, 0, -0.55 }, frequency = 0.5 })
        assign(hinge, { has_limit = true, lower_limit = -100, upper_limit = 100 })
        local hero, at = hero_at(x - 2)
        local widest = 0
        for _ = 1, 120 do
            hero:Move({ 2.5, 0, 0 })
            t.step()
            widest = math.max(widest, hinge:GetAngle())
            within(hinge:GetSwing() + 100 * hinge:GetTranslation(), 0, 1)
        end
        assert(widest > 50 and widest < 110 and at.x > x + 2)
        t.step(360)
        within(hinge:GetAngle(), 0, 0.2)
    end
end)

-- Twenty planks across 10 m, each hinged to the one before, and the last to the world as well.
local function bridge(mass, kind, sag)
    local function knot(i)
        return Vector3(i / 2, -0.04 - sag * (1 - (i / 10 - 1) ^ 2), 0)
    end
    local joints, planks = {}, {}
    local function link(plank, other, along)
        for _, z in ipairs(kind == "hinge" and { 0 } or { -0.7, 0.7 }) do
            local fields = { kind = kind, other = other, anchor = { along, 0, z }, axis = { 0, 0, 1 } }
            joints[#joints + 1] = join(plank, fields)
        end
    end
    for i = 1, 20 do
        local span = knot(i) - knot(i - 1)
        planks[i] = body("plank", knot(i) - span / 2, { mass = mass, angular_friction = 0.05 }, { 0.44, 0.08, 1.5 })
        planks[i].transform.rotation = math.deg(math.atan(span.y, span.x))
        link(planks[i], planks[i - 1], -span:Length() / 2)
        if i == 20 then
            link(planks[i], nil, span:Length() / 2)
        end
    end
    return joints
end

for _, trial in ipairs({ { 1, "hinge", 0 }, { 1, "point", 0.6 }, { 10, "hinge", 0.6 } }) do
    local name = "a character crosses a bridge of %g kg planks on %s joints that sags %g m"
    t.case(name:format(table.unpack(trial)), function()
        ground(-5)
        ground(15)
        local joints = bridge(table.unpack(trial))
        local hero, at = hero_at(-1)
        local function go(speed, ticks)
            for _ = 1, ticks do
                hero:Move({ speed, 0, 0 })
                t.step()
                assert(hero.grounded and at.y > -1.7)
                for _, joint in ipairs(joints) do
                    assert(joint:GetTranslation() < 0.04)
                end
            end
        end
        at.z = 0.4
        go(0, 30)
        go(4, 90)
        go(0, 240)
        within(at.x, 5, 0.2)
        assert(hero.ground_velocity:Length() < 0.5 and at.y < -0.6)
        hero:Jump(5)
        t.step(70)
        go(4, 105)
        close(at.position, 12, 0, 0.4, 0.3)
    end)
end

t.case("a chain of small links that swings a weight stays together", function()
    local weights = {}
    for lane, kind in ipairs({ "fixed", "point", "hinge", "cone" }) do
        local link
        for i = 1, 8 do
            local other = link
            link = t.spawn("link", ([["Collider3D": {"size": [0.1, 0.1, 0.1]}, "Rigidbody3D": {"mass": %d},
                "Joint3D": {"kind": "%s", "anchor": [-0.5, 0, 0], "axis": [0, 0, 1] }]]):format(i < 8 and 1 or 30, kind))
            link.transform.position = { i, 0, lane }
            link:GetComponent("Joint3D").other = other
        end
        weights[lane] = link.transform
    end
    for _ = 1, 240 do
        t.step()
        for _, weight in ipairs(weights) do
            assert(Vector2(weight.x, weight.y):Length() < 8.6)
        end
    end
end)
