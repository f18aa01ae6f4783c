-- Enough moving sprites and meshes for the engine's own loops to use threads. See threads.sh.
Crowd = {}

function Crowd:OnStart()
    for index = 1, 40000 do
        local actor = Actor.Create("one")
        actor:AddComponent(index % 2 == 0 and "Sprite" or "MeshRenderer")
        actor:AddComponent("Velocity").linear = Vector3(index % 7 - 3, index % 5 - 2, 0)
        actor.transform.scale = Vector3(0.01, 0.01, 0.01)
    end
end
