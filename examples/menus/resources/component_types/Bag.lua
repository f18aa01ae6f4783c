-- The inventory: a row for each kind of thing, which is named for it.
Bag = { provisions = {} }

function Bag:OnStart()
    self.counts = {}
    for _, kind in ipairs(self.provisions) do
        self:Add(kind)
    end
end

function Bag:Add(kind)
    local row = self.list:Find(kind)
    if not row then
        row = Actor.Instantiate("BagRow")
        row:SetName(kind)
        row:SetParent(self.list)
        row:Connect("OnFocus", self.actor, "Describe")
        row:Connect("OnHover", self.actor, "Describe")
        local button = row:GetComponent("Button")
        button.text, button.icon = "@find." .. kind, "finds/" .. kind
    end
    self.counts[kind] = (self.counts[kind] or 0) + 1
    row:Find("count"):GetComponent("Label").text = "× " .. self.counts[kind]
    row:GetComponent("Layout"):Reveal()
end

function Bag:Describe(row)
    self.description.text = "@about." .. row:GetName()
end

function Bag:Toggle()
    local dialog = self.actor:GetComponent("Dialog")
    if self.actor.transform.visible then
        dialog:Close()
    else
        dialog:Open()
    end
end
