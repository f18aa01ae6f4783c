-- Circles its target with the mouse, the arrows or the right stick, and stays out of the ground and walls.
OrbitCamera = {
    yaw = 0,
    pitch = -12,
    distance = 6.5,
    height = 1.35, -- of the point above the target that it looks at
    mouse_speed = 0.15, -- degrees for each count
    stick_speed = 150, -- degrees a second
}

local SCENERY = { mask = 1 << 0, triggers = false } -- the camera passes through what is on other layers
local CLEARANCE = 0.3

local function clamp(number, low, high)
    return math.max(low, math.min(high, number))
end

-- The share of the way to go in this frame, for a chase that takes the same time at any tick rate.
local function chase(rate)
    return 1 - math.exp(-rate * Time.GetDelta())
end

function OrbitCamera:OnStart()
    self.focus = self.target.transform.position + Vector3(0, self.height, 0)
    self.reach = self.distance
end

function OrbitCamera:OnUpdate()
    if Input.GetMouseButtonDown(1) or Input.GetKeyDown("escape") then
        Input.LockCursor(Input.GetMouseButtonDown(1))
    end
    local stick = Vector2(Input.GetAxis("look_x"), Input.GetAxis("look_y"))
    local turn = stick * (self.stick_speed * Time.GetDelta())
    if Input.IsCursorLocked() then
        turn = turn + Input.GetMouseDelta() * self.mouse_speed
    end
    self.yaw = self.yaw - turn.x
    self.pitch = clamp(self.pitch - turn.y, -75, 30)
    self.distance = clamp(self.distance - Input.GetMouseScrollDelta(), 3, 18)
end

function OrbitCamera:OnLateUpdate()
    local rotation = Vector3(self.pitch, self.yaw, 0)
    local back = Vector3(0, 0, 1):Rotated(rotation)
    local goal = self.target.transform.position + Vector3(0, self.height, 0)
    local was_teleported = self.focus:Distance(goal) > 2.5
    self.focus = self.focus:Lerp(goal, was_teleported and 1 or chase(12))

    -- It comes in at once, and goes back out gently.
    local hit = Physics3D.SphereCast(self.focus, CLEARANCE, back, self.distance, SCENERY)
    local room = hit and hit.distance or self.distance
    self.reach = math.min(room, self.reach + (room - self.reach) * chase(4))

    local place = self.focus + back * self.reach
    place.y = math.max(place.y, CLEARANCE) -- above the sea
    self.actor.transform.position, self.actor.transform.rotation = place, rotation
end
