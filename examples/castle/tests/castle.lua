local player = require("tests.support.player")

local NEAR_BANK, FAR_BANK = -30.1, -35.3 -- where the ferry rests

local function message()
    return Actor.Find("message"):GetComponent("Label").text
end

local function fetch_the_silver_key()
    player.Follow({ { 3, 40.2 }, { -10, 38.7 }, { -22, 36.2 } })
    player.JumpTo(-24.5, 36.2)
    player.JumpTo(-27.3, 37.6)
    player.WaitForFerry(NEAR_BANK)
    player.JumpTo(-30.1, 36.8)
    player.WaitForFerry(FAR_BANK)
    player.JumpTo(-37, 30)
    player.Follow({ { -38.3, 28.5 }, { -37, 30 } })
    player.WaitForFerry(FAR_BANK)
    player.JumpTo(-35.3, 31.8)
    player.WaitForFerry(NEAR_BANK)
    player.JumpTo(-27.3, 37.6)
    player.JumpTo(-24.5, 36.2)
    player.JumpTo(-21.6, 36.2)
end

local function pass_the_gate()
    player.Follow({ { 0, 37 }, { 0, 23.8 }, { 14, 22.6 }, { 0, 23 }, { 0, 12 } })
end

local function fetch_the_gold_key()
    player.Follow({ { -10.8, 0.8 }, { -11, 12.6 }, { -15.1, 13 }, { -15.1, -7.5 }, { -17.5, -8 } })
    player.Follow({ { -17, -17 }, { -5.9, -18 } })
    player.JumpTo(-2.5, -18)
    player.WalkTo(-1.4, -18)
    player.JumpTo(1.8, -18)
    player.WalkTo(2.9, -18)
    player.JumpTo(6, -18)
    player.Follow({ { 17, -17 }, { 17.6, 0 }, { 17, 17 }, { 9, 17.6 }, { 9.6, 16.6 } })
    player.JumpTo(10, 12.4)
end

local function climb_the_keep()
    player.Follow({ { 6, 8 }, { 0, 5 }, { 0, -1.4 } })
    for degrees = 110, 405, 15 do
        player.WalkTo(3.6 * math.cos(math.rad(degrees)), -5 + 3.6 * math.sin(math.rad(degrees)))
    end
    player.WalkTo(0, -5)
end

Test.Case("the castle can be won with every coin, on a gamepad alone", function()
    fetch_the_silver_key()
    Test.Equal(player.Game().keys, { silver = "held" })
    pass_the_gate()
    fetch_the_gold_key()
    Test.Equal(player.Game().keys, { silver = "used", gold = "held" })
    climb_the_keep()
    Test.Step(360)
    assert(message():find("The crown is yours.* 12 / 12 coins"), message())
    Test.Equal(Test.Played("splash"), false)
    Test.Equal(Save.Read("best").seconds, player.Game().seconds)

    Test.TapAction("jump")
    Test.Step(2)
    Test.Equal(player.Game().keys, {})
    Test.Equal(Actor.Find("purse"):GetComponent("Label").text, "0 / 12")
end)

Test.Case("the mouse turns the eyes, and W walks where they look", function()
    player.StartAt(0, 0, 10)
    Test.Click(640, 360)
    Test.MoveMouseBy(-550, 0)
    Test.Press("w")
    Test.Step(45)
    Test.Near(Actor.Find("eyes").transform.rotation.y, 90, 0.01)
    Test.Near(player.Place(), Vector3(-3.8, 0, 10), 0.2)
end)

for _, lock in ipairs({ { name = "the gate", z = 20.2 }, { name = "the door of the keep", z = 0.6 } }) do
    Test.Case(lock.name .. " stays shut without its key, and says where that is", function()
        Actor.Find("player"):GetComponent("Player").yaw = 0
        player.StartAt(0, 0.1, lock.z + 4)
        Test.Press("w")
        Test.Step(200)
        Test.Near(player.Place().z, lock.z + 0.3, 0.1)
        Test.Equal(Test.Played("locked"), 1)
        assert(message():find("^Locked"))
    end)
end

Test.Case("the moat puts the player back on the bank", function()
    Actor.Find("player"):GetComponent("Player").yaw = 0
    player.StartAt(14, 0, 35)
    Test.Press("w")
    Test.StepUntil(function()
        return Test.Played("splash")
    end, 120)
    Test.Release("w")
    Test.Step(60)
    Test.Near(player.Place(), Vector3(14, 0, 32.6), 0.4)
    Test.Equal(Test.Played("splash"), 1)
end)

Test.Case("a level that is built again keeps its open gate and lacks its taken coins", function()
    player.StartAt(-38.3, 0, 28.5)
    player.StartAt(3, 0, 40.2)
    player.StartAt(0, 0, 22)
    Actor.Find("level"):GetComponent("Model").smooth_angle = 20
    Test.Step(5)
    player.WalkTo(0, 12)
    Test.Near(player.Shape("portcullis").transform.y, 3.4)
    Test.Equal(player.Game():Purse(), "1 / 12")
end)

Test.Case("a saved game goes on with its open gate and its purse", function()
    player.StartAt(-38.3, 0, 28.5)
    player.StartAt(3, 0, 40.2)
    player.StartAt(0, 0, 22)
    assert(Scene.Save("saved.scene"))
    Scene.Load("saved.scene")
    Test.Step(5)
    Test.Near(player.Place().z, 22, 0.1)
    Test.Near(player.Shape("portcullis").transform.y, 3.4)
    Test.Equal(player.Game():Purse(), "1 / 12")
    player.WalkTo(0, 12)
end)
