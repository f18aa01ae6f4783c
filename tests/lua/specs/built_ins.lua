-- Rigidbody, ParticleSystem and Physics, as far as Lua is concerned.
local t = ...

local function body_of(name, fields, more)
    return t.spawn(name, '"Rigidbody": {' .. fields .. "}" .. (more or "")):GetComponent("Rigidbody")
end

t.case("a Rigidbody has its defaults", function()
    local body = body_of("a", "")
    for name, value in pairs({
        enabled = true, key = "Rigidbody", type = "Rigidbody", actor = Actor.Find("a"), body_type = "dynamic",
        precise = true, has_collider = true, has_trigger = true, collider_type = "box", trigger_type = "box",
    }) do
        t.equal(body[name], value)
    end
    for name, value in pairs({
        x = 0, y = 0, rotation = 0, gravity_scale = 1, density = 1, angular_friction = 0.3, friction = 0.3,
        bounciness = 0.3, width = 1, height = 1, radius = 0.5, trigger_width = 1, trigger_height = 1,
        trigger_radius = 0.5,
    }) do
        t.near(body[name], value)
        body[name] = 0.25
        t.equal(body[name], 0.25)
    end
    t.equal(body.absent, nil)
end)

t.case("a ParticleSystem has every property of the manual", function()
    local system = t.spawn("a", '"ParticleSystem": {}'):GetComponent("ParticleSystem")
    for name, value in pairs({
        x = 0, y = 0, emit_angle_min = 0, emit_angle_max = 360, emit_radius_min = 0, emit_radius_max = 0.5,
        frames_between_bursts = 1, burst_quantity = 1, duration_frames = 300, sorting_order = 9999,
        start_scale_min = 1, start_scale_max = 1, end_scale = -1, rotation_min = 0, rotation_max = 0,
        start_color_r = 255, start_color_g = 255, start_color_b = 255, start_color_a = 255,
        end_color_r = -1, end_color_g = -1, end_color_b = -1, end_color_a = -1, start_speed_min = 0,
        start_speed_max = 0, rotation_speed_min = 0, rotation_speed_max = 0, gravity_scale_x = 0,
        gravity_scale_y = 0, drag_factor = 1, angular_drag_factor = 1,
    }) do
        t.near(system[name], value)
        system[name] = 2
        t.near(system[name], 2)
    end
    t.equal(system.image, "")
    system:Stop()
    t.equal(system.emitting, false)
    system:Play()
    t.equal(system.emitting, true)
end)

t.case("particles leave Lua's generator alone", function()
    math.randomseed(1)
    local expected = math.random(0)
    math.randomseed(1)
    t.spawn("a", '"ParticleSystem": {}'):GetComponent("ParticleSystem"):Burst()
    t.step(3)
    t.equal(math.random(0), expected)
end)

t.case("fields convert as arguments do", function()
    local body = body_of("a", "", ', "ParticleSystem": {}')
    local system = body.actor:GetComponent("ParticleSystem")
    body.x, body.precise, body.has_trigger, body.body_type = "2.5", nil, 0, "Static"
    system.burst_quantity, system.image = 3.9, 12
    t.equal(body.x, 2.5)
    t.equal(body.precise, false)
    t.equal(body.has_trigger, true)
    t.equal(body.body_type, "static")
    t.equal(system.burst_quantity, 3)
    t.equal(system.image, "12")
    system.image = nil
    t.equal(system.image, "")
end)

t.case("a wrong value warns at its line, and changes nothing", function()
    local script = t.instance("Bad", 'Bad = {}\nfunction Bad:Spoil(body)\n body.width = "wide"\nend')
    local body = body_of("a", "")
    script:Spoil(body)
    t.contains(t.log(), 'Bad.lua:3: warning: "width" of Rigidbody must be a number, not a string')
    body.body_type = "statik"
    t.contains(t.log(), 'did you mean "static"?')
    t.equal(body.width, 1.0)
    t.raises('did you mean "width"?', function() body.widht = 1 end)
    t.raises("call its methods with a colon", body.GetPosition)
    t.raises("Rigidbody expected", body.GetPosition, body.actor.transform)
    t.raises("Vector2 expected, got number", body.SetVelocity, body, 1, 2)
end)

t.case("every method of a Rigidbody reads back", function()
    local body = body_of("a", '"gravity_scale": 0, "angular_friction": 0')
    t.step()
    body:SetPosition(Vector2(1, 2))
    body:SetVelocity({ x = 6, y = 0 })
    body:SetRotation("90")
    body:SetAngularVelocity(60)
    t.at(body:GetUpDirection(), 1, 0)
    t.at(body:GetRightDirection(), 0, 1)
    body:GetPosition().x = 50
    body:AddForce(Vector2(0, 120))
    t.step()
    t.at(body:GetVelocity(), 6, 1)
    t.at(body:GetPosition(), 1.1, 2 + 1 / 60)
    t.near(body.actor.transform.x, 1.1)
    t.near(body:GetRotation(), 91)
    t.near(body:GetAngularVelocity(), 60)
    body:SetUpDirection(Vector2(0, -2))
    t.near(body:GetRotation(), 0)
    body:SetRightDirection(Vector2(0, 3))
    t.near(body:GetRotation(), 90)
    body:SetGravityScale(2)
    t.equal(body:GetGravityScale(), 2.0)
end)

t.case("a dead component answers as it last did, and changes nothing", function()
    local body = body_of("a", '"x": 3, "width": 2, "gravity_scale": 0')
    local actor = body.actor
    t.step()
    actor:RemoveComponent(body)
    t.step()
    local heir = actor:AddComponent("Rigidbody")
    body:SetPosition(Vector2(9, 9))
    body:GetPosition().x = 9
    body.width, body.enabled = 9, true
    t.at(body:GetPosition(), 3, 0)
    t.equal(body.width, 2.0)
    t.equal(body.enabled, false)
    t.equal(body.actor, actor)
    t.equal(heir.width, 1.0)
    t.equal(heir.x, 0.0)
end)

t.case("rays hit the nearest shape, or all of them in order", function()
    body_of("far", '"x": 6, "body_type": "static", "has_collider": false')
    body_of("near", '"x": 3, "body_type": "static", "has_trigger": false')
    t.step()
    local hit = Physics.Raycast(Vector2(0, 0), Vector2(5, 0), "10")
    t.equal(hit.actor, Actor.Find("near"))
    t.at(hit.point, 2.5, 0)
    t.at(hit.normal, -1, 0)
    t.equal(hit.is_trigger, false)
    local hits = Physics.RaycastAll(Vector2(0, 0), Vector2(1, 0), 10)
    t.equal(#hits, 2)
    t.equal(hits[2].actor, Actor.Find("far"))
    t.equal(hits[2].is_trigger, true)
    t.equal(Physics.Raycast(Vector2(0, 0), Vector2(1, 0), 2), nil)
    t.equal(next(Physics.RaycastAll(Vector2(0, 0), Vector2(-1, 0), 10)), nil)
end)

t.case("a ray or a velocity that is no number warns", function()
    local body = body_of("a", '"gravity_scale": 0')
    t.step()
    t.equal(Physics.Raycast(Vector2(-3, 0), Vector2(0, 0), 10), nil)
    t.contains(t.log(), "warning")
    t.equal(#Physics.RaycastAll(Vector2(0 / 0, 0), Vector2(1, 0), 10), 0)
    t.contains(t.log(), "warning")
    body:SetVelocity(Vector2(math.huge, 0))
    t.contains(t.log(), "warning")
    t.step()
    t.at(body:GetPosition(), 0, 0)
end)

t.case("both sides of a contact hear of it", function()
    local noted = t.notes()
    t.script("Feel", [[
Feel = {}
for _, name in ipairs({ "CollisionEnter", "CollisionExit", "TriggerEnter", "TriggerExit" }) do
    Feel["On" .. name] = function(self, contact)
        self[name] = contact
        note(name .. " " .. contact.other:GetName())
    end
end]])
    local left = body_of("left", '"gravity_scale": 0, "has_trigger": false', ', "Feel": {}')
    local right = body_of("right", '"x": 0.9, "body_type": "static", "has_trigger": false', ', "Feel": {}')
    left:SetVelocity(Vector2(1, 0))
    t.step()
    t.equal(noted(), "CollisionEnter right, CollisionEnter left")
    local feel = left.actor:GetComponent("Feel")
    t.at(feel.CollisionEnter.normal, 1, 0)
    t.at(feel.CollisionEnter.relative_velocity, 1, 0)
    t.near(feel.CollisionEnter.point.x, 0.45)
    Actor.Destroy(right.actor)
    t.step()
    t.equal(noted(), "CollisionExit right")
    t.at(feel.CollisionExit.point, -999, -999)

    feel = body_of("one", '"x": 9, "has_collider": false', ', "Feel": {}').actor:GetComponent("Feel")
    local other = body_of("two", '"x": 9, "has_collider": false')
    t.step()
    other:SetPosition(Vector2(20, 0))
    t.step()
    t.equal(noted(), "TriggerEnter two, TriggerExit two")
    t.at(feel.TriggerEnter.normal, -999, -999)
end)
