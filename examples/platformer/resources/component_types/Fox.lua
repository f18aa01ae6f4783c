-- Controllable runs, Velocity falls and Collider lands. This adds the jump, and what the fox meets.
---@class Fox: Script
Fox = {
    jump_speed = 19,
    spring_speed = 30,
    grace = 0.1, -- seconds by which a jump may come too early, or too late
    water_line = 17,
}

function Fox:OnStart()
    for _, name in ipairs({ "Sprite", "SpriteAnimation", "Collider", "Velocity", "Health", "Player" }) do
        self[name:lower()] = self.actor:GetComponent(name)
    end
    self.game = Actor.Find("Game"):GetComponent("Game")
    self.home = self.actor.transform.position
    self.since_ground, self.since_press = self.grace, self.grace
end

function Fox:OnUpdate()
    if Time.IsPaused() then
        return
    end
    if self.player.active then
        self:Jump()
        self:Animate()
    end
    if self.actor.transform.y > self.water_line then
        self.actor.transform:Teleport(self.home)
        self.velocity.linear = Vector2(0, 0)
        self.health:Damage(1)
    end
    self.sprite:SetUniform("amount", self.health.invulnerable_for % 0.2 * 4)
end

function Fox:Jump()
    self.since_ground = self.collider:IsGrounded() and 0 or self.since_ground + Time.GetDelta()
    self.since_press = Input.GetActionDown("jump") and 0 or self.since_press + Time.GetDelta()
    if self.since_ground < self.grace and self.since_press < self.grace then
        self.since_ground, self.since_press = self.grace, self.grace
        self.velocity.y = -self.jump_speed
        self.rising = true
        Audio.PlayOnce("jump")
    elseif self.rising and not Input.GetAction("jump") then
        self.rising = false
        self.velocity.y = math.max(self.velocity.y, -self.jump_speed / 2)
    end
    if Input.GetActionDown("drop") then
        self.collider:DropThrough()
    end
end

function Fox:Animate()
    local steer = Input.GetAxis("move_x")
    if steer ~= 0 then
        self.sprite.flip_x = steer < 0
    end
    if self.spriteanimation.clip == "hurt" and self.spriteanimation.playing then
        return
    elseif self.collider:IsGrounded() then
        self.spriteanimation:Play(steer == 0 and "idle" or "run")
    else
        self.spriteanimation:Play(self.velocity.y < 0 and "jump" or "fall")
    end
end

function Fox:Bounce(speed)
    self.velocity.y = -speed
    self.rising = false
end

function Fox:Retire(clip)
    self.player.active = false
    self.actor:GetComponent("Controllable").direction = Vector2(0, 0)
    self.spriteanimation:Play(clip)
end

function Fox:OnTriggerEnter(contact)
    local other = contact.other
    local animation = other:GetComponent("SpriteAnimation")
    local is_from_above = self.velocity.y > 0 and self.actor.transform.y < other.transform.y - 0.3
    if self.game.over then
        return
    elseif other:GetComponent("Enemy") and is_from_above then
        other:GetComponent("Health"):Damage(1, self.actor)
        other:GetComponent("Damage").enabled = false
        self:Bounce(self.jump_speed * 0.8)
    elseif other:GetTag() == "spring" then
        self:Bounce(self.spring_speed)
        animation:Play(nil, true)
        Audio.PlayOnce("spring")
    elseif other:GetTag() == "checkpoint" and animation.clip ~= "lit" then
        self.home = other.transform.position
        animation:Play("lit")
        Audio.PlayOnce("lantern")
    elseif other:GetTag() == "goal" then
        self:Retire("cheer")
        self.game:Win()
    end
end

function Fox:OnDamage()
    self:Bounce(self.jump_speed / 2)
    self.spriteanimation:Play("hurt", true)
    Camera.GetPrimary():Shake(0.3, 0.3)
    Audio.PlayOnce("hurt")
end

function Fox:OnDeath()
    self:Retire("hurt")
    self.game:End("Out of hearts")
end
