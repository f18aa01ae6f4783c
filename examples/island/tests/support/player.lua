-- Plays as a person would, with the sticks and the buttons.
local player = {}

function player.Place()
    return Actor.Find("fox").transform.position
end

function player.Orbit()
    return Actor.Find("camera"):GetComponent("OrbitCamera")
end

function player.Game()
    return Actor.Find("game"):GetComponent("Game")
end

-- Puts the fox on the ground there.
function player.StartAt(x, z)
    local y = Actor.Find("island"):GetComponent("Terrain"):GetHeight(x, z)
    Actor.Find("fox").transform:Teleport(Vector3(x, y + 0.05, z))
    Test.Step(10)
end

local function steer(way)
    local stick = way:Rotated(Vector3(0, -player.Orbit().yaw, 0))
    Test.SetAction("move_x", stick.x)
    Test.SetAction("move_z", stick.z)
end

function player.RunTo(x, z)
    Test.StepUntil(function()
        local way = Vector3(x, player.Place().y, z) - player.Place()
        steer(Vector3():MoveTowards(way, 1))
        return way:Length() < 0.3
    end, 600, ("the fox should reach %g, %g"):format(x, z))
    steer(Vector3())
end

function player.JumpTo(x, z)
    Test.TapAction("jump")
    player.RunTo(x, z)
    Test.StepUntil(function()
        return Actor.Find("fox"):GetComponent("CharacterController").grounded
    end, 120)
    Test.Step()
end

function player.Throw(yaw, pitch)
    player.Orbit().yaw, player.Orbit().pitch = yaw, pitch
    Test.TapAction("throw")
    Test.StepUntil(function()
        return Actor.Find("coconut")
    end, 30)
    return Actor.Find("coconut")
end

return player
