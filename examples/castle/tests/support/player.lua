-- Plays as a person would, with the sticks and the buttons of a gamepad.
local player = {}

function player.Place()
    return Actor.Find("player").transform.position
end

function player.Game()
    return Actor.Find("game"):GetComponent("Game")
end

function player.Shape(name)
    return Actor.Find("level"):GetComponent("Model"):Find(name)
end

function player.StartAt(x, y, z)
    Actor.Find("player").transform:Teleport(Vector3(x, y + 0.05, z))
    Test.Step(10)
end

local function clamp(number)
    return math.max(-1, math.min(1, number))
end

-- It turns to face the way that it goes.
local function steer(way)
    local yaw = Actor.Find("player"):GetComponent("Player").yaw
    local stick = Vector3():MoveTowards(way * 2, 1):Rotated(Vector3(0, -yaw, 0))
    Test.SetAxis("leftx", clamp(stick.x))
    Test.SetAxis("lefty", clamp(stick.z))
    Test.SetAxis("rightx", way:Length() > 0 and clamp(math.atan(stick.x, -stick.z) * 4) or 0)
end

function player.WalkTo(x, z)
    Test.StepUntil(function()
        local way = Vector3(x, player.Place().y, z) - player.Place()
        steer(way)
        return way:Length() < 0.3 or player.Game().won
    end, 600, ("the player should reach %g, %g"):format(x, z))
    steer(Vector3())
end

function player.Follow(places)
    for _, place in ipairs(places) do
        player.WalkTo(place[1], place[2])
    end
end

function player.JumpTo(x, z)
    Test.PressButton("a")
    Test.Step()
    Test.ReleaseButton("a")
    player.WalkTo(x, z)
    Test.StepUntil(function()
        return Actor.Find("player"):GetComponent("CharacterController").grounded
    end, 120)
end

function player.WaitForFerry(x)
    Test.StepUntil(function()
        return math.abs(player.Shape("ferry").transform.x - x) > 1
    end)
    Test.StepUntil(function()
        return math.abs(player.Shape("ferry").transform.x - x) < 0.1
    end)
end

return player
