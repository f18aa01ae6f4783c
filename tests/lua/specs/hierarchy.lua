local t = ...

local function names(actors)
    local list = {}
    for i, actor in ipairs(actors) do
        list[i] = actor:GetName()
    end
    return table.concat(list, " ")
end

local function child_of(parent, name)
    local child = Actor.Create(name)
    t.equal(child:SetParent(parent), true)
    return child
end

t.case("parents, children and roots", function()
    local ship, rock = Actor.Create("ship"), Actor.Create("rock")
    local gun, flame = child_of(ship, "gun"), child_of(ship, "flame")
    local barrel = child_of(gun, "barrel")
    t.equal(barrel:GetParent(), gun)
    t.equal(ship:GetParent(), nil)
    t.equal(barrel:GetRoot(), ship)
    t.equal(names(ship:GetChildren()), "gun flame")
    t.equal(names(Actor.GetRoots()), "ship rock")
    t.equal(barrel:IsBelow(ship), true)
    t.equal(barrel:IsBelow(rock) or ship:IsBelow(ship), false)
    t.equal(flame:SetParent(nil), true)
    t.equal(names(Actor.GetRoots()), "ship rock flame")
end)

t.case("siblings count from 1, and an index out of range goes to the nearer end", function()
    local row = Actor.Create("row")
    local a, _, c = child_of(row, "a"), child_of(row, "b"), child_of(row, "c")
    t.equal(c:GetSiblingIndex(), 3)
    c:SetSiblingIndex(2)
    t.equal(names(row:GetChildren()), "a c b")
    a:SetSiblingIndex(99)
    t.equal(names(row:GetChildren()), "c b a")
    a:SetSiblingIndex(-5)
    t.equal(a:GetSiblingIndex(), 1)
end)

t.case("a refused parent changes nothing, and says why", function()
    local top, gone, flat = Actor.Create("top"), Actor.Create("gone"), Actor.Create("flat")
    local below = child_of(top, "below")
    t.equal(top:SetParent(below), false)
    t.contains(t.log(), 'SetParent leaves actor "top" where it is: it would be its own ancestor')
    flat:RemoveTransform()
    t.equal(below:SetParent(flat), false)
    t.contains(t.log(), "the parent has no transform")
    Actor.Destroy(gone)
    t.step()
    t.equal(below:SetParent(gone), false)
    t.contains(t.log(), "the parent has been destroyed")
    t.equal(below:GetParent(), top)
end)

t.case("an actor that has ended does not stand for the whole scene", function()
    local gone, other = Actor.Create("gone"), Actor.Create("other")
    local child = child_of(gone, "child")
    Actor.Destroy(gone)
    t.equal(child:IsAlive(), false)
    t.equal(names(Actor.GetRoots()), "other")
    t.step()
    t.equal(#gone:GetChildren() + #gone:FindAll(), 0)
    t.equal(gone:Find("other") or gone:GetRoot() or gone:GetParent() or gone:Clone(), nil)
    t.equal(other:IsBelow(gone), false)
    t.raises("the parent has been destroyed", Scene.Add, "any", gone)
end)

t.case("a search goes in pre-order by name, tag and component", function()
    t.script("Gun", "Gun = {}")
    local ship = Actor.Create("ship")
    local wing = child_of(ship, "wing")
    local left, right = t.spawn("left", '"Gun": {}'), t.spawn("right", '"Gun": {}, "Rigidbody": {}')
    right:SetParent(ship)
    left:SetParent(wing)
    right:SetTag("armed")
    t.equal(right:GetTag() .. left:GetTag(), "armed")
    t.equal(names(ship:FindAll()), "wing left right")
    t.equal(ship:Find("left"), left)
    t.equal(ship:Find("ship"), nil)
    t.equal(names(ship:FindAll({ component = "Gun" })), "left right")
    t.equal(ship:Find({ component = "Rigidbody" }), right)
    t.equal(ship:Find({ component = "Gun", tag = "armed" }), right)
    t.equal(ship:Find({ component = "Unknown" }), nil)
    t.equal(names(Actor.Search({ tag = "armed" })), "right")
    t.raises('a query takes name, tag and component, not "tags"', Actor.Search, { tags = "armed" })
end)

t.case("a new name is found, and the old one is not", function()
    local actor = Actor.Create("egg")
    actor:SetName("bird")
    t.equal(Actor.Find("bird"), actor)
    t.equal(Actor.Find("egg"), nil)
end)

t.case("a disabled actor silences its subtree, but for OnDestroy", function()
    local notes = t.notes()
    local part = t.instance("Talk", [[
Talk = {}
function Talk:OnUpdate() note("update") end
function Talk:OnDestroy() note("destroy") end]])
    local parent = Actor.Create("parent")
    part.actor:SetParent(parent)
    t.step()
    parent:SetEnabled(false)
    t.step(2)
    t.equal(notes(), "update")
    t.equal(part.actor:IsEnabled() and part.enabled, true)
    t.equal(part.actor:IsActive() or parent:IsEnabled(), false)
    parent:SetEnabled(true)
    t.step()
    parent:SetEnabled(false)
    Actor.Destroy(parent)
    t.step()
    t.equal(notes(), "update, destroy")
end)

t.case("a transform comes and goes, and the components stay", function()
    local actor = t.spawn("a", '"ParticleSystem": {}')
    local old = actor.transform
    old.x = 4
    actor:RemoveTransform()
    t.equal(actor.transform, nil)
    t.equal(actor:GetComponent("ParticleSystem").type, "ParticleSystem")
    local new = actor:AddTransform()
    t.equal(actor.transform, new)
    t.equal(actor:AddTransform(), new)
    old.x = 9
    t.equal(old.x, 4.0)
    t.equal(new.x, 0.0)
end)

t.case("a chain 100,000 deep is walked, cloned and destroyed", function()
    local leaf = Actor.Create("leaf")
    local root = leaf
    for _ = 2, 100000 do
        local above = Actor.Create("link")
        above.transform.x = 1
        root:SetParent(above)
        root = above
    end
    t.equal(leaf:GetRoot(), root)
    t.at(leaf.transform:GetWorldPosition(), 99999, 0)
    t.equal(#root:Clone():FindAll(), 99999)
    Actor.Destroy(root)
    t.step()
    t.equal(leaf:IsAlive(), false)
end)

t.case("a signal calls the method that the target has at that moment", function()
    local notes = t.notes()
    local door = t.instance("Door", [[
Door = {}
function Door:Open(emitter, other) note(emitter:GetName() .. " " .. tostring(other and other:GetName())) end]])
    local button = Actor.Create("button")
    button:Connect("pressed", door.actor, "Open")
    button:Emit("pressed", door.actor)
    button:Emit("other")
    t.equal(notes(), "button hero")
    door.Open = function() _G.note("new") end
    button:Emit("Pressed")
    door.enabled = false
    button:Emit("pressed")
    t.equal(notes(), "new")
    door.enabled = true
    button:Disconnect("pressed", door.actor, "Open")
    button:Emit("pressed")
    t.equal(notes(), "")
    t.raises("the name of a method expected, got function", button.Connect, button, "pressed", nil, print)
end)

t.case("an error in a signal's method names it, and the emitter goes on", function()
    local part = t.instance("Frail", "Frail = {}\nfunction Frail:Break() error('crack') end")
    part.actor:Connect("hit", nil, "Break")
    part.actor:Emit("hit")
    t.contains(t.log(), 'Frail.lua:2: crack\n\tin Break of actor "hero"')
end)

t.case("connections are a list field", function()
    local button, door = Actor.Create("button"), Actor.Create("door")
    button:Connect("pressed", door, "Open")
    local signals = button:GetComponent("Signals")
    local connections = signals.connections
    t.equal(connections[1].target, door)
    connections[2] = { signal = "held", method = "Hum" }
    signals.connections = connections
    t.equal(signals.connections[2].method, "Hum")
    t.equal(signals.connections[1].target, door)
    Actor.Destroy(button)
    t.step()
    signals.connections[1].signal = "changed"
    t.equal(signals.connections[1].signal, "pressed")
end)
