-- So that one run shows them all. An error's message is too short for that.
local faults = {}
local shown = {}

function faults.add(text)
    if not shown[text] then
        shown[text] = true
        print(text)
    end
end

function faults.assert_none()
    assert(not next(shown), "the descriptions in src/lua do not match the engine")
end

return faults
