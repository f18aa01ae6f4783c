-- Calls the whole API with whatever comes to hand. The sanitizers and Box2D's asserts judge the result.
local t = ...

local NAMESPACES = { "Actor", "Application", "Audio", "Camera", "Event", "HotReload", "Image", "Input", "Physics",
    "Resource", "Scene", "State", "Text", "Time", "Vector2", "Vector3" }
local LEFT_OUT = { Quit = true, Sleep = true, Load = true, Save = true, SaveTemplate = true } -- the last two take any path
local METHODS = [[GetName GetID IsAlive GetComponent GetComponents GetComponentByKey AddComponent RemoveComponent
    GetPosition GetRotation GetVelocity GetAngularVelocity GetGravityScale GetUpDirection GetRightDirection
    AddForce SetVelocity SetPosition SetRotation SetAngularVelocity SetGravityScale SetUpDirection
    SetRightDirection Stop Play Burst Length Normalize SetName GetTag SetTag SetEnabled IsEnabled IsActive Clone
    AddTransform RemoveTransform SetParent GetParent GetRoot GetChildren IsBelow GetSiblingIndex SetSiblingIndex Find
    FindAll Connect Disconnect Emit GetWorldPosition GetWorldRotation GetWorldScale GetForward IsVisible TranslateTo
    TranslateBy RotateTo RotateBy ScaleTo ScaleBy LookAt LookAt2D ToWorld ToLocal GetWorldMatrix SetWorldMatrix]]
local FIELDS = [[enabled key actor transform x y z position rotation scale body_type density width height radius
    friction bounciness collider_type trigger_type trigger_width trigger_radius has_collider has_trigger
    gravity_scale angular_friction frames_between_bursts duration_frames image end_scale drag_factor
    start_speed_max emit_radius_max end_color_a sorting_order connections visible relative]]
local NUMBERS = { 0, 1, -1, 0.5, 3, 49, 255, 9999, 1e-30, 1e9, -1e15, 1e38, 1e300, math.huge, -math.huge, 0 / 0,
    math.maxinteger, math.mininteger }
local OTHERS = { "", "12", "Thing", "Rigidbody", "ParticleSystem", "Poke", "Signals", "OnStart", "circle", "static", "a", "../..", "%s%n",
    "\xff\0\xfe", ("long"):rep(500), true, false, {}, { 1, 2 }, { x = 1 }, io.stdin, type }

local function words(text)
    local list = {}
    for word in text:gmatch("%S+") do
        list[#list + 1] = word
    end
    return list
end

local function pick(list)
    return list[math.random(#list)]
end

local function api_functions()
    local functions = {}
    for _, namespace in ipairs(NAMESPACES) do
        for name, value in pairs(_G[namespace]) do
            functions[#functions + 1] = not LEFT_OUT[name] and value or nil
        end
    end
    return functions
end

-- Returns a function that makes one random call, and one that says how many have not raised.
local function make_poker()
    local functions, methods, fields = api_functions(), words(METHODS), words(FIELDS)
    local handles, succeeded = { Actor.Instantiate("Thing") }, 0

    local function any()
        local sort = math.random(8)
        return sort <= 3 and pick(NUMBERS) or sort == 4 and pick(OTHERS) or sort == 5 and pick(handles)
            or sort <= 7 and Vector2(pick(NUMBERS), pick(NUMBERS)) or nil
    end
    local function numbers(count)
        if count > 0 then
            return pick(NUMBERS), numbers(count - 1)
        end
    end
    local moves = {
        function() return pick(functions)(any(), any(), any()) end,
        function() return pick(functions)(pick(OTHERS), numbers(12)) end,
        function() return pick(functions)(numbers(6)) end,
        function() return Actor.Instantiate("Thing") end,
        function() return pick(Actor.FindAll("Thing")):GetComponentByKey(pick({ "Rigidbody", "ParticleSystem" })) end,
        function() return Actor.Destroy(Actor.Find("Thing")) end,
        function() return Physics.RaycastAll(Vector2(-9, 0), Vector2(1, 0), math.random(20))[1].actor end,
        function(handle) return handle[pick(methods)](handle, any()) end,
        function(handle) return handle[pick(methods)](handle, any(), any(), any()) end,
        function(handle) return handle:SetParent(pick(handles), any()) end,
        function(handle) return handle:Connect("OnTriggerEnter", pick(handles), "OnStart") end,
        function(handle) handle:GetComponent("Poke")[any()] = { any(), [pick(handles)] = any() } end,
        function(handle) return math.random(20) == 1 and Scene.SaveTemplate(handle, "saved.template") end,
        function(handle) return handle:AddComponent(pick(OTHERS)) end,
        function(handle) return handle.actor:RemoveComponent(handle) end,
        function(handle) return handle[pick(fields)], tostring(handle) end,
        function(handle) handle[pick(fields)] = any() end,
        function(handle) return getmetatable(handle)[pick({ "__index", "__newindex" })](any(), pick(fields), any()) end,
    }
    local function poke()
        local ran, result = pcall(pick(moves), pick(handles))
        succeeded = succeeded + (ran and 1 or 0)
        if ran and type(result) == "userdata" then
            handles[math.min(#handles + 1, math.random(60))] = result
        end
    end
    return poke, function() return succeeded end
end

local function fuzz(seed, prepare)
    math.randomseed(seed)
    t.script("Poke", [[
Poke = {}
for _, name in ipairs({ "OnStart", "OnDestroy", "OnCollisionEnter", "OnCollisionExit", "OnTriggerEnter" }) do
    Poke[name] = function() if math.random(3) == 1 then poke() end end
end]])
    t.template("Thing", '{"name": "Thing", "components": {"Rigidbody": {}, "ParticleSystem": {}, "Poke": {}}}')
    t.scene("main", '{"template": "Thing"}, {"template": "Thing"}')
    local poke, succeeded = make_poker()
    rawset(_G, "poke", poke)
    prepare(poke)
    for frame = 1, 300 do
        for _ = 1, 40 do
            poke()
        end
        if frame % 10 == 0 then
            Scene.Load("main")
        end
        t.step()
        t.log()
    end
    t.equal(succeeded() > 4000, true)
end

for seed = 1, 3 do
    t.case("any call with any arguments, seed " .. seed, function()
        fuzz(seed, function() end)
    end)

    t.case("the same from finalizers, to the end of the world, seed " .. seed, function()
        fuzz(seed, function(poke)
            local metatable = {}
            local allowed = 20000
            function metatable.__gc()
                poke()
                allowed = allowed - 1
                setmetatable({}, allowed > 0 and metatable or nil)
            end
            for _ = 1, 20 do
                setmetatable({}, metatable)
            end
            collectgarbage("generational", 1)
        end)
        collectgarbage("stop")
        t.log()
    end)
end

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
