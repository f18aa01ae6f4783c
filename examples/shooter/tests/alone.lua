local game = require("tests.support.game")

local function start()
    Test.Step()
    Test.ClickOn("play")
    game.await_phase("waves", 10)
    return game.ship()
end

local function start_calmly()
    local ship = start()
    game.calm()
    return ship
end

Test.Case("the ship stays on the screen", function()
    local transform = start_calmly().actor.transform
    Test.Press("left")
    Test.Press("down")
    Test.Step(120)
    Test.Near({ transform.x, transform.y }, { -227, 121 }, 0.5)
end)

Test.Case("a carrier leaves power, which adds two guns", function()
    local ship = start_calmly()
    game.spawn("enemies/Carrier", -60, 0):GetComponent("Weave").height = 0
    Test.Press("space")
    Test.StepUntil(function()
        return ship.power == 2
    end, 400)
    Test.Equal(game.text("score"), "You 000300")
    Test.Step()
    assert(ship.upper.firing and ship.lower.firing)
    Test.Equal({ Test.Played("blast"), Test.Played("pickup") }, { 1, 1 })
end)

Test.Case("the beam needs a full charge, and goes through a row", function()
    start_calmly()
    for i = 1, 4 do
        game.spawn("enemies/Pebble", 100 + 25 * i, 0)
    end
    for _, ticks in ipairs({ 30, 55 }) do
        Test.Equal(game.score(), 0)
        Test.Press("x")
        Test.Step(ticks)
        Test.Release("x")
        Test.Step(50)
    end
    Test.Equal({ game.score(), Test.Played("beam") }, { 200, 1 })
end)

Test.Case("an enemy hurts, and a repair heals", function()
    local health = start_calmly().health
    Test.Step(200)
    game.spawn("enemies/Pebble", -150, 0)
    Test.Step(60)
    Test.Equal(health.hp, 2)
    game.spawn("Repair", -150, 0)
    Test.Step(60)
    Test.Equal(health.hp, 3)
end)

Test.Case("the menu pauses, and leads to the title", function()
    start()
    Test.Tap("escape")
    Test.Step(400)
    Test.Equal(#Actor.Search({ tag = "enemy" }), 0)
    Test.ClickOn("leave")
    game.await_scene("title")
    assert(not Time.IsPaused())
end)

Test.Case("the last ship's loss is a defeat, and fire starts again", function()
    local ship = start_calmly()
    for spares = 1, 0, -1 do
        game.wreck()
        Test.Step(130)
        Test.Equal({ game.match().spares, ship.health.hp }, { spares, 3 })
    end
    game.wreck()
    game.await_phase("defeat", 5)
    Test.Step(200)
    Test.Equal(game.text("advice"), "Fire to fly again")
    Test.Tap("space")
    game.await_phase("waves", 10)
    Test.Equal(game.match().spares, 2)
end)

Test.Case("a pilot can win alone", function()
    start()
    game.engage_pilot()
    game.await_phase("boss", 9000)
    Test.Step(400)
    local core = Actor.Find("Core"):GetComponent("Health")
    Test.Equal(core.hp, core.max, "the core is shut while a turret is left")
    game.await_phase("victory", 9000)
    Test.Step()
    Test.Equal(game.text("headline"), "victory")
end)
