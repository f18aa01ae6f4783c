-- Turns and bobs until the player takes it. Its actor's tag says what it is.
Pickup = {}

function Pickup:OnStart()
    self.look = self.actor:Find("look")
    Tween.By(self.look, { ["rotation.y"] = 360 }, 2.4):Repeat()
    Tween.By(self.look, { y = 0.15 }, 0.9, "in_out_sine"):Yoyo():Repeat()
end

function Pickup:OnTriggerEnter(contact)
    if contact.other:GetComponent("Player") then
        Actor.Instantiate("Sparks").transform.position = self.look.transform:GetWorldPosition()
        Actor.Find("game"):GetComponent("Game"):Take(self.actor)
        Actor.Destroy(self.actor)
    end
end
