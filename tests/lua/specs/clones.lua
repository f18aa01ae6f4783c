local t = ...

local function clone_of(part)
    return part.actor:Clone():GetComponent("Data")
end

t.case("tables and vectors are copied with their shape", function()
    local old = t.instance("Data", "Data = {}")
    local class = { __index = { kind = "queue" } }
    old.queue, old.aim, old.act = setmetatable({ 1, { 2 } }, class), Vector2(1, 2), print
    old.same, old.queue.loop, old.same_aim, old[old.queue] = old.queue, old.queue, old.aim, "keyed"
    old.enabled = false
    local new = clone_of(old)
    t.equal(new.queue == old.queue or new.queue[2] == old.queue[2] or new.aim == old.aim, false)
    t.equal(new.queue[2][1], 2)
    t.equal(new.same, new.queue)
    t.equal(new.queue.loop, new.queue)
    t.equal(new[new.queue], "keyed")
    t.equal(getmetatable(new.queue), class)
    t.equal(new.same_aim, new.aim)
    t.at(new.aim, 1, 2)
    t.equal(new.act, print)
    t.equal(new.enabled, false)
    t.equal(new.key, "Data")
    t.equal(new.actor == old.actor, false)
end)

t.case("references into the clone lead to the copies, and others stay", function()
    local old = t.instance("Data", "Data = {}")
    local child, outside = t.spawn("child", '"Data": {}, "Rigidbody": {}'), t.spawn("outside", '"Data": {}')
    child:SetParent(old.actor)
    old.inside = { child, child.transform, child:GetComponent("Rigidbody"), child:GetComponent("Data"), old }
    old.outside = { outside, outside.transform, outside:GetComponent("Data") }
    local new = old.actor:Clone("twin"):GetComponent("Data")
    t.equal(new.actor:GetName(), "twin")
    local copy = new.actor:GetChildren()[1]
    for i, expected in ipairs({ copy, copy.transform, copy:GetComponent("Rigidbody"), copy:GetComponent("Data"), new }) do
        t.equal(new.inside[i], expected)
    end
    for i = 1, 3 do
        t.equal(new.outside[i], old.outside[i])
    end
end)

t.case("types, modules, globals, what files made and ended instances stay shared", function()
    t.write("resources/rules.lua", "return { swords = { short = {} } }")
    local old = t.instance("Data", "return { states = { idle = {} } }")
    local ended = t.spawn("ended", '"Data": {}'):GetComponent("Data")
    Actor.Destroy(ended.actor)
    t.step()
    rawset(_G, "Score", {})
    old.shared = { getmetatable(old).__index, require("rules"), require("rules").swords.short, old.states.idle,
        _G.Score, _G, math, ended }
    local new = clone_of(old)
    for i = 1, #old.shared do
        t.equal(new.shared[i], old.shared[i])
    end
end)

t.case("neither depth nor sharing is too much", function()
    local old = t.instance("Data", "Data = {}")
    for _ = 1, 100000 do
        old.chain = { old.chain, old.chain }
    end
    local length, link = 0, clone_of(old).chain
    while link do
        length, link = length + 1, link[2]
    end
    t.equal(length, 100000)
end)

t.case("a clone starts afresh in the next frame", function()
    local notes = t.notes()
    local old = t.instance("Data", "Data = {} function Data:OnStart() note(self.actor:GetName()) end")
    t.step()
    old.actor:Clone("twin")
    t.equal(notes(), "hero")
    t.step()
    t.equal(notes(), "twin")
end)
