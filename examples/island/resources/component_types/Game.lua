-- The goal and the HUD: find every ember, and carry them to the lighthouse.
Game = { found = 0, won = false }

function Game:OnStart()
    self.started = Time.GetElapsed()
    self.slots = Actor.Find("slots"):GetChildren()
    self.message = Actor.Find("message")
    self:Say(("The lighthouse has gone dark. Find its %d embers!"):format(#self.slots), 6)
end

function Game:OnUpdate()
    if self.can_restart and Input.GetActionDown("jump") then
        Scene.Load("island")
    end
end

-- Without `seconds` it stays.
function Game:Say(text, seconds)
    local opacity = self.message:GetComponent("Opacity")
    self.message:GetComponent("Label").text = text
    Tween.Stop(opacity)
    opacity.alpha = 1
    if seconds then
        Tween.To(opacity, { alpha = 0 }, 1, { delay = seconds })
    end
end

function Game:AddEmber()
    self.found = self.found + 1
    local slot = self.slots[self.found]
    slot:GetComponent("Picture").color = "#ffffff"
    Tween.From(slot, { scale = 2.2 }, 0.5, "out_back")
    Audio.PlayOnce("ember", 0.8, 0.85 + 0.06 * self.found)
    if self.found == #self.slots then
        self:Say("That is all of them. To the lighthouse!", 5)
    end
end

-- The lighthouse's trigger is connected to this in the scene.
function Game:Arrive(_, visitor)
    local fox, missing = visitor:GetComponent("Fox"), #self.slots - self.found
    if not fox or self.won then
        return
    elseif missing > 0 then
        self:Say(("The lamp needs %d more."):format(missing), 3)
    else
        self.won = true
        fox:Cheer()
        Coroutine.Start(self, self.Celebrate)
    end
end

function Game:Celebrate()
    local seconds = Time.GetElapsed() - self.started
    local best = math.min(seconds, (Save.Read("best") or {}).seconds or seconds)
    Save.Write("best", { seconds = best })
    Audio.PlayOnce("win")
    Actor.Find("lamp"):SetEnabled(true)
    Tween.To(Actor.Find("camera"):GetComponent("OrbitCamera"),
        { distance = 18, height = 6, pitch = -2 }, 3, "in_out_sine")
    self:BringDusk(4)

    local result = ("The light is back, in %.0f s! Your best is %.0f s."):format(seconds, best)
    self:Say(result)
    Wait.Seconds(3)
    self:Say(result .. "\nJump to play again")
    self.can_restart = true
end

function Game:BringDusk(seconds)
    local sun = Actor.Find("sun")
    Tween.To(sun, { ["rotation.x"] = -9 }, seconds, "in_out_sine")
    Tween.To(sun:GetComponent("Light"), { color = "#ff9a5a", intensity = 0.7 }, seconds)
    Tween.To(Actor.Find("fill"):GetComponent("Light"), { intensity = 0.05 }, seconds)
    Tween.To(sun:GetComponent("Sky"),
        { top_color = "#1d2560", horizon_color = "#e08a78", ground_color = "#504070" }, seconds)
    Tween.To(sun:GetComponent("Fog"), { color = "#e08a78" }, seconds)
end
