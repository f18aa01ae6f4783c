-- Lands, and brings enough company for Jolt to use its threads.
Crate = {}

function Crate:OnStart()
    for i = 1, 100 do
        local other = Actor.Instantiate("ball")
        other.transform.position = Vector3(3 + math.random() * 3, i / 5, math.random() * 3)
    end
end

function Crate:OnUpdate()
    if Application.GetFrame() == 50 then
        print("running")
    end
end

function Crate:OnCollisionEnter(contact)
    if contact.other:GetName() == "floor" then
        print("landed")
    end
end
