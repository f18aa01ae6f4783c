-- Change this file while the game runs: it reloads when you save.
Player = {
    speed = 5,
    jump_speed = 7.5,
}

function Player:OnStart()
    self.character = self.actor:GetComponent("CharacterController")
    self.camera = Actor.Find("camera"):GetComponent("FollowCamera")
end

function Player:OnUpdate()
    -- Forward is -Z. Turning the stick by the camera's yaw makes W lead away from the viewer.
    local stick = Vector3(Input.GetAxis("move_x"), 0, Input.GetAxis("move_z"))
    if stick:Length() > 0 then
        local way = stick:Rotated(Vector3(0, self.camera.yaw, 0)) / math.max(1, stick:Length())
        self.character:Move(way * self.speed)
        self.actor.transform:RotateTowards(way:ToRotation(), 720 * Time.GetDelta())
    end
    if Input.GetActionDown("jump") then
        self.character:Jump(self.jump_speed)
    end

    if Input.GetActionDown("restart") or self.actor.transform.y < -15 then
        Scene.Load("main")
    end

    local left = #Actor.FindAll("coin")
    local message = "WASD moves, space jumps, and the arrows or a drag look around. Coins left: " .. left
    if left == 0 then
        message = "All found! R starts again."
    end
    Text.Draw(message, 20, 16, "", 20, 20, 30, 60, 255)
end

function Player:OnTriggerEnter(contact)
    if contact.other:GetName() == "coin" then
        Actor.Destroy(contact.other)
        self.actor:GetComponent("Particles3D"):Burst(30)
    end
end
