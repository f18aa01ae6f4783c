-- Walks, jumps and looks, in the first person.
Player = {
    speed = 5.5,
    grip = 45, -- how quickly it reaches that speed, in m/s²
    jump_speed = 6.6,
    yaw = 0,
    pitch = 0,
    mouse_speed = 0.12, -- degrees for each count
    stick_speed = 140, -- degrees a second
}

local EYE_HEIGHT = 1.65
local STRIDE = 2.1

function Player:OnStart()
    self.character = self.actor:GetComponent("CharacterController")
    self.eyes = self.actor:Find("eyes").transform
    self.game = Actor.Find("game"):GetComponent("Game")
    self.walk, self.walked = Vector3(), 0
    self.dry_land = self.dry_land or self.actor.transform.position
    self.eye_level = self.actor.transform.y + EYE_HEIGHT
end

function Player:OnUpdate()
    self:Look()
    self:Walk()
    if Input.GetActionDown("jump") and self.character:Jump(self.jump_speed) then
        Audio.PlayOnce("jump", 0.6)
    end
    self:SteadyTheEyes()
    self:RememberDryLand()
end

function Player:Look()
    if Input.GetMouseButtonDown(1) or Input.GetKeyDown("escape") then
        Input.LockCursor(Input.GetMouseButtonDown(1))
    end
    local stick = Vector2(Input.GetAxis("look_x"), Input.GetAxis("look_y"))
    local turn = stick * (self.stick_speed * Time.GetDelta())
    if Input.IsCursorLocked() then
        turn = turn + Input.GetMouseDelta() * self.mouse_speed
    end
    self.yaw = self.yaw - turn.x
    self.pitch = math.max(-85, math.min(85, self.pitch - turn.y))
    self.eyes.rotation = Vector3(self.pitch, self.yaw, 0)
end

function Player:Walk()
    local stick = Vector3(Input.GetAxis("move_x"), 0, Input.GetAxis("move_z"))
    local wish = stick:Rotated(Vector3(0, self.yaw, 0)) * (self.speed / math.max(1, stick:Length()))
    self.walk = self.walk:MoveTowards(wish, self.grip * Time.GetDelta())
    self.character:Move(self.walk)
    if self.character.grounded then
        self.walked = self.walked + self.character.velocity:Length() * Time.GetDelta()
    end
    if self.walked > STRIDE then
        self.walked = 0
        Audio.PlayOnce("step", 0.4, 0.85 + 0.3 * math.random())
    end
end

-- The feet take a stair at once, and the eyes follow.
function Player:SteadyTheEyes()
    local feet = self.actor.transform.y
    local lag = (self.eye_level - feet - EYE_HEIGHT) * math.exp(-16 * Time.GetDelta())
    self.eyes.y = EYE_HEIGHT + math.max(-0.5, math.min(0.5, lag))
    self.eye_level = feet + self.eyes.y
end

-- The banks of the moat have a tag of their own, so this is never at the very edge.
function Player:RememberDryLand()
    local ground = self.character.ground
    if ground and (ground:GetTag() == "grass" or ground:GetTag() == "cobbles")
        and self.character.ground_normal.y > 0.99 and ground:GetName() ~= "islet" then
        self.dry_land = self.actor.transform.position
    end
end

function Player:OnTriggerEnter(contact)
    if contact.other:GetName() == "moat" then
        self.actor.transform:Teleport(self.dry_land)
        self.character.air_velocity, self.walk = Vector3(), Vector3()
        self.game:Splash()
    else
        self.game:Knock(contact.other:GetName())
    end
end
