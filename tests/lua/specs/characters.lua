-- CharacterController. Unless a case says otherwise it is 1.8 m high and 0.6 m wide, and walks along +X.
local t = ...

local function within(actual, expected, tolerance)
    local close = math.abs(actual - expected) <= tolerance
    if not close then
        error(("expected %g within %g, got %g"):format(expected, tolerance, actual), 2)
    end
end

local function box(name, position, size, body, fields)
    local collider = ('"Collider3D": {"size": [%s]%s}'):format(table.concat(size, ", "), fields or "")
    local actor = t.spawn(name, collider .. (body and ', "Rigidbody3D": {' .. body .. "}" or ""))
    actor.transform.position = position
    return actor
end

local function floor(z)
    return box("floor", { 0, -0.5, z or 0 }, { 80, 1, 20 })
end

-- Its top rises along +X, through the point (x, 0, z).
local function ramp(degrees, x, z, fields)
    local angle = math.rad(degrees)
    local actor = box("ramp", { x + math.sin(angle) / 2, -math.cos(angle) / 2, z }, { 40, 1, 4 }, nil, fields)
    actor.transform.rotation = degrees
    return actor
end

local function character(position, fields, more)
    local actor = t.spawn("hero", '"CharacterController": {' .. (fields or "") .. "}" .. (more or ""))
    actor.transform.position = position
    return actor:GetComponent("CharacterController"), actor.transform, actor
end

local function walk(hero, velocity, ticks, each)
    for _ = 1, ticks do
        hero:Move(velocity)
        t.step()
        if each then
            each()
        end
    end
end

local function on_ground(hero)
    return function()
        assert(hero.grounded, "it has left the ground")
    end
end

local meshes = { "", ', "shape": "mesh", "mesh": "box"' }

t.case("it falls freely, lands with its feet on the floor, and stays there to the last bit", function()
    local ground = floor()
    local hero, at = character({ 1, 3, 2 })
    t.step(30)
    within(at.y, 3 - 9.81 / 8, 1e-4)
    t.equal(hero.grounded, false)
    t.equal(hero:Jump(5), false)
    t.step(30)
    within(at.y, 0, 1e-3)
    t.equal(hero.ground, ground)
    t.at(hero.ground_normal, 0, 1, 0)
    local rest = at.position
    t.step(60)
    t.equal((at.position - rest):Length(), 0.0)
    t.at(hero.velocity, 0, 0, 0)
end)

t.case("a move lasts one tick, and the seams of a floor do not slow it", function()
    for i = -1, 8 do
        box("tile", { i, -0.5, 0 }, { 1, 1, 1 })
    end
    local hero, at = character({ 0, 0, 0 })
    t.step()
    walk(hero, { 3, 9, 0 }, 120, function()
        within(hero.velocity.x, 3, 0.01)
        within(at.y, 0, 0.005)
    end)
    t.step(5)
    within(at.x, 6, 0.01)
end)

t.case("it slides along a wall, and stands still in a corner", function()
    floor()
    box("wall", { 2.5, 1, 0 }, { 1, 2, 20 })
    box("wall", { 0, 1, 4.5 }, { 20, 2, 1 }).transform.rotation = { 0, 20, 0 }
    local hero, at = character({ 1.6, 0, 0 })
    walk(hero, { 3, 0, 2 }, 60)
    within(at.x, 1.7, 1e-3)
    within(at.z, 2, 1e-3)
    walk(hero, { 3, 0, 2 }, 60)
    walk(hero, { 3, 0, 2 }, 30, function()
        within(hero.velocity:Length(), 0, 0.01)
    end)
end)

t.case("nothing thin is passed at any speed", function()
    floor()
    box("sheet", { 20, 1, 0 }, { 0.02, 2, 20 })
    local hero, at = character({ 0, 0, 0 })
    t.step()
    walk(hero, { 500, 0, 0 }, 5)
    within(at.x, 19.69, 2e-3)
    at.y, hero.air_velocity = 30, { 0, -500, 0 }
    t.step(6)
    within(at.y, 0, 1e-3)
end)

t.case("within its limit it stands on a slope, and walks it both ways at full speed", function()
    for lane, fields in ipairs(meshes) do
        ramp(44, 0, 10 * lane, fields)
        local hero, at = character({ 0, 0.2, 10 * lane })
        t.step(20)
        local rest = at.position
        t.step(60)
        within((at.position - rest):Length(), 0, 1e-4)
        within(at.y, 0.3 / math.cos(math.rad(44)) - 0.3, 1e-3)
        within(hero.ground_normal.x, -math.sin(math.rad(44)), 2e-3)
        for _, speed in ipairs({ 0.2, 6, -0.2, -12 }) do
            walk(hero, { speed, 0, 0 }, 40, function()
                assert(hero.grounded)
                within(hero.velocity.x, speed, 0.02)
                within(hero.velocity.y, speed * math.tan(math.rad(44)), 0.06)
            end)
        end
    end
end)

t.case("it slides off a steeper slope, and neither walking nor jumping takes it up", function()
    for lane, fields in ipairs(meshes) do
        floor(30 * lane)
        ramp(47, 0, 30 * lane, fields)
        local hero, at = character({ 3, 3.36, 30 * lane })
        walk(hero, { 5, 0, 0 }, 30, function()
            t.equal(hero.grounded, false)
        end)
        within(at.y, 3.357 - 9.81 / 8 * math.sin(math.rad(47)) ^ 2, 0.03)
        walk(hero, { 5, 0, 0 }, 60)
        for _, velocity in ipairs({ { 5, 0, 0 }, { 0.1, 0, 0 }, { 0.3, 0, 1.5 } }) do
            walk(hero, velocity, 40, function()
                assert(hero.grounded)
                within(at.y, 0, 2e-3)
            end)
        end
        walk(hero, { 5, 0, 0 }, 200, function()
            hero:Jump(4)
            assert(at.y < 0.83)
        end)
    end
end)

t.case("between two steep slopes it has a footing, and can jump out", function()
    ramp(60, 0, 0)
    ramp(-60, 0, 0)
    local hero, at = character({ 0.4, 2, 0 })
    t.step(60)
    within(at.y, 0.3, 0.01)
    walk(hero, { 0, 0, 1 }, 30, on_ground(hero))
    within(at.z, 0.5, 0.01)
    t.equal(hero:Jump(4), true)
end)

t.case("it stands in the hollow of a ring of boulders, however many they are", function()
    local heroes = {}
    for count = 4, 12 do
        for i = 1, count do
            local place = Vector3(8 * count, 0, 0) + Vector3(0, 0, 1.21):Rotated(Vector3(0, 360 * i / count, 0))
            box("boulder", place, { 2, 2, 2 }, nil, ', "shape": "sphere"')
        end
        heroes[#heroes + 1] = character({ 8 * count + 0.1, 1, 0.05 })
    end
    t.step(90)
    for _, hero in ipairs(heroes) do
        t.equal(hero.grounded, true)
    end
end)

t.case("it takes a step up to its step height and no higher, whatever its speed and radius", function()
    local lane = 0
    local trials = {}
    for _, fields in ipairs(meshes) do
        for _, radius in ipairs({ 0.15, 0.3, 0.6 }) do
            for _, speed in ipairs({ 0.5, 9 }) do
                for _, height in ipairs({ 0.3, 0.32 }) do
                    lane = lane + 3
                    box("floor", { 0, -0.5, lane }, { 80, 1, 2 })
                    box("step", { 16, height - 1, lane }, { 30, 2, 2 }, nil, fields)
                    local hero, at = character({ 0.3, 0, lane }, '"radius": ' .. radius)
                    trials[#trials + 1] = { hero = hero, at = at, speed = speed, climbs = height == 0.3 }
                end
            end
        end
    end
    for _ = 1, 120 do
        for _, trial in ipairs(trials) do
            trial.hero:Move({ trial.speed, 0, 0 })
        end
        t.step()
    end
    for _, trial in ipairs(trials) do
        within(trial.at.y, trial.climbs and 0.3 or 0, 2e-3)
        within(trial.at.x, trial.climbs and 0.3 + 2 * trial.speed or 0.7, trial.climbs and 0.01 or 0.25)
    end
end)

t.case("it keeps its speed and its footing up and down stairs, and can stop anywhere", function()
    floor()
    for i = 1, 10 do
        box("stair", { 11 + 0.22 * i, 0.25 * i - 0.125, 0 }, { 20, 0.25, 4 })
    end
    local hero, at = character({ 0, 0, 0 })
    t.step()
    for _, speed in ipairs({ 2, -2, 8, -8 }) do
        walk(hero, { speed, 0, 0 }, 240 // math.abs(speed), function()
            assert(hero.grounded)
            within(hero.velocity.x, speed, 0.05)
            assert(hero.velocity.y * speed > -0.1)
        end)
        within(at.y, speed > 0 and 2.5 or 0, 2e-3)
    end
    for _ = 1, 30 do
        walk(hero, { 2, 0, 0 }, 3)
        local stop = at.position
        walk(hero, { 0, 0, 0 }, 5, on_ground(hero))
        within((at.position - stop):Length(), 0, 2e-3)
    end
end)

t.case("a wall of low bricks is no staircase, and a low door's sill is no obstacle", function()
    floor()
    for i = 1, 12 do
        box("brick", { 2, 0.2 * i - 0.1, 0 }, { 2, 0.2, 2 })
    end
    box("sill", { 2, 0.075, 5 }, { 0.3, 0.15, 2 })
    box("lintel", { 2, 2.5, 5 }, { 0.3, 1, 2 })
    local hero, at = character({ 0, 0, 0 })
    walk(hero, { 3, 0, 0 }, 60, function()
        within(at.y, 0, 2e-3)
    end)
    at.position = { 0, 0, 5 }
    walk(hero, { 3, 0, 0 }, 60, on_ground(hero))
    within(at.x, 3, 0.01)
end)

t.case("it falls off a ledge that is higher than a step, and does not hang on the edge", function()
    floor()
    box("ledge", { -1, 1, 0 }, { 2, 2, 2 })
    local hero, at = character({ 0.1, 2, 0 })
    t.step(30)
    t.equal(hero.grounded, true)
    within(at.x, 0.1, 1e-3)
    walk(hero, { 1, 0, 0 }, 9)
    t.equal(hero.grounded, false)
    t.step(60)
    within(at.y, 0, 1e-3)
end)

t.case("a jump is as high as its speed says, and ends at a ceiling", function()
    floor()
    box("ceiling", { 5, 2.8, 0 }, { 2, 1, 2 })
    local hero, at = character({ 0, 0, 0 })
    for _, trial in ipairs({ { 0, 25 / 2 / 9.81, 62 }, { 5, 0.5, 27 } }) do
        at.x = trial[1]
        t.step()
        t.equal(hero:Jump(5), true)
        local highest, ticks = 0, 0
        repeat
            t.step()
            highest, ticks = math.max(highest, at.y), ticks + 1
        until hero.grounded
        within(highest, trial[2], 2e-3)
        within(ticks, trial[3], 1)
    end
end)

t.case("it can jump once for a moment after an edge, but not after a throw or a teleport", function()
    box("ledge", { -1, -0.5, 0 }, { 2, 1, 2 })
    local hero, at = character({ 0, 0, 0 })
    local function stand()
        at.position, hero.air_velocity = { -0.5, 0, 0 }, { 0, 0, 0 }
        walk(hero, { 0, 0, 0 }, 2)
    end
    for _, ticks in ipairs({ 4, 6 }) do
        stand()
        while hero.grounded do
            walk(hero, { 5, 0, 0 }, 1)
        end
        t.step(ticks)
        t.equal(hero:Jump(5), ticks == 4)
        t.equal(hero:Jump(5), false)
    end
    stand()
    hero.air_velocity = { 0, 3, 0 }
    t.step()
    t.equal(hero:Jump(5), false)
    stand()
    at.y = 5
    t.step()
    t.equal(hero:Jump(5), false)
end)

t.case("it climbs a mesh of stairs with slanted risers along a seam", function()
    local positions = {}
    local function face(x, y, next_x, next_y)
        for z = -6, 0, 6 do
            local corners = { { x, y, z }, { x, y, z + 6 }, { next_x, next_y, z + 6 }, { next_x, next_y, z } }
            for _, corner in ipairs({ 1, 2, 3, 1, 3, 4 }) do
                positions[#positions + 1] = corners[corner]
            end
        end
    end
    face(-3, 0, 0, 0)
    for i = 1, 10 do
        face(0.35 * (i - 1), 0.2 * (i - 1), 0.35 * i - 0.27, 0.2 * i)
        face(0.35 * i - 0.27, 0.2 * i, i < 10 and 0.35 * i or 9, 0.2 * i)
    end
    Mesh.Create("stairs", { positions = positions })
    t.spawn("stairs", '"Collider3D": {"mesh": "stairs"}')
    local hero, at = character({ -1, 0, 1e-12 })
    t.step()
    walk(hero, { 3, 0, 0 }, 120, on_ground(hero))
    within((at.position - Vector3(5, 2, 0)):Length(), 0, 0.02)
end)

t.case("it enters triggers in the tick in which it reaches them, at any speed", function()
    local notes = t.notes()
    t.script("Gate", [[Gate = {}
        function Gate:OnTriggerEnter() note("in " .. self.actor:GetName()) end
        function Gate:OnTriggerExit() note("out " .. self.actor:GetName()) end]])
    floor()
    for name, x in pairs({ near = 0.53, far = 4, farther = 6 }) do
        box(name, { x, 1, 0 }, { 0.02, 2, 2 }, nil, ', "trigger": true'):AddComponent("Gate")
    end
    local hero = character({ 0, 0, 0 })
    walk(hero, { 3, 0, 0 }, 4)
    t.equal(notes(), "")
    walk(hero, { 3, 0, 0 }, 1)
    t.equal(notes(), "in near")
    t.step(5)
    walk(hero, { 480, 0, 0 }, 1)
    t.equal(notes(), "in far, in farther, out farther, out far, out near")
end)

t.case("without gravity it flies", function()
    local hero, at = character({ 0, 0, 0 }, '"gravity_scale": 0')
    walk(hero, { 1, 2, 3 }, 60)
    t.step(10)
    t.at(at.position, 1, 2, 3)
end)

t.case("it crouches at once, and stands up only where there is room", function()
    floor()
    box("roof", { 3, 1.7, 0 }, { 2, 1, 2 })
    local hero, at = character({ 0, 0, 0 })
    walk(hero, { 3, 0, 0 }, 60)
    within(at.x, 1.7, 2e-3)
    hero.height = 1
    walk(hero, { 3, 0, 0 }, 30)
    hero.height = 1.8
    t.step(5)
    within(hero.current_height, 1.2, 2e-3)
    within(at.y, 0, 1e-3)
    walk(hero, { 3, 0, 0 }, 40)
    within(at.x, 5.2, 0.02)
    t.equal(hero.current_height, hero.height)
    at.position, at.scale = { 0, 0, 0 }, { 0.5, 0.5, 0.5 }
    walk(hero, { 3, 0, 0 }, 60)
    within(at.x, 3, 0.01)
end)

t.case("it rides a platform, however that is moved, and keeps its speed in a jump", function()
    local barge = '"mass": 1e7, "gravity_scale": 0, "start_velocity": [3, 1.2, 0]'
    for lane, body in ipairs({ false, '"body_type": "kinematic"', barge }) do
        local platform = box("platform", { 0, -0.5, 10 * lane }, { 4, 1, 4 }, body).transform
        local hero, at = character({ 1, 0, 10 * lane })
        t.step(2)
        local start = at.position - platform.position
        local function ride()
            if lane < 3 then
                platform.x, platform.y = platform.x + 0.05, platform.y + 0.02
            end
            t.step()
        end
        for _ = 1, 60 do
            ride()
            within((at.position - platform.position - start):Length(), 0, 2e-3)
        end
        within(hero.ground_velocity.x, 3, 0.01)
        within(hero.velocity:Length(), 0, 0.01)
        hero:Jump(4)
        repeat
            ride()
        until hero.grounded
        within((at.position - platform.position - start):Length(), 0, 0.06)
    end
end)

t.case("it goes round with a turning platform, and down with a fast lift", function()
    local platform = box("platform", { 0, -0.5, 0 }, { 8, 1, 8 }, '"body_type": "kinematic"').transform
    local hero, at = character({ 3, 0, 0 })
    t.step()
    for tick = 1, 90 do
        platform.rotation, platform.y = { 0, tick, 0 }, platform.y - 0.5
        t.step()
        assert(hero.grounded)
    end
    within((at.position - Vector3(0, -45, -3)):Length(), 0, 2e-3)
    within(at:GetForward().x, -1, 1e-4)
end)

t.case("it rides a tween, also through a saved game and as a clone", function()
    local platform = box("platform", { 0, -0.5, 0 }, { 8, 1, 8 })
    local hero, at, actor = character({ 1, 0, 0 })
    t.step()
    Tween.By(platform, { position = { 4, 2, 0 } }, 0.5, "in_out_sine")
    t.step(15)
    local twin = actor:Clone()
    twin.transform.z = 2
    walk(hero, { 0, 0, 0 }, 20, on_ground(hero))
    within((at.position - Vector3(5, 2, 0)):Length(), 0, 2e-3)
    within((twin.transform.position - Vector3(5, 2, 2)):Length(), 0, 0.25)
    hero:Jump(5)
    t.step(10)
    Scene.Save("leap.scene")
    t.step(30)
    local y = at.y
    Scene.Load("leap.scene")
    t.step(30)
    t.equal(Actor.Find("hero").transform.y, y)
end)

t.case("a wall beside a platform sweeps it off", function()
    local platform = box("platform", { 0, -0.5, 0 }, { 4, 1, 4 }, '"body_type": "kinematic"').transform
    box("wall", { 2, 1.1, 0 }, { 0.1, 2, 4 })
    local hero, at = character({ 0, 0, 0 })
    for _ = 1, 50 do
        t.step()
        platform.x = platform.x + 0.1
        assert(at.x < 1.651)
    end
    t.equal(hero.grounded, false)
end)

t.case("it is carried once by a platform that is also its parent", function()
    local platform = box("platform", { 0, -0.5, 0 }, { 8, 1, 8 }, '"body_type": "kinematic"')
    platform.transform.rotation = { 0, 90, 0 }
    local hero, at, actor = character({ 1, 0, 0 })
    actor:SetParent(platform, true)
    t.step()
    for _ = 1, 60 do
        platform.transform.z = platform.transform.z + 0.05
        walk(hero, { 2, 0, 0 }, 1, on_ground(hero))
    end
    within((at:GetWorldPosition() - Vector3(3, 0, 3)):Length(), 0, 2e-3)
end)

t.case("a moving wall pushes it, and a light ball does not", function()
    floor()
    local wall = box("wall", { -1, 1, 0 }, { 1, 2, 2 }, '"body_type": "kinematic"').transform
    local _, at = character({ 0, 0, 0 })
    for _ = 1, 40 do
        wall.x = wall.x + 0.05
        t.step()
    end
    within(at.x, 1.8, 2e-3)
    local ball = box("ball", { 1.8, 1, 3 }, { 0.2, 0.2, 0.2 }, '"gravity_scale": 0, "start_velocity": [0, 0, -20]',
        ', "shape": "sphere", "bounciness": 0.5')
    t.step(20)
    within(ball:GetComponent("Rigidbody3D"):GetVelocity().z, 20 * (0.5 * 70 - 1) / 71, 0.5)
    within(at.z, 0, 1e-3)
end)

t.case("it pushes what its strength can move against friction", function()
    floor()
    for lane, trial in ipairs({ { 1, true }, { 80, true }, { 120, false } }) do
        local crate = box("crate", { 1, 0.5, 3 * lane - 6 }, { 1, 1, 1 }, '"mass": ' .. trial[1]).transform
        local hero, at = character({ 0, 0, 3 * lane - 6 })
        walk(hero, { 1, 0, 0 }, 90)
        local x = crate.x
        walk(hero, { 1, 0, 0 }, 60, on_ground(hero))
        within(crate.x - x, trial[2] and 1 or 0, 0.1)
        within(crate.x - at.x, 0.8, 0.02)
        within(crate.y, 0.5, 0.01)
    end
end)

t.case("it weighs on a body that it stands on", function()
    local scale = box("scale", { 0, -0.1, 0 }, { 2, 0.2, 2 }, '"mass": 30')
    local joint = scale:AddComponent("Joint3D")
    local hero = character({ 0, 0, 0 })
    walk(hero, { 0, 0, 0 }, 20, on_ground(hero))
    within(joint:GetReactionForce().y, 100 * 9.81, 5)
end)

t.case("it lands and rests on a light crate, and kicks a low ball", function()
    floor()
    local crate = box("crate", { 0, 0.5, 0 }, { 1, 1, 1 }, "")
    local ball = box("ball", { 1, 0.1, 4 }, { 0.2, 0.2, 0.2 }, "", ', "shape": "sphere"').transform
    local hero, at = character({ 0.2, 2, 0 })
    t.step(180)
    within((at.position - Vector3(0.2, 1, 0)):Length(), 0, 0.02)
    t.equal(crate:GetComponent("Rigidbody3D"):IsAwake(), false)
    at.position = { 0, 0, 4 }
    walk(hero, { 4, 0, 0 }, 60, function()
        within(at.y, 0, 1e-3)
    end)
    assert(at.x > 3.8 and ball.x > at.x)
end)

t.case("two characters stop each other, unless their layers do not meet", function()
    floor()
    local hero, at = character({ 0, 0, 0 })
    local other, other_at = character({ 2, 0, 0 })
    walk(hero, { 3, 0, 0 }, 60)
    within(at.x, 1.4, 5e-3)
    within(other_at.x, 2, 5e-3)
    other.layer, hero.mask = 3, ~(1 << 3)
    walk(hero, { 3, 0, 0 }, 30)
    within(at.x, 2.9, 0.01)
    within(other_at.x, 2, 5e-3)
end)

t.case("what it holds is not in its way", function()
    floor()
    local hero, at, actor = character({ 0, 0, 0 })
    box("shield", { 0.4, 1, 0 }, { 0.4, 1, 1 }):SetParent(actor)
    box("sword", { 0.4, 1, 0.2 }, { 0.6, 0.1, 0.1 }, '"body_type": "kinematic"'):SetParent(actor)
    walk(hero, { 3, 0, 0 }, 60)
    within((at.position - Vector3(3, 0, 0)):Length(), 0, 2e-3)
end)

local function listen()
    t.script("Ears", [[
        Ears = {}
        for _, name in ipairs({ "CollisionEnter", "CollisionExit", "TriggerEnter", "TriggerExit" }) do
            Ears["On" .. name] = function(_, contact) note(name .. " " .. contact.other:GetName()) end
        end]])
    return t.notes()
end

t.case("all that it touches gives one enter and one exit", function()
    local notes = listen()
    floor()
    box("zone", { 2, 1, 0 }, { 1, 2, 2 }, nil, ', "trigger": true')
    box("wall", { 5, 1, 0 }, { 1, 2, 9 })
    local hero, _, actor = character({ 0, 0, 0 }, "", ', "Ears": {}')
    walk(hero, { 2, 0, 0 }, 60)
    t.step(120)
    t.equal(notes(), "CollisionEnter floor, TriggerEnter zone")
    walk(hero, { 2, 0, 0 }, 90)
    walk(hero, { 2, 0, 1 }, 60)
    t.step(120)
    walk(hero, { -2, 0, 0 }, 10)
    t.equal(notes(), "TriggerExit zone, CollisionEnter wall, CollisionExit wall")
    hero:Jump(3)
    t.step(60)
    t.equal(notes(), "CollisionExit floor, CollisionEnter floor")
    hero.enabled = false
    t.step(2)
    t.equal(notes(), "CollisionExit floor")
    hero.enabled = true
    t.step(2)
    t.equal(notes(), "CollisionEnter floor")
    Actor.Find("floor"):AddComponent("Ears")
    t.step(2)
    Actor.Destroy(actor)
    t.step(2)
    t.contains(notes(), "CollisionExit hero")
end)

t.case("it hears of a wall, a ceiling and a floor in the tick in which it meets them, and how hard", function()
    local notes = t.notes()
    t.script("Nose", [[Nose = {}
        function Nose:OnCollisionEnter(contact)
            note(("%s %.0f"):format(contact.other:GetName(), -contact.relative_velocity:Dot(contact.normal)))
        end]])
    floor()
    box("wall", { 1.28, 1, 0 }, { 1, 2, 9 })
    box("roof", { 0, 2.5, 0 }, { 1, 1, 9 })
    local hero = character({ 0, 0, 0 }, "", ', "Nose": {}')
    walk(hero, { 6, 0, 0 }, 4)
    t.equal(notes(), "floor 0")
    walk(hero, { 6, 0, 0 }, 1)
    t.equal(notes(), "wall 6")
    hero:Jump(15)
    t.step()
    t.equal(notes(), "roof 15")
    repeat
        t.equal(notes(), "")
        t.step()
    until hero.grounded or hero.actor.transform.y < 0.02
    t.equal(notes(), "floor 2")
end)

t.case("it never parts from a collider without a body that it rides up and down", function()
    local notes = listen()
    local lift = box("lift", { 0, -0.5, 0 }, { 4, 1, 4 }).transform
    character({ 0, 0, 0 }, "", ', "Ears": {}')
    t.step(2)
    for tick = 0, 79 do
        lift.y = lift.y + (tick // 20 % 2 == 0 and -0.05 or 0.05)
        t.step()
    end
    t.equal(notes(), "CollisionEnter lift")
end)

t.case("it comes up through a mesh floor that it is put into, but stays under a ceiling", function()
    box("floor", { 0, 0.5, 0 }, { 20, 1, 20 }, nil, meshes[2])
    box("ceiling", { 6, 3.2, 1 }, { 2, 1, 2 }, nil, meshes[2])
    for x, depth in ipairs({ 0.2, 0.5, 0.95, 1, 1.5, 0 }) do
        local _, at = character({ x, 1 - depth, 1 })
        t.step(2)
        within((at.position - Vector3(x, 1, 1)):Length(), 0, 0.11)
    end
end)

t.case("a trigger that it carries finds what stands still, and a landing tells its speed", function()
    local notes = t.notes()
    t.script("Hand", "Hand = {OnTriggerEnter = function(_, contact) note(contact.other:GetName()) end}")
    t.script("Feet", [[Feet = {}
        function Feet:OnCollisionEnter(contact) note(("%.1f"):format(contact.relative_velocity.y)) end]])
    floor()
    box("lever", { 3, 1, 0.8 }, { 0.2, 0.2, 0.2 })
    local hero, _, actor = character({ 0, 9.8 / 2, 0 }, "", ', "Feet": {}')
    local hand = box("hand", { 0, 1, 0.5 }, { 0.5, 0.5, 0.5 }, nil, ', "trigger": true')
    hand:AddComponent("Hand")
    hand:SetParent(actor)
    walk(hero, { 2, 0, 0 }, 120)
    t.equal(notes(), "-9.8, lever")
end)

t.case("writing its transform teleports it, and out of what it lands in", function()
    floor()
    box("wall", { 5, 1, 0 }, { 1, 2, 9 })
    local hero, at, actor = character({ 0, 0, 0 })
    t.step()
    at.position = { 10, -0.4, 0 }
    t.step()
    within((at.position - Vector3(10, 0, 0)):Length(), 0, 1e-3)
    at.y = 5
    t.step()
    t.equal(hero.grounded, false)
    actor:SetEnabled(false)
    local y = at.y
    t.step(10)
    t.equal(at.y, y)
    actor:SetEnabled(true)
    t.step(70)
    within(at.y, 0, 1e-3)
end)

t.case("it falls when its ground is destroyed", function()
    local ground = floor()
    local hero, at = character({ 0, 0, 0 })
    t.step(60)
    Actor.Destroy(ground)
    t.step(31)
    t.equal(hero.ground, nil)
    within(at.y, -9.81 / 8, 0.01)
end)

t.case("what keeps it from moving is reported by its actor's name", function()
    local hero, at = character({ 0, 0, 0 })
    hero:Move({ 1e12, 0, 0 })
    t.contains(t.log(), 'the velocity of a move for "hero" must be finite')
    at.scale = { 0, 0, 0 }
    t.step()
    t.contains(t.log(), 'the CharacterController of "hero" is left out until its scale')
    character({ 0, 0, 0 }, "", ', "Rigidbody3D": {}')
    t.step()
    t.contains(t.log(), 'of "hero" does nothing while that actor has a dynamic Rigidbody3D')
    local _, twice = character({ 9, 0, 0 }, "", ', "more": {"type": "CharacterController"}')
    t.step(30)
    t.contains(t.log(), "while another of that actor's is enabled")
    within(twice.y, -9.81 / 8, 1e-3)
end)
