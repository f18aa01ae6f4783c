-- Holding the button shows a coconut in the paw and the arc that it would take. Letting go throws it.
Thrower = {
    speed = 16,
    loft = 28, -- degrees above where the camera looks
    aiming = false,
    throwing = false,
}

local COCONUT_RADIUS = 0.16

function Thrower:OnStart()
    self.orbit = Actor.Find("camera"):GetComponent("OrbitCamera")
    self.held = self.actor:Find("held coconut")
    self.arc = Actor.Find("arc"):GetComponent("Points")
end

function Thrower:OnLateUpdate()
    if self.throwing then
        return
    elseif Input.GetAction("throw") or Input.GetActionDown("throw") then
        self.aiming = true
        self.held.transform.visible = true
        self:TraceArc()
    elseif self.aiming then
        Coroutine.Start(self, self.Throw)
    end
end

-- Where a throw starts, and its velocity.
function Thrower:Aim()
    local heading = Vector3(0, self.orbit.yaw, 0)
    local start = self.actor.transform.position + Vector3(0.3, 1.2, -0.3):Rotated(heading)
    return start, Vector3(0, 0, -self.speed):Rotated(heading + Vector3(self.orbit.pitch + self.loft, 0, 0))
end

function Thrower:TraceArc()
    local place, velocity = self:Aim()
    local seconds, gravity = 0.04, Physics3D.GetGravity()
    local filter = { ignore = self.actor, triggers = false }
    self.arc:Clear()
    for _ = 1, 60 do
        local step = (velocity + gravity * (seconds / 2)) * seconds
        local hit = Physics3D.SphereCast(place, COCONUT_RADIUS, step, step:Length(), filter)
        if hit then
            self.arc:Add(hit.point + hit.normal * 0.2, "#ffd14a", 4)
            return
        end
        place, velocity = place + step, velocity + gravity * seconds
        self.arc:Add(place)
    end
end

function Thrower:Throw()
    self.aiming, self.throwing = false, true
    Audio.PlayOnce("throw")
    Wait.Seconds(0.2) -- until the paw has come over
    self:LetGo()
    local coconut, place, velocity = Actor.Instantiate("Coconut"), self:Aim()
    coconut.transform.position = place
    coconut:GetComponent("Rigidbody3D"):SetVelocity(velocity)
    Wait.Seconds(0.15)
    self.throwing = false
end

function Thrower:LetGo()
    self.held.transform.visible = false
    self.arc:Clear()
end
