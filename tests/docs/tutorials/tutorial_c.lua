Test.Case("1. Lua sets the fields of C's component", function()
    Test.Step()
    local flies = Actor.FindAll("fly")
    Test.Equal(#flies, 5000)
    assert(flies[1]:GetComponent("Fly").shyness ~= flies[2]:GetComponent("Fly").shyness)
end)

Test.Case("2. a fly flees the mouse", function()
    Test.Step(2)
    local fly = Actor.Find("fly").transform
    fly.position = Vector2(-0.5, 0)
    Test.MoveMouse(320, 180)
    Test.Step(30)
    assert(fly.x < -0.7)
end)

Test.Case("3. the jar shows its points", function()
    Test.Step(2)
    local fly = Actor.Find("fly")
    fly:GetComponent("Fly").shyness = 3.5
    fly.transform.position = Vector2(2.2, 0)
    Test.Step(2)
    Test.Equal(Actor.Find("jar"):GetComponent("Label").text, "3")
end)
