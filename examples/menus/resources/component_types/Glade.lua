-- The game itself: things to find, the HUD, and the pause.
local controls = require("controls")
local profile = require("profile")

Glade = {}

local KINDS = { "acorn", "apple", "blueberry", "clover", "daisy", "leaf",
    "toadstool", "feather", "shell", "crystal", "key", "star" }
local GOLDEN_ANGLE = 2.4 -- radians; it spreads a spiral evenly

function Glade:OnStart()
    profile.load()
    for i, kind in ipairs(KINDS) do
        local angle, reach = i * GOLDEN_ANGLE, math.sqrt((i + 2) / (#KINDS + 2))
        self:Place(kind, Vector2(400 * reach * math.cos(angle), 60 + 145 * reach * math.sin(angle)))
    end
    self.left = #KINDS
end

function Glade:Place(kind, at)
    local find = Actor.Instantiate("Find")
    find:SetName(kind)
    find.transform.position = at
    find:Find("picture"):GetComponent("Sprite").image = "finds/" .. kind
    find:Connect("OnTriggerEnter", self.actor, "PickUp")
end

function Glade:PickUp(find)
    Audio.PlayOnce("find")
    self.bag:Add(find:GetName())
    self.left = self.left - 1
    Tween.To(self.progress, { value = 1 - self.left / #KINDS }, 0.4, "out_cubic")
    Actor.Destroy(find)
    if self.left == 0 then
        Coroutine.Start(self, function()
            Wait.Seconds(0.4)
            self.farewell:Open()
            Wait.Seconds(2.5)
            self:Leave()
        end)
    end
end

function Glade:OnUpdate()
    local pause, focus = Input.GetActionDown("pause"), UI.GetFocus()
    if pause and not UI.TookKeys() then
        self:Pause()
    elseif pause and focus and focus:IsBelow(self.pause_menu.actor) then
        self.pause_menu:Close()
    elseif Input.GetActionDown("bag") and not Time.IsPaused() then
        self.bag:Toggle()
    end
    self.greeting.text = Strings.Get("glade.greeting", { name = profile.get("name") })
    self.count.text = Strings.Get("glade.left", { count = self.left })
    self.help.text = Strings.Get("glade.help", { key = controls.describe("bag", controls.KEY) })
end

function Glade:Pause()
    Time.SetPaused(true)
    self.pause_menu:Open()
end

function Glade:Resume()
    Time.SetPaused(false)
end

function Glade:Leave()
    self.curtain:GoTo("title")
end
