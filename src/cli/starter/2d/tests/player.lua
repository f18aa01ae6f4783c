-- Run these with `pinion test`. Each case starts the game afresh.

Test.Case("the player runs while an arrow is held", function()
    local player = Actor.Find("player")
    local start = player.transform.x
    Test.Press("right")
    Test.Step(30)
    Test.Release("right")
    Test.Near(player.transform.x - start, player:GetComponent("Player").speed / 2, 0.1)
end)

Test.Case("a jump leaves the ground, and comes back", function()
    local player = Actor.Find("player"):GetComponent("Player")
    Test.Step(60)
    assert(player:IsOnGround(), "the player should have landed")
    Test.Tap("space")
    Test.Step(10)
    assert(not player:IsOnGround(), "the player should be in the air")
    Test.StepUntil(function()
        return player:IsOnGround()
    end)
end)
