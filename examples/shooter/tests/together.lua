local game = require("tests.support.game")

local BAD_NETWORK = { latency = 200, jitter = 40, loss = 15, duplicate = 5 }

local function join(options)
    local peer = Test.Join(options)
    peer:Run(game.await_phase, game.match().phase, 300)
    return peer
end

local function host(options)
    Test.Host(options)
    game.await_scene("match")
end

local function fill_in(field, text)
    Test.ClickOn(field)
    Test.Type(text)
    Test.Step()
end

local function await_notice(text)
    Test.StepUntil(function()
        local notice = Actor.Find("notice")
        return notice and notice:GetComponent("Label").text == text
    end, 600, text)
end

local function badges()
    local shown = {}
    for slot = 1, 5 do
        local badge = Actor.Find("badge " .. slot)
        local text = badge:Find("score"):GetComponent("Label").text
        shown[slot] = badge:GetComponent("Opacity").alpha > 0 and tonumber(text:sub(5))
    end
    return shown
end

Test.Case("the menu hosts and joins, and says what went wrong", function()
    local guest = Test.Start()
    Test.Step()
    guest:Run(fill_in, "address", " 127.0.0.1:7777 ")
    guest:ClickOn("join")
    guest:Run(await_notice, "Cannot join: no answer")

    fill_in("password", "ember")
    Test.ClickOn("host")
    game.await_scene("match")
    guest:ClickOn("join")
    guest:Run(await_notice, "Cannot join: wrong password: the server needs a password")
    guest:Run(fill_in, "password", "ember")
    guest:ClickOn("join")
    guest:Run(game.await_scene, "match")
    Test.Equal(#Actor.FindAll("Ship"), 2)

    Test.Tap("escape")
    Test.Step()
    assert(not Time.IsPaused(), "a game with others in it goes on")
    Test.ClickOn("leave")
    guest:Run(await_notice, "Disconnected: the server has closed")
    Test.Equal({ Scene.GetCurrent(), Net.GetRole() }, { "title", "offline" })
end)

Test.Case("five ships have five colours, and a sixth must wait for one", function()
    host()
    game.calm()
    local guests = { join(), join(), join(), join() }
    local sixth = Test.Join()
    sixth:Run(await_notice, "Cannot join: the server is full")
    guests[2]:Tap("escape")
    Test.Step()
    guests[2]:ClickOn("leave")
    guests[2]:Run(game.await_scene, "title")
    Test.Step(10)
    sixth:ClickOn("join")
    sixth:Run(game.await_scene, "match")
    Test.Sync()
    Test.Equal(sixth:Run(function()
        local rows = {}
        for _, ship in ipairs(Actor.FindAll("Ship")) do
            rows[ship:GetComponent("Sprite").frame // 3 + 1] = ship:GetOwner()
        end
        return rows
    end), { 1, 2, 6, 4, 5 })
end)

Test.Case("at 150 ms a ship moves and fires at once, and is not corrected", function()
    host()
    game.calm()
    local guest = join({ latency = 150 })
    Test.Sync()
    guest:Run(function()
        local corrections = Net.GetStats().corrections
        local transform = Net.GetActor().transform
        local y = transform.y
        Test.Press("up")
        Test.Tap("space")
        Test.Equal({ transform.y, #Actor.FindAll("Shot") }, { y - 135 / 60, 1 })
        Test.Press("x")
        Test.Step(60)
        Test.Release("x")
        Test.Step()
        Test.Equal(#Actor.FindAll("Beam"), 1)
        Test.Step(120)
        Test.Equal({ Test.Played("shot"), Test.Played("beam") }, { 1, 1 })
        Test.Equal(Net.GetStats().corrections, corrections)
    end)
end)

Test.Case("a dedicated server waits while it is empty", function()
    host({ dedicated = true })
    Test.Step(400)
    Test.Equal({ game.match().phase, #Actor.Search({ tag = "enemy" }) }, { "waiting", 0 })
    local guest = Test.Join()
    Test.Step(400)
    assert(Actor.Find("Drone"))
    guest:Leave()
    game.await_phase("waiting", 30)
    assert(not Actor.Find("Drone"))
end)

Test.Case("under Agones it quits when the match is over", function()
    ---@diagnostic disable-next-line: duplicate-set-field
    os.getenv = function(name) -- luacheck: ignore 122
        return name == "AGONES_SDK_HTTP_PORT" and "9358" or nil
    end
    host({ dedicated = true })
    Test.Join()
    game.await_phase("waves", 10)
    game.match().spares = 0
    game.wreck(1)
    Test.Step(32 * 60)
    assert(not Test.HasQuit())
    Test.Step(2 * 60)
    assert(Test.HasQuit())
end)

Test.Case("a wing wins over a bad network, with one who leaves and one who comes late", function()
    host({ dedicated = true })
    local first, leaver = Test.Join(BAD_NETWORK), Test.Join(BAD_NETWORK)
    for _, peer in ipairs({ first, leaver }) do
        peer:Run(game.await_phase, "waves", 300)
        peer:Run(game.engage_pilot)
    end
    Test.Step(1800)
    leaver:CutOff()
    game.await_phase("boss", 9000)
    Test.StepUntil(function()
        return #Actor.FindAll("Turret") == 3
    end)

    local late = join(BAD_NETWORK)
    late:Run(function()
        Test.StepUntil(function()
            return Actor.Find("Core") and Actor.Find("Core"):IsActive()
        end, 120)
        assert(#Actor.FindAll("Turret") < 4, "what has been destroyed is gone")
    end)
    late:Run(game.engage_pilot)
    game.await_phase("victory", 9000)
    Time.SetPaused(true)
    Test.Sync()
    assert(game.score(1) > 0 and Net.GetActor(3):GetComponent("Stats").damage > 0)
    for _, peer in ipairs({ first, late }) do
        Test.Equal(peer:Run(badges), { game.score(1), game.score(3), false, false, false })
        Test.Equal(peer:Run(game.text, "headline"), "victory")
    end

    Time.SetPaused(false)
    late:Run([[Input.SetAction("fire", false)]])
    Test.Step(200)
    late:Tap("space")
    first:Run(game.await_phase, "waves", 300)
    Test.Equal(game.score(1), 0)
end)
