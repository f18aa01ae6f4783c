local t = ...

t.case("onCreate and onUpdate are given the actor and the seconds", function()
    local part = t.instance("Mover", [[
local Mover = {}
function Mover:onCreate(entity) self.created = entity end
function Mover:onUpdate(entity, dt) self.seen, self.dt, self.count = entity, dt, (self.count or 0) + 1 end
return Mover]])
    t.step(2)
    part.enabled = false
    t.step()
    t.equal(part.created, part.actor)
    t.equal(part.seen, part.actor)
    t.equal(part.dt, Time.GetDelta())
    t.equal(part.count, 2)
end)

t.case("OnUpdate wins over onUpdate, and an error names the one that ran", function()
    local notes = t.notes()
    t.instance("Both", [[
return { OnUpdate = function(...) note(select("#", ...)) end, onUpdate = error, onCreate = function() error("no") end }]])
    t.step()
    t.equal(notes(), "1")
    t.contains(t.log(), 'in onCreate of actor "hero"')
end)

t.case("auto_reload = false keeps a file's old code until it is asked for", function()
    t.write("resources/tuning.lua", "return { auto_reload = false, speed = 1 }")
    local tuning = require("tuning")
    local fixed = t.instance("Fixed", "Fixed = { auto_reload = false, version = 1 }")
    local live = t.instance("Live", "return { version = 1 }")
    t.write("resources/tuning.lua", "return { auto_reload = false, speed = 2 }")
    t.script("Fixed", "Fixed = { auto_reload = false, version = 2 }")
    t.script("Live", "return { version = 2 }")
    t.step(30)
    t.equal(fixed.version .. tuning.speed .. live.version, "112")
    t.equal(HotReload.ReloadLuaComponent("Fixed"), true)
    t.equal(fixed.version, 2)
end)
