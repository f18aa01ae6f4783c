---@return any
local function fox(component)
    return component and Actor.Find("Fox"):GetComponent(component) or Actor.Find("Fox").transform
end

local function game()
    return Actor.Find("Game"):GetComponent("Game")
end

local function land()
    Test.Step(2)
    Test.StepUntil(function() return fox("Collider"):IsGrounded() end, 200)
end

local function run_to(x)
    Test.Press("right")
    Test.StepUntil(function() return fox().x >= x end, 600, "the fox is stuck before " .. x)
end

local function jump()
    Test.Press("space")
    land()
    Test.Release("space")
    Test.Step()
end

local function wait_for(condition)
    Test.Release("right")
    Test.StepUntil(condition, 1000)
end

-- Waits until the beetle is near, jumps, and steers to come down on it.
local function stomp_next_beetle()
    local beetle = Actor.Find("Beetle")
    wait_for(function() return math.abs(beetle.transform.x - fox().x) < 2.5 end)
    Test.Press("space")
    Test.StepUntil(function()
        Test.SetAxis("leftx", math.max(-1, math.min(1, beetle.transform.x - fox().x)))
        return beetle:GetComponent("Health").dead
    end, 60, "the beetle was missed")
    Test.SetAxis("leftx", 0)
    Test.Release("space")
    land()
end

local function cross_the_water()
    local raft = Actor.Find("Raft").transform
    run_to(45.5)
    wait_for(function() return raft.x < 48.8 end)
    run_to(48)
    wait_for(function() return raft.x > 57.2 end)
    Test.Equal(fox("Collider"):GetGround(), Actor.Find("Raft"))
end

Test.Case("the level can be finished without a scratch", function()
    land()
    run_to(24.5)
    stomp_next_beetle()
    run_to(29.6)
    jump()
    run_to(36.6)
    Test.Press("space")
    run_to(40.2)
    Test.Release("right")
    land()
    Test.Release("space")
    stomp_next_beetle()
    cross_the_water()

    run_to(67.5)
    Test.Release("right")
    jump()
    jump()
    run_to(69)
    jump()
    run_to(76.5)
    stomp_next_beetle()
    run_to(90)
    wait_for(function() return Actor.Find("Wasp").transform.y < 7.5 end)
    run_to(96.5)
    jump()
    run_to(103.4)
    jump()
    run_to(111)
    stomp_next_beetle()
    run_to(130)
    Test.StepUntil(function() return game().over end, 60)

    assert(Test.Played("win") and Test.Played("meadow"))
    Test.Equal(fox("Health").hp, 3)
    assert(game().coins > 5)
    Test.Step(70)
    Test.Tap("space")
    Test.Step()
    Test.Equal(game().coins, 0)
end)

Test.Case("a gamepad runs and jumps", function()
    land()
    local start = fox().position
    Test.SetAxis("leftx", 1)
    Test.PressButton("a")
    Test.Step(18)
    assert(fox().x > start.x + 1.5 and fox().y < start.y - 2.5)
    Test.Equal(fox("Sprite").flip_x, false)
end)

Test.Case("a plank holds the fox, until it drops through", function()
    land()
    fox():Teleport(Vector2(22.5, 12.5))
    land()
    jump()
    Test.Near(fox().y, 10.5, 0.001)
    Test.Tap("down")
    land()
    Test.Near(fox().y, 12.5, 0.001)
end)

Test.Case("water costs a heart, and leads back to the last lantern", function()
    land()
    fox():Teleport(Vector2(61.5, 13))
    land()
    fox():Teleport(Vector2(31.5, 14))
    Test.StepUntil(function() return fox("Health").hp == 2 end, 60)
    Test.Near(fox().x, 61.5)
end)

Test.Case("thorns end the game", function()
    land()
    fox():Teleport(Vector2(39, 13))
    Test.StepUntil(function() return game().over end, 300)
    Test.Equal(Actor.Find("Banner"):GetComponent("Label").text, "Out of hearts")
end)

Test.Case("a pause holds the world, and not the music", function()
    Test.Step(10)
    Test.Tap("escape")
    Test.Step()
    local x = Actor.Find("Beetle").transform.x
    Test.Step(30)
    Test.Equal(Actor.Find("Beetle").transform.x, x)
    assert(Actor.Find("Banner"):IsActive() and Actor.Find("Game"):GetComponent("AudioSource"):IsPlaying())
    Test.Tap("escape")
    Test.Step(2)
    assert(Actor.Find("Beetle").transform.x ~= x)
end)

Test.Case("a pause in the frame of the win does not hold up the next game", function()
    land()
    fox():Teleport(Actor.Find("Flag").transform.position)
    Test.Tap("escape")
    assert(game().over)
    Test.StepUntil(function() return game().can_restart end, 100)
end)
