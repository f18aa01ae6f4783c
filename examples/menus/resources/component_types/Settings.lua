-- Each control is named for the value of the profile that it changes.
local profile = require("profile")

Settings = {}

function Settings:Open()
    for _, slider in ipairs(self.actor:FindAll({ component = "Slider" })) do
        slider:GetComponent("Slider").value = profile.get(slider:GetName())
    end
    self.fullscreen.checked = profile.get("fullscreen")

    local names = {}
    for i, language in ipairs(Strings.GetLanguages()) do
        names[i] = language.name
        if language.code == Strings.GetLanguage() then
            self.language.selected = i
        end
    end
    self.language.options = names
end

function Settings:SetVolume(slider)
    profile.set(slider:GetName(), slider:GetComponent("Slider").value)
end

function Settings:SetFullscreen()
    profile.set("fullscreen", self.fullscreen.checked)
end

function Settings:SetLanguage()
    profile.set("language", Strings.GetLanguages()[self.language.selected].code)
end

function Settings:ResetControls()
    Input.ResetBindings()
end
