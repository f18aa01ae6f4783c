-- A message goes from a player to the server, which passes it on to everyone.
News = {}

function News:OnStart()
    Net.On("wave", function(payload, player)
        if Net.IsServer() then
            -- A client can send any payload, so the server says who it was.
            payload = { who = player }
            Net.Send("wave", payload)
        end
        self.actor:GetComponent("Label").text = "Player " .. payload.who .. " waves."
    end)
end

function News:OnUpdate()
    if Input.GetActionDown("wave") then
        Net.Send("wave")
    end
end
