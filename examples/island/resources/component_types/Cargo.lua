-- A crate or a coconut: it knocks against things, splashes and floats.
Cargo = {
    pitch = 1, -- of its knock
    radius = 0.4,
    lifetime = 0, -- seconds, or 0 for ever
}

function Cargo:OnStart()
    self.body = self.actor:GetComponent("Rigidbody3D")
    if self.lifetime > 0 then
        Tween.To(self.actor, { scale = 0.1 }, 0.3, "in_back", { delay = self.lifetime }):OnEnd(function()
            Actor.Destroy(self.actor)
        end)
    end
end

function Cargo:OnCollisionEnter(contact)
    local speed = math.abs(contact.relative_velocity:Dot(contact.normal))
    if speed > 1.5 then
        Audio.PlayAt("knock", contact.point, math.min(1, speed / 8), self.pitch * (0.9 + 0.2 * math.random()))
    end
end

function Cargo:OnUpdate()
    local place = self.actor.transform:GetWorldPosition()
    local sunk = math.min(1, (self.radius - place.y) / (2 * self.radius))
    if sunk <= 0 then
        self.wet = false
        return
    end
    local velocity = self.body:GetVelocity()
    if not self.wet and velocity.y < -2 then
        Actor.Instantiate("Splash").transform.position = Vector3(place.x, 0, place.z)
    end
    self.wet = true

    -- It is half as dense as the water, which also slows it.
    self.body:AddForce((Physics3D.GetGravity() * -2 - velocity * 4) * (sunk * self.body.mass))
end
