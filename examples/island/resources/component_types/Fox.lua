-- The player. The CharacterController walks, and the child "figure" turns and is animated.
Fox = {
    speed = 5.5,
    grip = 40, -- how quickly it reaches that speed, in m/s²
    jump_speed = 7.2,
}

local TOO_DEEP = -0.85

function Fox:OnStart()
    self.character = self.actor:GetComponent("CharacterController")
    self.thrower = self.actor:GetComponent("Thrower")
    self.dust = self.actor:GetComponent("Particles3D")
    self.orbit = Actor.Find("camera"):GetComponent("OrbitCamera")
    self.figure = self.actor:Find("figure")
    self.animation = self.figure:GetComponent("Animation")
    self.walk = Vector3()
    self.dry_land = self.actor.transform.position
end

function Fox:OnUpdate()
    if self.cheering then
        self:Show("cheer", true)
        return
    end
    self:Walk()
    if Input.GetActionDown("jump") and self.character:Jump(self.jump_speed) then
        self.dust:Burst(6)
        Audio.PlayOnce("jump", 0.5)
    end
    self:Animate()
    self:KeepOutOfTheSea()
end

-- The stick is turned by the camera's heading, so that up is always away from the viewer.
function Fox:Walk()
    local heading = Vector3(0, self.orbit.yaw, 0)
    local stick = Vector3(Input.GetAxis("move_x"), 0, Input.GetAxis("move_z"))
    local wish = stick:Rotated(heading) * (self.speed / math.max(1, stick:Length()))
    self.walk = self.walk:MoveTowards(wish, self.grip * Time.GetDelta())
    self.character:Move(self.walk)

    local faces_target = self.thrower.aiming or self.thrower.throwing
    if faces_target or stick:Length() > 0 then
        self.figure.transform:RotateTowards(faces_target and heading or wish:ToRotation(),
            800 * Time.GetDelta())
    end
end

function Fox:Animate()
    local pace = self.walk:Length() / self.speed
    if self.thrower.throwing then
        self:Show("throw", false)
    elseif self.character.grace_left == 0 then
        self:Show("jump", false)
    elseif pace > 0.1 then
        self:Show("run", true, pace)
    else
        self:Show("idle", true)
    end
    self.dust.emitting = self.animation.clip == "run"
end

function Fox:Show(clip, loop, speed)
    if self.animation.clip ~= clip then
        self.animation:Play(clip, 0.15)
        self.animation.loop = loop
    end
    self.animation.speed = speed or 1
end

function Fox:KeepOutOfTheSea()
    local place, ground = self.actor.transform.position, self.character.ground
    if place.y < TOO_DEEP then
        Actor.Instantiate("Splash").transform.position = Vector3(place.x, 0, place.z)
        self.actor.transform:Teleport(self.dry_land)
        self.character.air_velocity, self.walk = Vector3(), Vector3()
    elseif ground and ground:GetName() == "island" and place.y > 0.2
        and self.character.ground_normal.y > 0.95 then
        self.dry_land = place
    end
end

function Fox:Cheer()
    self.cheering, self.dust.emitting = true, false
    self.thrower:LetGo()
    self.thrower.enabled = false
end
