local course = require("course")

Spawner = { kind = "Mover" }

function Spawner:OnStart()
    self.movers = {}
    for i = 1, tonumber(arg[1]) do
        self.movers[i] = course.place(Actor.Instantiate(self.kind):GetComponent(self.kind), i)
    end
end

-- The movers start a frame after they are made.
function Spawner:OnUpdate()
    if course.report(self.movers, Application.GetFrame() - 1) then
        Application.Quit()
    end
end
