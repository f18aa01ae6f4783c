-- Pops a Panel up and away. It is hidden by `visible`, so that its scripts run and its signals arrive.
Dialog = {}

-- While it fades away, a quick second press must not work one of its buttons.
function Dialog:Listen(listens)
    local layout = self.actor:GetComponent("Layout")
    layout.focusable, layout.pointer = listens, listens and "auto" or "ignore"
end

function Dialog:Open()
    self:Listen(true)
    self.actor.transform.visible = true
    Tween.To(self.actor, { scale = 1 }, 0.25, "out_back", { from = { scale = 0.9 } })
    Tween.To(self.actor:GetComponent("Opacity"), { alpha = 1 }, 0.15, { from = { alpha = 0 } })
end

function Dialog:Close()
    self:Listen(false)
    Tween.To(self.actor, { scale = 0.95 }, 0.1, "in_quad")
        :Also():To(self.actor:GetComponent("Opacity"), { alpha = 0 }, 0.1)
        :OnEnd(function()
            self.actor.transform.visible = false
            self.actor:Emit("Closed")
        end)
end

function Dialog:OnClose()
    self:Close()
end
