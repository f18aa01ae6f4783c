-- The actions that the player may rebind. Each has a key in one slot, and a pad's control in the other.
local controls = { KEY = 1, PAD = 2, actions = { "up", "down", "left", "right", "bag" } }

local function name_of(binding)
    return binding.key or binding.pad
end

local function put(action, slot, binding)
    local bindings = Input.GetBindings(action)
    bindings[slot] = binding
    Input.SetBindings(action, bindings)
end

-- The engine's names are English, so the string tables have the usual ones.
function controls.describe(action, slot)
    local binding = Input.GetBindings(action)[slot]
    local key = "control." .. name_of(binding)
    return Strings.Has(key) and Strings.Get(key) or Input.DescribeBinding(binding)
end

-- An action that has the binding already gets the old one in exchange.
function controls.rebind(action, slot, binding)
    for _, other in ipairs(controls.actions) do
        if name_of(Input.GetBindings(other)[slot]) == name_of(binding) then
            put(other, slot, Input.GetBindings(action)[slot])
        end
    end
    put(action, slot, binding)
end

return controls
