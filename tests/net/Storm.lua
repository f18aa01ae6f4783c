-- On a server, does two things at random in each tick, until the global `calm` is set.
Storm = {}

local function any(list)
    return list[math.random(#list)]
end

local function write(actor, kind, field, value)
    local part = actor:GetComponent(kind)
    if part then
        part[field] = value
    end
end

local function flip(actor, kind)
    local part = actor:GetComponent(kind)
    if part then
        actor:RemoveComponent(part)
    else
        actor:AddComponent(kind)
    end
end

local function seldom(odds, deed)
    return function(actor)
        if math.random(odds) == 1 then
            deed(actor)
        end
    end
end

local deeds = {
    function() Actor.Instantiate("Thing") end,
    function() Net.Replicate(Actor.Create("thing")):AddComponent("Bag") end,
    function(a) Actor.Destroy(a) end,
    function(a) a.transform.position = { math.random() * 40 - 20, math.random() * 40 - 20, 0 } end,
    function(a) a.transform.rotation = { math.random(360), math.random(360), math.random() } end,
    function(a, b) a:SetParent(a ~= b and not b:IsBelow(a) and b or nil) end,
    function(a) a:SetParent(nil) end,
    function(a) a:SetEnabled(not a:IsEnabled()) end,
    function(a) a:SetTag(tostring(math.random(9))) end,
    function(a) a:SetOwner(any({ 0, table.unpack(Net.GetPlayers()) })) end,
    function(a) flip(a, any({ "Label", "Shape", "Bag", "Velocity", "Controllable" })) end,
    function(a) write(a, "Label", "text", ("x"):rep(any({ 1, 90, 2000 }))) end,
    function(a) write(a, "Velocity", "x", math.random()) end,
    function(a, b) write(a, "Bag", "item", any({ b, 7, { name = "key", near = b } })) end,
    seldom(9, Scene.DontDestroy),
    seldom(40, function() Scene.Load(any({ "main", "other" })) end),
    seldom(10, function() Net.SetInterest(any({ 0, 8 })) end),
    function()
        for _, player in ipairs(Net.GetPlayers()) do
            Net.Respawn(player)
        end
    end,
}

local function stop_all()
    Net.SetInterest(0)
    for _, thing in ipairs(Actor.FindAll("thing")) do
        for _, velocity in ipairs(thing:GetComponents("Velocity")) do
            velocity.linear = { 0, 0, 0 }
        end
    end
end

function Storm.OnUpdate()
    if _G.calm then
        return stop_all()
    end
    for _ = 1, Net.IsServer() and 2 or 0 do
        local things = Actor.FindAll("thing")
        if #things < 10 then
            Actor.Instantiate("Thing")
        else
            any(deeds)(any(things), any(things))
        end
    end
end
