-- A crate that bursts when it lands after a fall, and lets its ember out.
Treasure = { fall = 1 }

function Treasure:OnStart()
    self.perch = self.actor.transform:GetWorldPosition()
end

function Treasure:OnCollisionEnter()
    local place = self.actor.transform:GetWorldPosition()
    if place.y < self.perch.y - self.fall then
        Actor.Instantiate("Splinters").transform.position = place
        local ember = Actor.Instantiate("Ember")
        ember.transform.position = place
        local ground = Actor.Find("island"):GetComponent("Terrain"):GetHeight(place.x, place.z)
        Tween.To(ember, { y = math.max(ground, 0) + 1.1 }, 1, "in_out_back")
        Actor.Destroy(self.actor)
    end
end
