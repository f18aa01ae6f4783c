-- See ../../../language_server.sh.
Hero = { speed = 3 }

function Hero:OnStart()
    self.sprite = self.actor:GetComponent("Sprite")
    self.actor:GetComponent("Key"):OnStart()
    Scene.Load(self.actor:GetComponent("Key").teeth) -- wrong: param-type-mismatch
    Scene.Load(self.actor:GetComponent("TextEdit").text)
    self.actor:GetComponents("Shape")[1].kind = "circle"
    self.actor:GetComponents("Shape")[1].kind = "square" -- wrong: assign-type-mismatch
    self.actor:Destroy() -- wrong: undefined-field
end

function Hero:OnUpdate()
    self.sprite.color = "#ff0000"
    self.sprite.colour = "#ff0000" -- wrong: inject-field
    Image.Draw("hero", 1) -- wrong: missing-parameter
    Image.Draw("hero", 1, "top") -- wrong: param-type-mismatch
    Input.GetKey("\\")
    Input.GetKey("spacebar") -- wrong: param-type-mismatch
    Physics.SetGravity(0, 10)
    Physics.SetGravity({ 0, 10 })
    Physics.SetGravity(10) -- wrong: param-type-mismatch
    Tween.To(self, { speed = 1 }, 1, "out_back"):Yoyo():Repeat()
    Tween.To(self, { speed = 1 }, 1):Loop() -- wrong: undefined-field
    Net.Join({ port = "7777" }) -- wrong: assign-type-mismatch

    local transform = self.actor.transform
    transform.rotation = math.abs(transform.rotation - 5)
    local hit = Physics.Raycast(transform.position, -Vector2(1, 0) * 2, 3)
    log(hit.point.x) -- wrong: need-check-nil
    log((Vector2(1, 2) + Vector3(1, 2, 3)).z)
    log((Vector2(1, 2) + Vector2(1, 2)).z) -- wrong: undefined-field
end

function Hero:OnTriggerEnter(contact)
    Actor.Destroy(contact.other)
    Actor.Destroy(contact) -- wrong: param-type-mismatch
end
