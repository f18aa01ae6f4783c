-- The door that the enemies are making for.
local sound = require("sound")
local stage = require("stage")

Lighthouse = {}

function Lighthouse:OnTriggerEnter(contact)
    local enemy = contact.other:GetComponent("Enemy")
    if enemy then
        Event.Publish("lighthouse_hit", enemy.damage)
        stage.spawn("effects/Blast", contact.other.transform)
        sound.play("hurt")
        Actor.Destroy(contact.other)
    end
end
