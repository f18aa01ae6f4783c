-- Run these with `pinion test`. Each case starts the game afresh.

Test.Case("the player walks forward, and picks up the coin there", function()
    Test.Press("w")
    Test.StepUntil(function()
        return #Actor.FindAll("coin") == 2
    end, 120)
    Test.Near(Actor.Find("player").transform.z, -1, 0.5)
end)

Test.Case("a jump leaves the ground, and comes back", function()
    local character = Actor.Find("player"):GetComponent("CharacterController")
    Test.Step(10)
    assert(character.grounded, "the player should be standing")
    Test.Tap("space")
    Test.Step(10)
    assert(not character.grounded, "the player should be in the air")
    Test.StepUntil(function()
        return character.grounded
    end)
end)

Test.Case("the player pushes a crate", function()
    local crate = Actor.Find("crate").transform
    Actor.Find("player").transform.x = crate.x
    Test.Press("w")
    Test.Step(120)
    assert(crate.z < -1, "the crate should have moved")
end)
