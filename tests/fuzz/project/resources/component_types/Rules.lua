-- Makes both sides send every kind of packet.
Rules = {}

Net.OnDisconnect(function() end)
Net.OnJoin(function() end)
Net.OnLeave(function() end)
Net.On("echo", function(payload, player)
    if player then
        Net.Send("echo", payload)
    end
end)

function Rules:OnUpdate()
    local tick, things = Application.GetFrame(), Actor.FindAll("thing")
    local item = { 0.1, tick, "text", { at = Vector2(1, tick), who = things[1], [5] = true } }
    Net.SetInput("aim", item[4])
    if tick % 4 == 0 then
        Net.Send("echo", item)
    elseif tick % 8 == 2 then
        Net.Send("Shape", { kind = "line", radius = 0.5, sides = 5, color = "#102030", points = { Vector2(1, 2) } })
    end
    if Net.GetRole() ~= "server" or tick % 3 ~= 0 then
        return
    end
    local thing = Actor.Instantiate("Thing")
    thing:GetComponent("Bag").item = item
    thing:GetComponent("Label").text = ("x"):rep(tick == 12 and 1200 or 2)
    thing:SetParent(tick % 2 == 0 and things[#things] or nil)
    if #things > 1 then
        things[1]:GetComponent("Health"):Damage(999)
    end
    if tick == 18 then
        Scene.Load("online")
    end
end
