local profile = require("profile")

NameEntry = {}

-- For a player who has only a pad.
local SUGGESTIONS = { "Bramble", "Hazel", "Pip", "Juniper", "Conker", "Sorrel", "Thistle" }

function NameEntry:Open()
    self.field.text = profile.get("name")
end

function NameEntry:GetName()
    return self.field.text:match("^ *(.-) *$")
end

function NameEntry:OnUpdate()
    self.start.enabled = self:GetName() ~= ""
end

function NameEntry:Suggest()
    self.suggestion = (self.suggestion or 0) % #SUGGESTIONS + 1
    self.field.text = SUGGESTIONS[self.suggestion]
end

function NameEntry:Start()
    if self:GetName() == "" then
        Tween.To(self.field.actor, { x = 0 }, 0.5, "out_elastic", { from = { x = 14 } })
        return
    end
    profile.set("name", self:GetName())
    self.curtain:GoTo("glade")
end
