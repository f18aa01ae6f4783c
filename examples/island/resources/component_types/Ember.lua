Ember = {}

function Ember:OnStart()
    local gem = self.actor:Find("gem")
    Tween.By(gem, { y = 0.2 }, 0.9, "in_out_sine"):Yoyo():Repeat()
    Tween.By(gem, { ["rotation.y"] = 360 }, 3):Repeat()
end

function Ember:OnTriggerEnter(contact)
    if contact.other:GetComponent("Fox") then
        Actor.Find("game"):GetComponent("Game"):AddEmber()
        Actor.Instantiate("Sparkle").transform.position = self.actor.transform:GetWorldPosition()
        Actor.Destroy(self.actor)
    end
end
