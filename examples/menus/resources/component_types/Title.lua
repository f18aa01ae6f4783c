local profile = require("profile")

Title = {}

function Title:OnStart()
    profile.load()
end

function Title:Quit()
    Application.Quit()
end
