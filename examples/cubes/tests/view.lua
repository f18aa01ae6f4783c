Test.Case("the view circles the sea, and the keys steer it", function()
    local turntable = Actor.Find("turntable").transform
    Test.Step(3)
    local before = turntable.rotation.y
    Test.Press("left")
    Test.Step(3)
    Test.Near(turntable.rotation.y - before, -36 * 3 / 60)
    Test.Near(Camera.Project(Vector3(0, -50, 0)).x, 640, 0.01)
end)
