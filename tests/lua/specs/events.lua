local t = ...

local function listen(name, component, handler)
    Event.Subscribe(name, component, handler)
    t.step()
end

t.case("subscriptions apply when the frame ends, and deliver in their order", function()
    local heard = {}
    local function hear(self, payload)
        heard[#heard + 1] = self.name .. tostring(payload)
    end
    Event.Subscribe("ping", { name = "a" }, hear)
    Event.Subscribe("ping", { name = "b", enabled = false }, hear)
    Event.Publish("ping", 1)
    t.step()
    Event.Publish("ping", 2)
    Event.Publish("ping")
    Event.Publish("pong", 3)
    t.equal(table.concat(heard, " "), "a2 b2 anil bnil")
end)

t.case("subscribing twice delivers twice, and one unsubscription removes both", function()
    local mine, theirs = { count = 0 }, { count = 0 }
    local function count(self)
        self.count = self.count + 1
    end
    Event.Subscribe("ping", mine, count)
    Event.Subscribe("ping", theirs, count)
    listen("ping", mine, count)
    Event.Unsubscribe("ping", mine, count)
    Event.Publish("ping")
    t.equal(mine.count, 2)
    t.step()
    Event.Publish("ping")
    t.equal(mine.count, 2)
    t.equal(theirs.count, 2)
end)

t.case("within a frame, unsubscribing comes last", function()
    local component = {}
    Event.Unsubscribe("ping", component, error)
    Event.Unsubscribe("never", nil, nil)
    listen("ping", component, error)
    Event.Publish("ping")
    t.equal(t.log(), "")
end)

t.case("a name may be a number, and the component anything", function()
    local got = {}
    local alike = setmetatable({}, { __eq = function() return true end })
    Event.Subscribe(7, nil, function(...) got[1] = table.pack(...) end)
    listen("7", alike, function(self) got[2] = self end)
    Event.Publish(7, "load")
    t.equal(got[1][1], nil)
    t.equal(got[1][2], "load")
    t.equal(rawequal(got[2], alike), true)
end)

t.case("a handler that was never written warns, and the callback goes on", function()
    local instance = t.instance("Deaf", [[
Deaf = {}
function Deaf:OnStart()
    Event.Subscribe("ping", self, self.OnPing)
    self.ready = true
end]])
    t.step()
    t.contains(t.log(), 'Deaf.lua:3: warning: Event.Subscribe("ping", component, function) got nil')
    t.equal(instance.ready, true)
    Event.Publish("ping")
end)

t.case("an error in a handler spares the publisher and the other handlers", function()
    local reached = false
    local instance = t.instance("Frail", 'Frail = {}\nfunction Frail:OnPing() error("ouch") end')
    Event.Subscribe("ping", instance, instance.OnPing)
    listen("ping", {}, function() reached = true end)
    Event.Publish("ping")
    local log = t.log()
    t.contains(log, "Frail.lua:2: ouch")
    t.equal(log:find("deliver"), nil)
    t.equal(reached, true)
end)

t.case("a long chain of events is no error", function()
    local last
    listen("next", {}, function(_, link)
        last = link
        if link < 140 then
            Event.Publish("next", link + 1)
        end
    end)
    Event.Publish("next", 1)
    t.equal(last, 140)
end)

local ECHOES = {
    directly = 'Event.Publish("echo")',
    twice = 'Event.Publish("echo") Event.Publish("echo")',
    ["inside pcall"] = 'pcall(Event.Publish, "echo")',
    ["inside two pcalls"] = 'pcall(pcall, Event.Publish, "echo")',
    ["in a coroutine"] = 'coroutine.resume(coroutine.create(Event.Publish), "echo")',
}

for _, how in ipairs({ "directly", "twice", "inside pcall", "inside two pcalls", "in a coroutine" }) do
    t.case("an event that two subscribers publish " .. how .. " ends with an error", function()
        local echo = t.instance("Echo", "Echo = {}\nfunction Echo:Hear() " .. ECHOES[how] .. " end")
        local heard = 0
        Event.Subscribe("echo", echo, echo.Hear)
        Event.Subscribe("echo", echo, echo.Hear)
        listen("calm", {}, function() heard = heard + 1 end)
        Event.Publish("echo")
        local log = t.log()
        assert(log:find('does a subscriber to "echo" publish it?', 1, true) or log:find("stack overflow"), log)
        t.contains(log, "Echo.lua:2:")
        Event.Publish("calm")
        t.equal(heard, 1)
    end)
end
