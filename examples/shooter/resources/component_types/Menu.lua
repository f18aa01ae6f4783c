-- The ways out of a match.
Menu = {}

function Menu:OnStart()
    Net.OnDisconnect(function(_, text)
        Title.message = "Disconnected: " .. text
        Scene.Load("title")
    end)
end

function Menu:OnUpdate()
    if Input.GetActionDown("menu") then
        self:Toggle()
    end
end

-- A game with others in it goes on.
function Menu:Toggle()
    self.panel:SetEnabled(not self.panel:IsEnabled())
    Time.SetPaused(self.panel:IsEnabled() and Net.GetRole() == "offline")
end

function Menu:Leave()
    Time.SetPaused(false)
    Net.Leave()
    Scene.Load("title")
end
