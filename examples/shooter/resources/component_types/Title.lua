-- The menu. `--server` and `--client` start here too, and pass through.
Title = { message = "" }

function Title:OnStart()
    self.notice.text, Title.message = Title.message, ""
    Net.OnDisconnect(function(_, text)
        self.notice.text = "Cannot join: " .. text
    end)
    if Net.GetRole() == "server" then
        self:Play()
    elseif Net.GetRole() == "joining" then
        self.notice.text = "Joining..."
    end
end

function Title:OnUpdate()
    self.actor:GetComponent("Layout").enabled = Net.GetRole() == "offline"
end

-- What is left empty comes from the command line, or has its default.
function Title:GetOptions()
    local host, port = self.address.text:match("^%s*(.-):(%d+)%s*$")
    return {
        host = host or self.address.text:match("%S+"),
        port = tonumber(port),
        password = self.password.text:match(".+"),
    }
end

function Title:Play()
    Scene.Load("match")
end

function Title:Host()
    local is_hosting, why = Net.Host(self:GetOptions())
    if is_hosting then
        self:Play()
    else
        self.notice.text = "Cannot host: " .. why
    end
end

-- The server's scene takes the place of this one as soon as it answers.
function Title:Join()
    local is_joining, why = Net.Join(self:GetOptions())
    self.notice.text = is_joining and "Joining..." or "Cannot join: " .. why
end

function Title:Quit()
    Application.Quit()
end
