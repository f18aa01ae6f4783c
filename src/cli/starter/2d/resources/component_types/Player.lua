-- Change this file while the game runs: it reloads when you save.
Player = {
    speed = 3,
    jump_speed = 5.6,
}

function Player:OnStart()
    self.body = self.actor:GetComponent("Rigidbody")
end

function Player:IsOnGround()
    return Physics.Raycast(self.body:GetPosition(), Vector2(0, 1), 0.3) ~= nil
end

function Player:OnUpdate()
    local velocity = self.body:GetVelocity()
    velocity.x = self.speed * Input.GetAxis("move_x")
    if Input.GetActionDown("jump") and self:IsOnGround() then
        velocity.y = -self.jump_speed
    end
    self.body:SetVelocity(velocity)
    self.body:SetAngularVelocity(0)
    self.body:SetRotation(0)

    if Input.GetActionDown("restart") or self.actor.transform.y > 4 then
        Scene.Load("main")
    end

    local left = #Actor.FindAll("coin")
    local message = "Arrows move and space jumps. Coins left: " .. left
    if left == 0 then
        message = "All found! R starts again."
    end
    Text.Draw(message, 20, 16, "", 20, 255, 255, 255, 255)
end

function Player:OnTriggerEnter(contact)
    if contact.other:GetName() == "coin" then
        Actor.Destroy(contact.other)
    end
end
