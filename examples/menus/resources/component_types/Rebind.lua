-- A button that shows one binding of the action for which its row is named, and waits for another.
local controls = require("controls")

Rebind = { slot = controls.KEY, waiting = false }

function Rebind:OnClick()
    self.waiting, self.clicked_in = true, Application.GetFrame()
    UI.SetBlocked(true)
end

function Rebind:OnUpdate()
    local action = self.actor:GetParent():GetName()
    local binding = self.waiting and Application.GetFrame() > self.clicked_in and Input.GetPressedBinding()
    if binding then
        -- The pause's own controls, and those of another device, cancel.
        if binding[self.slot == controls.KEY and "key" or "pad"] and not Input.GetActionDown("pause") then
            controls.rebind(action, self.slot, binding)
        end
        self.waiting = false
        UI.SetBlocked(false)
    end
    self.actor:GetComponent("Style").class = self.waiting and "primary" or ""
    self.actor:GetComponent("Button").text =
        self.waiting and "@settings.press" or controls.describe(action, self.slot)
end
