-- Run these with `pinion test`. Each case starts the game afresh.

local function hero_of(player)
    local actor = Net.GetActor(player)
    return { coins = actor:GetComponent("Hero").coins, color = actor:GetComponent("Shape").color }
end

local function news()
    return Actor.Find("news"):GetComponent("Label").text
end

Test.Case("offline, the hero takes the coin and waves", function()
    Test.Press("right")
    Test.StepUntil(function()
        return hero_of(1).coins == 1
    end, 60)
    Test.Tap("space")
    Test.Step(2)
    Test.Equal(news(), "Player 1 waves.")
end)

Test.Case("one client takes the coin, and the other sees it", function()
    Test.Host({ dedicated = true })
    local first = Test.Join({ latency = 150 })
    local second = Test.Join({ latency = 150, jitter = 20, loss = 5 })
    first:Press("right")
    Test.StepUntil(function()
        return hero_of(1).coins == 1
    end, 120)
    first:Release("right")
    Test.Sync()
    Test.Equal(second:Run(hero_of, 1), hero_of(1))
    Test.Equal(second:Run(hero_of, 2), { coins = 0, color = { 255, 138, 112, 255 } })
end)

Test.Case("a wave reaches everyone", function()
    Test.Host({ dedicated = true })
    local first, second = Test.Join(), Test.Join()
    second:Tap("space")
    Test.Step(30)
    Test.Equal({ first:Run(news), second:Run(news) }, { "Player 2 waves.", "Player 2 waves." })
end)
