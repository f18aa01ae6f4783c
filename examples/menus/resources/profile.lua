-- What is remembered of the player. The engine saves their bindings by itself.
local profile = {}

local SLOT = "profile"

local function apply(values)
    for _, bus in ipairs({ "master", "music", "effects" }) do
        Audio.SetBusVolume(bus, values[bus])
    end
    Window.Set("fullscreen", values.fullscreen)
    Strings.SetLanguage(values.language)
end

local values = { name = "", master = 1, music = 0.7, effects = 1, fullscreen = false }

function profile.load()
    values.language = Strings.GetPreferredLanguage()
    for key, value in pairs(Save.Read(SLOT) or {}) do
        if type(value) == type(values[key]) then
            values[key] = value
        end
    end
    apply(values)
end

function profile.get(key)
    return values[key]
end

function profile.set(key, value)
    values[key] = value
    apply(values)
    Save.Write(SLOT, values)
end

return profile
