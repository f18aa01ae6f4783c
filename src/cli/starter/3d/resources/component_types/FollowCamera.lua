-- Circles `target`, which the scene gives it. Angles are degrees.
FollowCamera = {
    yaw = 0,
    pitch = -18,
    distance = 8,
}

function FollowCamera:OnLateUpdate()
    local turn = Vector2(Input.GetAxis("look_x"), Input.GetAxis("look_y")) * (120 * Time.GetDelta())
    -- For mouse look without a button, call Input.LockCursor() and drop this condition.
    if Input.GetMouseButton(1) then
        turn = turn + Input.GetMouseDelta() * 0.3
    end
    self.yaw = self.yaw - turn.x
    self.pitch = math.max(-80, math.min(0, self.pitch - turn.y))

    local transform = self.actor.transform
    local focus = self.target.transform.position + Vector3(0, 1.5, 0)
    transform.rotation = Vector3(self.pitch, self.yaw, 0)
    local back = -transform:GetForward()
    local wall = Physics3D.SphereCast(focus, 0.2, back, self.distance,
        { ignore = self.target, triggers = false })
    transform.position = focus + back * (wall and wall.distance or self.distance)
end
