local t = ...

local function spawn(name, x, y, components)
    local actor = t.spawn(name, components)
    actor.transform.x, actor.transform.y = x, y
    return actor
end

local function trigger(layer)
    return '"Collider": {"layer": "' .. layer .. '", "trigger": true, "size": [0.5, 0.5]}'
end

local function bind()
    t.write("resources/input.json", [[{"actions": {"fire": ["space", {"pad": "a"}]},
        "axes": {"move_x": [{"negative": "a", "positive": "d"}, {"pad": "leftx", "dead_zone": 0}],
                 "move_y": [{"negative": "w", "positive": "s"}]}}]])
end

-- Gives actors with "Log" a note of each signal.
local function log_signals()
    t.script("Log", [[
        Log = {}
        for _, signal in ipairs({"OnHit", "OnDamage", "OnHeal", "OnDeath", "OnKill"}) do
            Log[signal] = function(self, actor, other)
                local counts = signal == "OnDamage" or signal == "OnHeal"
                note(actor:GetName() .. " " .. signal .. " " .. (other and other:GetName() or "nobody")
                    .. (counts and " " .. actor:GetComponent("Health").last_amount or ""))
            end
        end]])
    return t.notes()
end

local function hp(actor)
    return actor:GetComponent("Health").hp
end

-- Movement

t.case("velocities move and turn in game time, and add up", function()
    local mover = spawn("mover", 0, 0, [["Velocity": {"linear": [1, 2], "angular": 90},
        "wind": {"type": "Velocity", "linear": [2, 0, 1]}, "off": {"type": "Velocity", "x": 9, "enabled": false}]])
    t.step(60)
    t.at(mover.transform.position, 3, 2, 1)
    t.near(mover.transform.rotation, 90)
    Time.SetPaused(true)
    t.step(5)
    t.at(mover.transform.position, 3, 2, 1)
end)

t.case("a hero with gravity rests on the ground, and walks along it into a wall", function()
    bind()
    spawn("floor", 0, 2, '"Collider": {"size": [20, 1], "static": true}')
    spawn("wall", 3, 0, '"Collider": {"size": [1, 9], "static": true}')
    local hero = spawn("hero", 0, 0,
        '"Collider": {}, "Velocity": {"acceleration": [0, 30]}, "Controllable": {"axes": "x"}, "Player": {}')
    t.input("60 key_down d\n60 key_down w")
    t.step(70)
    t.at(hero:GetComponent("Velocity").linear, 5, 0)
    t.step(60)
    t.at(hero:GetComponent("Velocity").linear, 0, 0)
    assert(math.abs(hero.transform.x - 2) + math.abs(hero.transform.y - 1) < 0.01)
end)

t.case("a player steers no faster diagonally, and hands over to a script", function()
    bind()
    local ship = spawn("ship", 0, 0, '"Player": {"number": 2}, "Controllable": {"speed": 2}')
    t.input("0 pad_axis 1 leftx 1\n0 pad_axis 2 leftx -0.5\n1 pad_axis 2 leftx 0\n1 key_down d\n1 key_down s")
    t.step()
    local velocity = ship:GetComponent("Velocity")
    t.at(velocity.linear, -1, 0)
    t.step()
    t.at(velocity.linear, math.sqrt(2), math.sqrt(2))
    ship:GetComponent("Player").active = false
    t.step()
    t.at(velocity.linear, 0, 0)
    ship:GetComponent("Controllable").direction = Vector2(0, -9)
    ship:GetComponent("Controllable").acceleration = 6
    t.step(10)
    t.at(velocity.linear, 0, -1)
    t.step(20)
    t.at(velocity.linear, 0, -2)
end)

-- Layers

t.case("exactly the kit's pairs of layers meet, and each meets a numbered layer", function()
    local notes = t.notes()
    t.script("Meets", [[Meets = {OnTriggerEnter = function(self, contact)
        local a, b = self.actor:GetName(), contact.other:GetName()
        if a <= b then note(a .. "+" .. b) end
    end}]])
    for _, layer in ipairs({ "ally", "enemy", "ally_projectile", "enemy_projectile", "pickup", "environment" }) do
        spawn(layer, 0, 0, trigger(layer) .. ', "Meets": {}')
        t.equal(spawn(layer, 0, 0, trigger(layer)):GetComponent("Collider").layer, layer)
    end
    spawn("zero", 0, 0, '"Collider": {}')
    t.step(2)
    local met, sorted = {}, {}
    for pair in notes():gmatch("[^, ]+") do
        sorted[#sorted + 1] = not met[pair] and pair or nil
        met[pair] = true
    end
    table.sort(sorted)
    t.equal(table.concat(sorted, " "), "ally+enemy ally+enemy_projectile ally+environment ally+pickup ally+zero "
        .. "ally_projectile+enemy ally_projectile+environment ally_projectile+zero enemy+environment enemy+zero "
        .. "enemy_projectile+environment enemy_projectile+zero environment+zero pickup+zero")
    Actor.Find("zero"):GetComponent("Collider").layer = "enemey"
    t.contains(t.log(), 'did you mean "enemy"?')
end)

-- Weapons

t.case("a weapon keeps any fire rate", function()
    for _, rate in ipairs({ 1, 7, 10, 45, 150 }) do
        local gun = spawn("gun", 0, 0, '"Weapon": {"firing": true, "lifetime": 2.5, "fire_rate": ' .. rate .. "}")
        t.step(120)
        local shots = #Actor.FindAll("projectile")
        assert(shots == 2 * rate or rate > 60 and shots == 2 * rate - 2, rate .. " gave " .. shots)
        Actor.Destroy(gun)
        t.step(150)
        t.equal(Actor.Find("projectile"), nil)
    end
end)

t.case("taps fire no faster than the cooldown, and nothing fires in a pause", function()
    bind()
    local weapon = spawn("ship", 0, 0, '"Player": {}, "Weapon": {}'):GetComponent("Weapon")
    t.input("0 key_down space\n0 key_up space\n11 pad_down 1 a\n11 pad_up 1 a\n12 key_down space\n12 key_up space")
    t.step(12)
    t.equal(#Actor.FindAll("projectile"), 1)
    t.step()
    t.equal(#Actor.FindAll("projectile"), 2)
    t.equal(weapon:Fire(), nil)
    Time.SetPaused(true)
    t.input("14 key_down space")
    weapon.cooldown = 0
    t.step(5)
    t.equal(weapon:Fire(), nil)
    t.equal(#Actor.FindAll("projectile"), 2)
end)

t.case("a projectile leaves the muzzle the way that the actor faces, on its side's layer", function()
    t.template("Shot", '{"name": "shot", "components": {"Collider": {"layer": "ally_projectile", "trigger": true}}}')
    local ship = spawn("ship", 1, 1, trigger("enemy") .. ', "Stats": {}')
    local turret = spawn("turret", 0, 0, '"Weapon": {"projectile": "Shot", "offset": [2, 0], "speed": 3, "damage": 4}')
    turret:SetParent(ship, false)
    ship.transform.rotation = 90
    local weapon = turret:GetComponent("Weapon")
    local shot = weapon:Fire()
    t.at(shot.transform.position, 1, 3)
    t.near(shot.transform.rotation, 90)
    t.at(shot:GetComponent("Velocity").linear, 0, 3)
    t.equal(shot:GetComponent("Collider").layer, "enemy_projectile")
    t.equal(shot:GetComponent("Damage").amount, 4)
    t.equal(shot:GetComponent("Damage").owner, ship)

    ship.transform.rotation, ship.transform.scale = 0, Vector3(-1, 1, 1)
    weapon.cooldown, weapon.side = 0, "ally"
    shot = weapon:Fire()
    t.at(shot:GetComponent("Velocity").linear, -3, 0)
    t.equal(shot:GetComponent("Collider").layer, "ally_projectile")
end)

t.case("a projectile without a collider gets a trigger of its sprite's size", function()
    t.template("Beam", '{"components": {"Sprite": {"size": [2, 0.1]}}}')
    local gun = spawn("gun", 0, 0, '"Player": {"active": false}, "Weapon": {"projectile": "Beam", "speed": 0}')
    local near, far = spawn("near", 1.2, 0, trigger("enemy") .. ', "Health": {}'),
        spawn("far", 0, 0.4, trigger("enemy") .. ', "Health": {}')
    t.at(gun:GetComponent("Weapon"):Fire():GetComponent("Collider").size, 2, 0.1)
    t.step(2)
    assert(far:IsAlive() and not near:IsAlive())
end)

t.case("a fast bullet hits only the first thing in front of it", function()
    local gun = spawn("gun", 0, 0, '"Collider": {}, "Health": {}, "Weapon": {"speed": 600, "side": "ally"}')
    local behind, far, near = spawn("behind", -3, 0, trigger("enemy") .. ', "Health": {"hp": 5}'),
        spawn("far", 6, 0, trigger("enemy") .. ', "Health": {"hp": 5}'),
        spawn("near", 3, 0, trigger("enemy") .. ', "Health": {"hp": 5}')
    spawn("checkpoint", 1.5, 0, '"Collider": {"trigger": true}')
    t.step()
    local weapon = gun:GetComponent("Weapon")
    weapon.firing = true
    t.step(3)
    t.equal(hp(gun) .. hp(behind) .. hp(near) .. hp(far), "1545")
    spawn("wall", 2, 0, '"Collider": {"size": [0.01, 5], "static": true, "layer": "environment"}')
    t.step(13)
    t.equal(hp(near) .. hp(far) .. #Actor.FindAll("projectile"), "450")
end)

t.case("a bullet with several hits pierces, and hits an actor of two colliders once", function()
    local targets = {}
    for i = 1, 3 do
        targets[i] = spawn("target", i, 0,
            trigger("enemy") .. ', "Health": {"hp": 5}, "b": {"type": "Collider", "trigger": true, "size": [0.5, 0.5]}')
    end
    spawn("bullet", 0, 0, trigger("ally_projectile") .. ', "Damage": {"hits": 2}, "Velocity": {"x": 6}')
    t.step(40)
    t.equal(hp(targets[1]) .. hp(targets[2]) .. hp(targets[3]), "445")
end)

-- Health

local function bullet(x, amount, owner, layer)
    local actor = spawn("bullet", x, 0, trigger(layer or "ally_projectile") .. ', "Damage": {"amount": ' .. amount .. "}")
    actor:GetComponent("Damage").owner = owner
    return actor
end

t.case("any number of hits in one tick all count, even with invulnerability", function()
    local boss = spawn("boss", 0, 0, trigger("enemy") .. ', "Health": {"max": 1000, "invulnerability": 1}')
    for _ = 1, 300 do
        bullet(0, 2)
    end
    t.step()
    t.equal(hp(boss), 400)
    bullet(0, 2)
    t.step()
    t.equal(hp(boss), 400)
    t.equal(Actor.Find("bullet"), nil)
end)

t.case("a kill is credited once, with only the points that it took", function()
    local notes = log_signals()
    local a, b = spawn("a", 9, 0, '"Stats": {}, "Log": {}'), spawn("b", 9, 0, '"Stats": {}, "Log": {}')
    local victim = spawn("victim", 0, 0, trigger("enemy") .. ', "Health": {"hp": 3, "reward": 50}, "Log": {}')
    bullet(0, 5, a)
    bullet(0, 5, b)
    t.step()
    t.equal(notes(), "victim OnDamage a 3, victim OnDeath a, a OnKill victim")
    local first, second = a:GetComponent("Stats"), b:GetComponent("Stats")
    t.equal(table.concat({ first.kills, first.damage, first.score, second.kills, second.damage }, " "), "1 3 50 0 0")
    assert(not victim:IsAlive())
end)

t.case("two that kill each other both die, and both get the credit", function()
    local notes = t.notes()
    t.script("Tally", 'Tally = {OnDestroy = function(self) note(self.stats.kills) end, '
        .. 'OnStart = function(self) self.stats = self.actor:GetComponent("Stats") end}')
    spawn("a", 0, 0, trigger("ally") .. ', "Health": {}, "Damage": {}, "Stats": {}, "Tally": {}')
    spawn("b", 0, 0, trigger("enemy") .. ', "Health": {}, "Damage": {}, "Stats": {}, "Tally": {}')
    t.step(2)
    t.equal(notes(), "1, 1")
end)

t.case("a bullet whose shooter has gone still kills", function()
    local notes = log_signals()
    local shooter = spawn("shooter", 9, 0, '"Stats": {}')
    bullet(0, 1, shooter)
    Actor.Destroy(shooter)
    t.step(2)
    spawn("victim", 0, 0, trigger("enemy") .. ', "Health": {}, "Log": {}')
    t.step()
    t.equal(notes(), "victim OnDamage nobody 1, victim OnDeath nobody")
end)

t.case("a pickup heals up to the maximum, and in time", function()
    local notes = log_signals()
    local hero = spawn("hero", 0, 0, trigger("ally") .. ', "Health": {"hp": 8, "max": 10}, "Log": {}')
    local pickup = bullet(0, -5, nil, "pickup")
    t.step()
    t.equal(notes(), "hero OnHeal bullet 2")
    assert(not pickup:IsAlive())
    bullet(0, -5, nil, "pickup")
    bullet(0, 9, nil, "enemy_projectile")
    bullet(0, 3, nil, "enemy_projectile")
    t.step()
    t.equal(hp(hero), 3)
end)

t.case("a lasting contact hurts once, at each interval, or as invulnerability ends", function()
    local function stand(x, damage, health)
        spawn("spikes", x, 0, trigger("environment") .. ', "Damage": {' .. damage .. "}")
        return spawn("hero", x, 0, trigger("ally") .. ', "Health": {"hp": 9' .. health .. "}")
    end
    local once, burnt, spiked = stand(0, "", ""), stand(5, '"interval": 0.25', ""),
        stand(10, "", ', "invulnerability": 0.5')
    t.step(60)
    t.equal(hp(once) .. hp(burnt) .. hp(spiked), "857")
    t.step()
    t.equal(hp(once) .. hp(burnt) .. hp(spiked), "846")
end)

t.case("a contact callback that destroys the attacker calls off its hit", function()
    t.script("Stomp", "Stomp = {OnTriggerEnter = function(self, contact) Actor.Destroy(contact.other) end}")
    local hero = spawn("hero", 0, 0, trigger("ally") .. ', "Health": {}, "Stomp": {}')
    spawn("slime", 0, 0, trigger("enemy") .. ', "Damage": {}')
    t.step(2)
    assert(hero:IsAlive() and not Actor.Find("slime"))
end)

t.case("scripts damage, heal, kill and revive", function()
    local notes = log_signals()
    local hero = spawn("hero", 0, 0, '"Health": {"max": 10, "destroy_on_death": false}, "Log": {}')
    local health = hero:GetComponent("Health")
    t.equal(health:Damage(4, hero), 4)
    t.equal(health:Heal(9), 4)
    health.hp = -3
    t.step(2)
    t.equal(notes(), "hero OnDamage hero 4, hero OnHeal nobody 4, hero OnDeath nobody")
    t.equal(health:Heal(1) + health:Damage(1), 0)
    assert(health.dead and hero:IsAlive() and hero:Clone():GetComponent("Health").hp == 0)
    health.hp = 1
    t.equal(health:Damage(7), 1)
    t.equal(notes(), "hero OnDamage nobody 1, hero OnDeath nobody")
end)

t.case("a script that gives back points in OnDeath keeps its actor", function()
    t.script("Lives", 'Lives = {OnDeath = function(self) self.actor:GetComponent("Health").hp = 3 end}')
    local hero = spawn("hero", 0, 0, '"Health": {"max": 3}, "Lives": {}')
    hero:GetComponent("Health"):Damage(3)
    t.step(2)
    assert(hero:IsAlive() and not hero:GetComponent("Health").dead)
end)

t.case("a saved scene keeps a bullet in flight, with its layer and its owner", function()
    spawn("target", 2, 0, trigger("enemy") .. ', "Health": {}')
    spawn("ship", 0, 0, trigger("ally") .. ', "Weapon": {}, "Stats": {}'):GetComponent("Weapon"):Fire()
    t.step(2)
    assert(Scene.Save("resources/scenes/saved.scene"))
    t.contains(t.read("resources/scenes/saved.scene"), '"ally_projectile"')
    Scene.Load("saved")
    t.step(20)
    t.equal(Actor.Find("ship"):GetComponent("Stats").kills, 1)
end)
