-- The game itself: things to find, the HUD, and the pause.
local controls = require("controls")
local profile = require("profile")

Glade = {}

local KINDS = { "acorn", "apple", "blueberry", "clover", "daisy", "leaf",
    "toadstool", "feather", "shell", "crystal", "key", "star" }

function Glade:OnStart()
    for i, kind in ipairs(KINDS) do
        local angle, reach = i * 5 / #KINDS * 2 * math.pi, i % 2 == 0 and 1 or 0.6
        self:Place(kind, Vector2(390 * reach * math.cos(angle), 70 + 135 * reach * math.sin(angle)))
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
end

function Glade:OnUpdate()
    if Input.GetActionDown("pause") and not UI.TookKeys() then
        self:Pause()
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
