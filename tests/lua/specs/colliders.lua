local t = ...

local LISTENER = [[
Listener = {}
for _, name in ipairs({ "CollisionEnter", "CollisionStay", "CollisionExit", "TriggerEnter", "TriggerStay", "TriggerExit" }) do
    Listener["On" .. name] = function(self, contact)
        self.last = contact
        note(self.actor:GetName() .. " " .. name .. " " .. contact.other:GetName())
        if self.act then self:act(name, contact) end
    end
end
]]

local function listener(name, x, y, fields, more)
    t.script("Listener", LISTENER)
    local actor = t.spawn(name, '"Listener": {}, "Collider": {' .. (fields or "") .. "}" .. (more or ""))
    actor.transform.x, actor.transform.y = x, y
    return actor, actor:GetComponent("Collider"), actor:GetComponent("Listener")
end

local function silent(name, x, y, fields)
    local actor = t.spawn(name, '"Collider": {' .. (fields or "") .. "}")
    actor.transform.x, actor.transform.y = x, y
    return actor, actor:GetComponent("Collider")
end

t.case("both actors hear of a contact, each with the normal that points at itself", function()
    local notes = t.notes()
    local hero, _, of_hero = listener("hero", 0, -1.25)
    local _, _, of_floor = listener("floor", 0, 0, '"static": true, "size": [8, 1]')
    t.step()
    hero.transform.y = -0.75
    t.step()
    t.equal(notes(), "hero CollisionEnter floor, floor CollisionEnter hero")
    t.at(of_hero.last.normal, 0, -1)
    t.at(of_floor.last.normal, 0, 1)
    t.at(of_floor.last.point, 0, -0.5)
    t.at(of_hero.last.relative_velocity, 0, 30)
    t.step()
    t.equal(notes(), "hero CollisionStay floor, floor CollisionStay hero")
    hero.transform.y = -1.1
    t.step(2)
    t.equal(notes(), "hero CollisionExit floor, floor CollisionExit hero")
end)

t.case("a contact ends when either side is disabled, deactivated, removed or destroyed", function()
    local notes = t.notes()
    listener("zone", 0, 0, '"trigger": true')
    local endings = {
        function(_, collider) collider.enabled = false end,
        function(_, collider) collider.mask = 2 end,
        function(actor) actor:SetEnabled(false) end,
        function(actor, collider) actor:RemoveComponent(collider) end,
        function(actor) Actor.Destroy(actor) end,
    }
    for _, finish in ipairs(endings) do
        local actor, collider = silent("guest", 0.5, 0)
        t.step()
        t.equal(notes(), "zone TriggerEnter guest")
        finish(actor, collider)
        t.step(2)
        t.equal(notes(), "zone TriggerExit guest")
    end
end)

t.case("an actor that a script destroys still has its name in the exit", function()
    local notes = t.notes()
    local _, _, zone = listener("zone", 0, 0, '"trigger": true')
    local guest = silent("guest", 0.5, 0)
    t.step()
    notes()
    zone.act = function() Actor.Destroy(guest) end
    t.step(3)
    t.equal(notes(), "zone TriggerStay guest, zone TriggerExit guest")
end)

t.case("a collider that becomes a trigger leaves one kind of contact and enters the other", function()
    local notes = t.notes()
    local _, door = listener("door", 0, 0, '"static": true')
    silent("frame", 0.5, 0, '"static": true')
    t.step()
    door.trigger = true
    t.step()
    t.equal(notes(), "door CollisionEnter frame, door CollisionExit frame, door TriggerEnter frame")
end)

t.case("a bullet hits what is nearest first, and nothing more once it is destroyed", function()
    local notes = t.notes()
    listener("enemy", 6, 0)
    listener("wall", 3, 0, '"static": true, "size": [0.01, 4]')
    local bullet, _, script = listener("bullet", 0, 0, '"trigger": true, "radius": 0.05', ', "Velocity": {"linear": [600, 0]}')
    script.act = function() Actor.Destroy(bullet) end
    t.step(3)
    t.equal(notes(), "wall TriggerEnter bullet, bullet TriggerEnter wall, wall TriggerExit bullet")
end)

t.case("contacts are signals too", function()
    local notes = t.notes()
    local door = t.instance("Door", "Door = { Open = function(self, plate, who) note(plate:GetName() .. ' ' .. who:GetName()) end }")
    local plate = silent("plate", 0, 0, '"trigger": true')
    plate:Connect("OnTriggerEnter", door.actor, "Open")
    silent("crate", 0, 0.5)
    t.step(3)
    t.equal(notes(), "plate crate")
end)

t.case("every spelling of a mask gives the same 32 bits", function()
    for text, bits in pairs({ ["-1"] = 0xFFFFFFFF, ["4294967295"] = 0xFFFFFFFF, ["2147483648"] = 1 << 31, ["0"] = 0 }) do
        t.equal(select(2, silent("a", 0, 0, '"mask": ' .. text)).mask, bits)
    end
    local _, collider = silent("a", 0, 0)
    t.equal(collider.mask, 0xFFFFFFFF)
    collider.mask = ~(1 << 31)
    t.equal(collider.mask, 0x7FFFFFFF)
    collider.mask = 1 << 32
    t.contains(t.log(), '"mask" of Collider must be at most 4294967295')
    collider.layer = 32
    t.contains(t.log(), '"layer" of Collider must be at most 31')
end)

t.case("one mask is enough to silence a pair", function()
    local notes = t.notes()
    local _, high = listener("high", 0, 0, '"trigger": true, "layer": 31, "mask": 1')
    local _, low = silent("low", 0, 0, '"mask": 2147483647')
    t.step()
    low.mask, high.mask = 1 << 31, 2
    t.step()
    t.equal(notes(), "")
    high.mask = 1
    t.step()
    t.equal(notes(), "high TriggerEnter low")
end)

t.case("a script's hero knows its footing from its first update, and after a clone", function()
    local notes = t.notes()
    t.script("Hero", "Hero = { OnUpdate = function(self) note(self.actor:GetComponent('Collider'):IsGrounded()) end }")
    local ledge = silent("ledge", 0, 1, '"static": true, "one_way": true, "size": [4, 1]')
    silent("wall", -1, 0, '"static": true')
    local hero = t.spawn("hero", '"Hero": {}, "Collider": {}, "Velocity": {"acceleration": [0, 30]}')
    local collider = hero:GetComponent("Collider")
    t.step()
    t.equal(notes(), "true")
    t.equal(collider:GetGround(), ledge)
    t.at(collider:GetGroundNormal(), 0, -1)
    t.equal(collider:GetWallSide(), -1)
    t.equal(collider:IsOnWall() and not collider:IsOnCeiling(), true)
    hero:Clone().transform.x = 1.5
    collider:DropThrough()
    t.step(2)
    t.equal(notes(), "true, true, false, true")
    t.equal(collider:GetGround(), nil)
end)

t.case("where OnStart puts an actor is where it begins", function()
    local notes = t.notes()
    listener("wall", 0.9, 0, '"static": true, "size": [0.1, 4]')
    t.script("Spawn", "Spawn = { OnStart = function(self) self.actor.transform.x = 1.8 end }")
    local hero = t.spawn("hero", '"Spawn": {}, "Collider": {}')
    t.step(2)
    t.near(hero.transform.x, 1.8)
    t.equal(notes(), "")
end)

t.case("a query sees each change that a script has just made", function()
    local function at(x)
        local found = Physics.OverlapPoint(Vector2(x, 0))
        return found[1] and found[1]:GetName() or "none"
    end
    local parent = Actor.Create("parent")
    local crate, collider = silent("crate", 0, 0)
    t.step()
    t.equal(at(0), "crate")
    crate.transform.x = 50
    t.equal(at(0) .. at(50), "nonecrate")
    collider.size = Vector2(10, 1)
    t.equal(at(54), "crate")
    parent.transform.x = 100
    crate:SetParent(parent)
    t.equal(at(150), "crate")
    parent.transform:TranslateBy(Vector2(100, 0))
    t.equal(at(250), "crate")
    parent:SetEnabled(false)
    t.equal(at(250), "none")
    parent:SetEnabled(true)
    t.equal(at(250), "crate")
    Actor.Destroy(parent)
    t.equal(at(250), "none")
    for i = 1, 100 do
        silent("new" .. i, 2 * i, 0)
        t.equal(Physics.Raycast(Vector2(2 * i, -5), Vector2(0, 1), 9).actor:GetName(), "new" .. i)
    end
end)

t.case("callbacks may spawn, destroy and query", function()
    t.notes()
    local _, _, script = listener("hive", 0, 0, '"trigger": true, "radius": 5')
    local eaten = 0
    t.template("bee", '{"name": "bee", "components": {"Collider": {"radius": 0.1}}}')
    function script.act(_, name, contact)
        if name == "TriggerEnter" then
            eaten = eaten + 1
            Actor.Destroy(contact.other)
            Actor.Instantiate("bee")
            Actor.Instantiate("bee")
            t.equal(#Physics.OverlapCircle(Vector2(0, 0), 9), eaten + 2)
        end
    end
    Actor.Instantiate("bee")
    t.step(7)
    t.equal(eaten, 127)
end)

t.case("a contact of an actor that is kept ends with the scene", function()
    local notes = t.notes()
    t.scene("next", '{"name": "floor", "components": {"Collider": {"static": true}}, "transform": {"position": [0, 1]}}')
    local hero, collider = listener("hero", 0, 0)
    silent("floor", 0, 1, '"static": true')
    Scene.DontDestroy(hero)
    t.step()
    Scene.Load("next")
    t.step(2)
    t.equal(notes(), "hero CollisionEnter floor, hero CollisionExit floor, hero CollisionEnter floor, "
        .. "hero CollisionStay floor")
    t.equal(collider:GetGround(), Actor.Find("floor"))
end)
