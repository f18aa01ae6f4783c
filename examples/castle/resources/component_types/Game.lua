-- The goal and the HUD: two keys open the way to the crown, and coins lie along it.
Game = { coins = 0, seconds = 0, won = false }

-- By the names of their shapes in the drawing.
local KEYS = {
    silver = { color = "#e4eeff", found = "The silver key! Now to the gate." },
    gold = { color = "#ffc030", found = "The gold key! Jump down, and open the keep." },
}
local LOCKS = {
    gate_step = { door = "gate", key = "silver", hint = "Locked. Something silver glints out on the pond." },
    door_step = { door = "door", key = "gold", hint = "Locked. A sentry left the gold key on the walls." },
}
local FIREWORKS = { "#ff5060", "#ffd23c", "#60e0ff", "#a0ff70", "#ff90f0" }

local function show(name, text)
    Actor.Find(name):GetComponent("Label").text = text
end

local function as_clock(seconds)
    return ("%d:%02d"):format(seconds // 60, math.floor(seconds % 60))
end

function Game:OnStart()
    self.keys = self.keys or {} -- each is "held", and then "used"
    self.level = Actor.Find("level")
    self:Say("The crown lies on top of the keep. Go and claim it!", 5)
end

function Game:OnUpdate()
    if not self.won then
        self.seconds = self.seconds + Time.GetDelta()
    elseif self.can_restart and Input.GetActionDown("jump") then
        Scene.Load("castle")
    end
    show("clock", as_clock(self.seconds))
    show("purse", self:Purse())
end

function Game:Purse()
    return ("%d / %d"):format(self.coins, self.coins + #self.level:FindAll({ tag = "coin" }))
end

-- Without `seconds` it stays.
function Game:Say(text, seconds)
    local opacity = Actor.Find("message"):GetComponent("Opacity")
    show("message", text)
    Tween.Stop(opacity)
    opacity.alpha = 1
    if seconds then
        Tween.To(opacity, { alpha = 0 }, 1, { delay = seconds })
    end
end

function Game:Take(thing)
    local name = thing:GetName()
    if thing:GetTag() == "coin" then
        self.coins = self.coins + 1
        Tween.To(Actor.Find("coin slot"), { scale = 1 }, 0.4, "out_back", { from = { scale = 1.6 } })
        Audio.PlayOnce("coin", 0.7, 0.9 + 0.02 * self.coins)
    elseif KEYS[name] then
        local slot = Actor.Find(name .. " slot")
        self.keys[name] = "held"
        slot:GetComponent("Picture").color = KEYS[name].color
        Tween.From(slot, { scale = 2.2 }, 0.5, "out_back")
        Audio.PlayOnce("key")
        self:Say(KEYS[name].found, 4)
    elseif thing:GetTag() == "crown" then
        self.won = true
        Coroutine.Start(self, self.Celebrate)
    end
end

-- The player has entered the trigger of this name.
function Game:Knock(trigger)
    local lock = LOCKS[trigger]
    if lock and self.keys[lock.key] == "held" then
        self.keys[lock.key] = "used"
        self.level:GetComponent("Level"):Open(lock.door)
        Audio.PlayOnce("open")
    elseif lock and not self.keys[lock.key] then
        Audio.PlayOnce("locked")
        self:Say(lock.hint, 4)
    end
end

function Game:Splash()
    Audio.PlayOnce("splash")
    Tween.To(Actor.Find("wash"):GetComponent("Opacity"), { alpha = 0 }, 0.9, { from = { alpha = 1 } })
    self:Say("You climb out, dripping.", 1.5)
end

function Game:Celebrate()
    local best = math.min(self.seconds, (Save.Read("best") or {}).seconds or self.seconds)
    Save.Write("best", { seconds = best })
    Audio.PlayOnce("win")
    self:FlyOut(5)
    local result = ("The crown is yours, in %s and with %s coins! Your best is %s.")
        :format(as_clock(self.seconds), self:Purse(), as_clock(best))
    self:Say(result)
    Wait.Seconds(3)
    self:Say(result .. "\nJump to play again")
    self.can_restart = true
    while true do
        self:LightFirework()
        Wait.Seconds(0.2 + 0.6 * math.random())
    end
end

-- The eyes leave the player, and circle the castle at dusk.
function Game:FlyOut(seconds)
    local player, eyes, sun = Actor.Find("player"), Actor.Find("eyes"), Actor.Find("sun")
    local pivot = Actor.Create("pivot")
    player:GetComponent("Player").enabled = false
    pivot.transform.rotation = Vector3(0, player:GetComponent("Player").yaw, 0)
    eyes:SetParent(pivot, true)
    Tween.To(eyes, { position = Vector3(0, 24, 58), rotation = Vector3(-12, 0, 0) }, seconds, "in_out_sine")
    Tween.To(pivot, { rotation = Vector3(0, -35, 0) }, seconds, "in_out_sine"):OnEnd(function()
        Tween.By(pivot, { ["rotation.y"] = 360 }, 90):Repeat()
    end)
    Tween.To(sun, { ["rotation.x"] = -14 }, seconds, "in_out_sine")
    Tween.To(sun:GetComponent("Light"), { color = "#ffa060", intensity = 1.1 }, seconds)
    Tween.To(sun:GetComponent("Sky"),
        { top_color = "#1d2560", horizon_color = "#b87888", ambient = 1.3 }, seconds)
    Tween.To(sun:GetComponent("Fog"), { color = "#b87888" }, seconds)
end

function Game:LightFirework()
    local firework = Actor.Instantiate("Firework")
    firework.transform.position = Vector3(math.random(-24, 24), math.random(22, 34), math.random(-24, 24))
    firework:GetComponent("Particles3D").tints = { FIREWORKS[math.random(#FIREWORKS)] }
    Audio.PlayOnce("bang", 0.35, 0.8 + 0.5 * math.random())
end
