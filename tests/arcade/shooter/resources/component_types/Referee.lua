Referee = {}

function Referee:OnUpdate()
    if Input.GetActionDown("rebind") then
        Input.SetBindings("fire", { { key = "f" } }, 1)
    end
    if not Actor.Find("drone") then
        for _, name in ipairs({ "one", "two" }) do
            local ship = Actor.Find(name)
            local stats = ship:GetComponent("Stats")
            print(name, ship:GetComponent("Health").hp, stats.kills, stats.damage, stats.score)
        end
        Application.Quit()
    end
end
