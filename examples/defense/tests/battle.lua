local PLOT_X, PLOT_Y = 425, 265

local function start_battle()
    Test.Load("battle")
    Test.Step()
    return Actor.Find("battle"):GetComponent("Battle")
end

local function build(key)
    Test.Click(PLOT_X, PLOT_Y)
    Test.Tap(key)
    Test.Step()
end

Test.Case("a tower costs gold, and selling it gives some back", function()
    local battle = start_battle()
    build("1")
    Test.Equal(battle.gold, 190)
    Test.Equal(Test.TakeSounds(), { "music", "click", "build" })
    Test.Tap("s")
    assert(battle.gold > 190 and battle.gold < 240, "a sale should give back part of the cost")
    Test.Equal(Actor.FindAll("tower"), {})
end)

Test.Case("an upgrade that costs too much is not offered", function()
    local battle = start_battle()
    build("4")
    Test.Tap("u")
    Test.Equal(battle.gold, 120)
    Test.Equal(Actor.Find("tower"):GetComponent("Tower").level, 1)
end)

Test.Case("a harpoon kills a crab, and earns its bounty", function()
    local battle = start_battle()
    build("1")
    Test.Tap("space")
    Test.StepUntil(function()
        return Test.Played("splat")
    end)
    assert(battle.gold > 190, "a kill should earn gold")
end)

Test.Case("with no towers the light goes out", function()
    start_battle()
    Test.Tap("space")
    Test.StepUntil(function()
        return Scene.GetCurrent() ~= "battle"
    end, 20000)
    Test.Equal(Scene.GetCurrent(), "game_over")
    Test.Tap("enter")
    Test.Step()
    Test.Equal(Actor.Find("battle"):GetComponent("Battle").lives, 20, "a second night starts afresh")
end)
