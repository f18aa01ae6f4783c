-- Does each of `Meddler.deeds` from each of its callbacks in turn, while the global `meddling` is set.
Meddler = { count = 0, replicated = { "count" } }

local function remove(actor, kind)
    local part = actor:GetComponent(kind)
    if part then
        actor:RemoveComponent(part)
    end
end

local function any_thing()
    local things = Actor.FindAll("thing")
    return things[math.random(#things + 1)]
end

local function share(actor, authority)
    local part = actor:GetComponent("Replicated")
    if part then
        part.authority = authority
    end
end

local deeds = {
    function(a) Actor.Destroy(a) end,
    function(a) Actor.Destroy(a:GetParent() or a) end,
    function(a) remove(a, "Meddler") end,
    function(a) remove(a, "Replicated") end,
    function(a) remove(a, "Controllable") end,
    function(a) a:AddComponent("Replicated") end,
    function(a) a:AddComponent("Meddler") end,
    function(a) share(a, "shared") end,
    function(a) share(a, "server") end,
    function(a) a:Clone("thing") end,
    function(a) a:SetEnabled(false) end,
    function(a) a:SetOwner(Net.GetPlayers()[1]) end,
    function(a) a:SetParent(nil) end,
    function(a) Actor.Instantiate("Thing"):SetParent(a) end,
    function(a) a:SetParent(Actor.Create("mount")) end,
    function(a) Scene.SaveTemplate(a, "saved.template") end,
    Scene.DontDestroy,
    function() Net.Replicate(Actor.Create("thing")) end,
    function() Net.Respawn(Net.GetPlayers()[1] or 1) end,
    function() Net.Send("poke", any_thing()) end,
    function() Net.Off(Net.On("poke", print)) end,
    function() Scene.Add("main") end,
}

-- These end so much that they are done seldom.
local upheavals = {
    function() Scene.Load("main") end,
    function() Scene.Save("saved.scene") end,
    function() Net.Kick(Net.GetPlayers()[2] or 0) end,
    function() Net.Leave() end,
    function() Net.Host({ bind = "127.0.0.1", port = 0, dedicated = math.random(2) == 1 }) end,
    function() return not Net.IsServer() and Application.Quit() end,
}

local function meddle(actor, odds)
    actor = math.random(2) == 1 and any_thing() or actor
    if _G.meddling and math.random(odds) == 1 and #Actor.FindAll("thing") < 30 then
        local list = math.random(25) == 1 and upheavals or deeds
        _G.deeds_done = (_G.deeds_done or 0) + 1
        pcall(list[math.random(#list)], actor)
    end
end

Net.On("poke", function(actor) meddle(actor, 1) end)
Net.OnJoin(function(player) meddle(Net.GetActor(player), 1) end)
Net.OnLeave(function(player) meddle(Net.GetActor(player), 1) end)
Net.OnDisconnect(function() meddle(Net.GetActor(), 1) end)

function Meddler:OnStart()
    meddle(self.actor, 4)
end

function Meddler:OnDestroy()
    meddle(self.actor, 4)
end

function Meddler:OnFire()
    meddle(self.actor, 4)
end

function Meddler:OnUpdate()
    Net.AsSeenBy(Net.GetPlayers()[1], meddle, self.actor, 100)
end

-- The peers count differently, so there are many rewinds.
function Meddler:OnInput()
    if _G.meddling then
        self.count = self.count + (Net.IsServer() and 1 or 2)
    end
    meddle(self.actor, Net.IsRewinding() and 60 or 40)
end
