Bag = { replicated = { "item" } }

function Bag:OnInput(input)
    self.item = { input.aim, input:GetActionDown("fire") }
    Net.AsSeenBy(input.player, tostring, input.move_x)
end
