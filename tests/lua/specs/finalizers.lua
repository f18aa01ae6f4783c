-- A finalizer may run at any allocation, in the middle of a binding.
local t = ...

-- Has `body` run by a finalizer at nearly every allocation.
local function with_finalizers(body)
    local metatable = {}
    function metatable.__gc()
        body()
        setmetatable({}, metatable)
    end
    setmetatable({}, metatable)
    collectgarbage("incremental", 4, 1000, 30)
    collectgarbage()
end

t.case("a finalizer that asks for a handle gets the same one", function()
    local seen = {}
    t.scene("main", '{"name": "a", "components": {"Rigidbody": {}}}')
    local armed
    with_finalizers(function()
        if armed then
            seen[armed] = armed == "actor" and Actor.Find("a") or Actor.Find("a"):GetComponent("Rigidbody")
        end
    end)
    Scene.Load("main")
    t.step()
    armed = "actor"
    local actor = Actor.Find("a")
    armed = "body"
    local body = actor:GetComponent("Rigidbody")
    armed = nil
    t.equal(seen.actor, actor)
    t.equal(seen.body, body)
end)

t.case("a finalizer gets no new handle to a component that has ended", function()
    t.scene("main", '{"name": "a", "components": {"Rigidbody": {}}}, {"name": "b", "components": {"Rigidbody": {}}}')
    Scene.Load("main")
    t.step()
    local actors, seen = { Actor.Find("a"), Actor.Find("b") }, {}
    local bodies = { actors[1]:GetComponent("Rigidbody"), actors[2]:GetComponent("Rigidbody") }
    with_finalizers(function()
        for index, actor in ipairs(actors) do
            seen[index] = actor:GetComponent("Rigidbody") or seen[index]
        end
    end)
    Scene.Load("main")
    t.step()
    t.equal(seen[1], bodies[1])
    t.equal(seen[2], bodies[2])
end)

t.case("a finalizer's ray leaves another's hits alone", function()
    t.spawn("right", '"Rigidbody": {"x": 3, "body_type": "static"}')
    t.spawn("left", '"Rigidbody": {"x": -3, "body_type": "static"}')
    t.step()
    with_finalizers(function() Physics.RaycastAll({ 0, 0 }, { -1, 0 }, 9) end)
    t.equal(Physics.RaycastAll({ 0, 0 }, { 1, 0 }, 9)[2].actor:GetName(), "right")
end)
