-- Ways to look into the game, here or through `peer:Run`.
local game = {}

function game.match()
    return Actor.Find("Match"):GetComponent("Match")
end

function game.text(name)
    return Actor.Find(name):GetComponent("Label").text
end

function game.ship(player)
    return Net.GetActor(player or Net.GetPlayer()):GetComponent("Ship")
end

function game.score(player)
    return Net.GetActor(player or Net.GetPlayer()):GetComponent("Stats").score
end

function game.spawn(template, x, y)
    return require("field").spawn(template, Vector2(x, y))
end

-- On the server: no more waves come.
function game.calm()
    Coroutine.Stop(Actor.Find("Match"))
end

function game.wreck(player)
    local health = Net.GetActor(player or Net.GetPlayer()):GetComponent("Health")
    health.invulnerable_for = 0
    health:Damage(health.hp)
end

function game.await_phase(phase, limit)
    Test.StepUntil(function()
        return Actor.Find("Match") and Actor.Find("Match"):GetComponent("Match").phase == phase
    end, limit, "the match should come to " .. phase)
end

function game.await_scene(name)
    Test.StepUntil(function()
        return Scene.GetCurrent() == name
    end, 600, "the scene should be " .. name)
    Test.Step(2)
end

function game.engage_pilot()
    require("tests.support.pilot").engage()
end

return game
