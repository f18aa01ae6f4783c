local t = ...

local function stamp(name)
    _G.note(tostring(name) .. Application.GetFrame())
end

local function closer(name)
    return setmetatable({}, { __close = function() _G.note(name) end })
end

local function component()
    return t.instance("S", "S = {}")
end

t.case("it runs at once up to its first wait, and then by ticks and seconds without drift", function()
    local notes, script, beats = t.notes(), component(), 0
    local routine = Coroutine.Start(script, function(self, a, b)
        t.equal(self, script)
        stamp(a .. b)
        Wait.Ticks(3)
        stamp("ticks")
        coroutine.yield()
        Wait.Seconds(0.5)
        stamp("seconds")
        Wait.Seconds(0)
        Wait.Ticks(0)
        stamp("least")
    end, "x", "y")
    Coroutine.Start(script, function()
        while true do
            Wait.Seconds(0.07)
            beats = beats + 1
        end
    end)
    t.equal(routine:IsRunning(), true)
    t.step(4201)
    t.equal(notes(), "xy0, ticks3, seconds34, least36")
    t.equal(beats, 1000)
    t.equal(routine:IsRunning(), false)
end)

t.case("they run in the order of their starts, between the updates and the late updates", function()
    local notes = t.notes()
    local script = t.instance("S", "S = {OnUpdate = function() note('u') end, OnLateUpdate = function() note('l') end}")
    for i = 1, 3 do
        Coroutine.Start(script.actor, function()
            Wait.Ticks()
            _G.note(i)
        end)
    end
    t.step(2)
    t.equal(notes(), "u, l, u, 1, 2, 3, l")
end)

t.case("a pause holds seconds, unless they are unscaled or on the screen", function()
    local notes, world, menu = t.notes(), t.spawn("a"), t.spawn("b", '"ScreenSpace": {}')
    Time.SetPaused(true)
    Coroutine.Start(world, function() Wait.Seconds(0.1) stamp("game") end)
    Coroutine.Start(menu, function() Wait.Seconds(0.05) stamp("menu") end)
    Coroutine.Start(world, function() Wait.Seconds(0.1, { unscaled = true }) Time.SetPaused(false) end)
    t.step(20)
    t.equal(notes(), "menu3, game12")
end)

t.case("it waits for a signal, a built-in one too, and gets its actors", function()
    local notes, bell, ringer = t.notes(), t.spawn("bell", '"Timer": {"seconds": 0.1}'), t.spawn("ringer")
    Coroutine.Start(component(), function()
        local emitter, other = Wait.Signal(bell, "ring")
        stamp(emitter:GetName() .. other:GetName())
        t.equal(Wait.Signal(bell, "OnTimeout"), bell)
        stamp("timeout")
        stamp(Wait.Signal(bell, "never"))
        stamp(Wait.Signal(bell, "never"))
    end)
    t.step(2)
    bell:Emit("other")
    ringer:Emit("ring")
    t.step(1)
    bell:Emit("Ring", ringer)
    Actor.Destroy(ringer)
    t.step(7)
    Actor.Destroy(bell)
    t.step(3)
    t.equal(notes(), "bellringer3, timeout6, nil10, nil11")
end)

t.case("a signal that comes as its emitter dies is heard, but not by a wait that it has caused", function()
    local notes = t.notes()
    local script = t.instance("S", [[S = {OnTimeout = function(self)
        Coroutine.Start(self, function() Wait.Signal(self.actor, "OnTimeout") note("again") end) end}]])
    script.actor:AddComponent("Timer").seconds = 0
    local victim = t.spawn("victim", '"Health": {}')
    Coroutine.Start(script, function() _G.note(Wait.Signal(victim, "OnDeath") == victim) end)
    t.step(3)
    victim:GetComponent("Health"):Damage(1e6)
    t.step(3)
    t.equal(notes(), "true")
end)

t.case("it waits for a tween, an animation, another coroutine or a condition", function()
    t.write("resources/animations/a.anim", '{"length": 0.1}')
    local notes, script, v = t.notes(), component(), { x = 0 }
    local animation = t.spawn("a", '"Animation": {}'):GetComponent("Animation")
    local function nest(self, depth)
        if depth == 0 then
            Wait.Ticks(2)
            return 0, "deep"
        end
        local _, sum, word = Wait.For(Coroutine.Start(self, nest, depth - 1))
        return sum + 1, word
    end
    Coroutine.Start(script, function(self)
        stamp(Wait.For(Tween.To(v, { x = 1 }, 0.1)))
        stamp(table.concat({ nest(self, 3) }))
        animation:Play("a")
        stamp(Wait.For(animation))
        stamp(Wait.Until(function() return v.word end))
        stamp(Wait.Until(function() return "now" end))
    end)
    t.step(20)
    v.word = "go"
    t.step(1)
    t.equal(notes(), "true5, 3deep7, true13, go20, now20")
end)

t.case("a wait for what stops early gives false, and a loop of those does not hang", function()
    local notes, script, doomed = t.notes(), component(), t.spawn("doomed", '"Animation": {}')
    local sleeper = Coroutine.Start(doomed, function() Wait.Seconds(9) end)
    for _, work in ipairs({ sleeper, Tween.To(doomed, { x = 1 }, 9), doomed:GetComponent("Animation") }) do
        Coroutine.Start(script, function() stamp(Wait.For(work)) end)
    end
    t.step(2)
    Actor.Destroy(doomed)
    local turns = 0
    Coroutine.Start(script, function()
        while true do
            Wait.For(Tween.To(doomed, { x = 1 }, 1))
            turns = turns + 1
        end
    end)
    t.step(5)
    t.equal(notes(), "false2, false2, false2")
    t.equal(turns, 5)
end)

t.case("it waits while its component is disabled or inactive, and keeps a signal for then", function()
    local notes, script = t.notes(), component()
    Coroutine.Start(script, function() Wait.Ticks(3) stamp("ticks") end)
    Coroutine.Start(script, function() Wait.Signal(script.actor, "go") stamp("signal") end)
    t.step(2)
    script.enabled = false
    script.actor:Emit("go")
    t.step(5)
    script.enabled = true
    script.actor:SetEnabled(false)
    t.step(5)
    script.actor:SetEnabled(true)
    t.step(5)
    t.equal(notes(), "signal12, ticks13")
end)

t.case("it ends with its component, its actor or its scene, and closes its variables", function()
    t.scene("next", '{"components": {"New": {}}}')
    t.script("New", "New = {OnStart = function() note('new') end}")
    local notes, owners = t.notes(), { component(), t.spawn("b"), t.spawn("c"), t.spawn("d"), t.spawn("e") }
    local routines = {}
    for i, owner in ipairs(owners) do
        routines[i] = Coroutine.Start(owner, function()
            local _ <close> = closer(i)
            pcall(Wait.Seconds, 1)
            stamp("never")
        end)
    end
    t.step(1)
    owners[1].actor:RemoveComponent(owners[1])
    t.equal(routines[1]:IsRunning(), false)
    t.step(1)
    Actor.Destroy(owners[2])
    t.step(1)
    routines[3]:Stop()
    Coroutine.Stop(owners[4])
    t.equal(notes(), "1, 2, 3, 4")
    Scene.Load("next")
    t.step(70)
    t.equal(Coroutine.Start(owners[1], stamp):IsRunning(), false)
    t.equal(notes(), "5, new")
end)

t.case("one that ends itself runs on to its next wait", function()
    local notes, script = t.notes(), component()
    for _, ending in ipairs({ Coroutine.Stop, function(self) Actor.Destroy(self.actor) end }) do
        Coroutine.Start(script, function(self)
            local _ <close> = closer("closed")
            Wait.Ticks()
            ending(self)
            stamp("on")
            Wait.Signal(self.actor, "never")
            stamp("never")
        end)
        t.step(3)
    end
    t.equal(notes(), "on1, closed, on4, closed")
end)

t.case("an error is reported with its traceback, and ends that one alone", function()
    local notes = t.notes()
    local script = t.instance("S", [[S = {}
        local function inner() error("broken") end
        function S:Run() Wait.Ticks() inner() end
        function S:Close() local _ <close> = setmetatable({}, {__close = function() error("in closing") end}) Wait.Ticks(9) end]])
    local broken = Coroutine.Start(script, script.Run)
    Coroutine.Start(script, function() stamp(Wait.For(broken)) end)
    t.step(2)
    local log = t.log()
    t.contains(log, "S.lua:2: broken")
    t.contains(log, 'in a coroutine of actor "hero"')
    t.contains(log, "S.lua:3: in function")
    t.equal(notes(), "false1")
    Coroutine.Start(script, script.Close):Stop()
    t.contains(t.log(), "S.lua:4: in closing")
    local function bottomless(self) Coroutine.Start(self, bottomless) end
    bottomless(script)
    t.contains(t.log(), "stack overflow")
end)

t.case("a wait in the wrong place, or for the wrong thing, is an error that says so", function()
    local notes, script = t.notes(), component()
    t.raises("only a coroutine can wait; start one with Coroutine.Start", Wait.Seconds, 1)
    t.raises("a component, such as self, or an actor expected", Coroutine.Start, stamp)
    t.raises("function expected", Coroutine.Start, script)
    local first, second
    first = Coroutine.Start(script, function()
        t.raises("only a coroutine can wait", coroutine.wrap(Wait.Ticks))
        t.raises("cannot wait here", string.gsub, "a", ".", Wait.Ticks)
        t.raises("a tween, a coroutine, a Tween or an Animation expected", Wait.For, 3)
        t.raises("got NaN", Wait.Seconds, 0 / 0)
        Wait.Ticks()
        t.raises("cannot wait for itself", Wait.For, second)
    end)
    second = Coroutine.Start(script, function() stamp(Wait.For(first)) end)
    t.step(2)
    t.equal(notes(), "true1")
end)
