Bag = { replicated = { "item" } }

function Bag:OnInput(input)
    self.item = input.aim
end
