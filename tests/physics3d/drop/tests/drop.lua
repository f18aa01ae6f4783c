-- Each case has a process of its own, and so loads the module and starts threads after a fork.
for _, ticks in ipairs({ 50, 60 }) do
    Test.Case("the crate lies on the floor after " .. ticks .. " ticks", function()
        Test.Step(ticks)
        assert(math.abs(Actor.Find("crate").transform.y - 0.5) < 0.02)
    end)
end
