Test.Case("C moves each comet round its own circle", function()
    Test.Step(30)
    local at = Actor.Find("inner").transform
    -- Half a second at 3 radians a second, and 0.6 m out.
    Test.Near(at.position, Vector3(0.6 * math.cos(1.5), 0.6 * math.sin(1.5), 0))
end)

Test.Case("space turns the orbits back", function()
    Test.Step(30)
    Test.Tap("space")
    Test.Equal(Actor.Find("middle"):GetComponent("Orbit").speed, 2)
    Test.Step(29)
    Test.Near(Actor.Find("middle").transform.position, Vector3(1, 0, 0))
end)
