-- The limits of SVG files. See lua/specs/limits.lua.
local t, page = ...
local limit = page("limits")

local drawn = 0

local function show(name)
    local model = t.spawn("model", ('"Model": {"file": "%s"}'):format(name)):GetComponent("Model")
    t.step()
    return model, t.log() .. table.concat(model:GetWarnings(), "\n")
end

local function draw(elements, prologue)
    drawn = drawn + 1
    t.write(("resources/models/d%d.svg"):format(drawn), (prologue or "")
        .. '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">' .. elements .. '<rect width="1" height="1"/></svg>')
    return show("d" .. drawn)
end

local function says(part, ...)
    t.contains(select(2, draw(...)), part)
end

local function labelled(label)
    return ('<rect width="1" height="1" data-label="%s"/>'):format(label)
end

limit("A drawing", "64 MiB", "dear", function()
    t.hollow("resources/models/a.svg", (64 << 20) + 1, "<svg>")
    t.contains(select(2, show("a")), "64 MiB")
end)

limit("A drawing", "20,000,000 steps", "dear", function()
    says("20000000 steps", ('<style>%s</style><g class="%s">%s</g>'):format(
        t.joined(3200, ".c%d g {fill: red}"), t.joined(3200, "c%d", " "), ("<g/>"):rep(3200)))
end)

limit("A drawing's entities", "8 MiB, or 4 times its size", "dear", function()
    local prologue = ('<!DOCTYPE svg [<!ENTITY a "%s">]>'):format(("a"):rep(1 << 16))
    says("8 MiB", ("<desc>%s</desc>"):format(("&a;"):rep(129)), prologue)
    says("4 times", ("<desc>%s%s</desc>"):format(("b"):rep(4 << 20), ("&a;"):rep(200)), prologue)
end)

limit("One shape of a drawing", "10⁹ units; 10,000 dashes", function()
    says("1e9", '<rect x="1.1e9" width="1" height="1"/>')
    says("more than 10000 dashes", '<path d="M0 0H20004" stroke="red" fill="none" stroke-dasharray="1"/>')
end)

limit("A drawing's label", "10⁶ m; 1,000; 256; 64", function()
    says("1000000", labelled("h=1000001"))
    says("to 1000", labelled("e=(0.5,1001)"))
    says("256 pairs", labelled("e=" .. t.joined(257, "(%de-3,1)")))
    says("256", labelled("spatch h=2 only=" .. t.joined(257, "@n%d", ",")))
    says("more than 64 groups", labelled(t.joined(65, "#g%d", " ")))
end)

limit("A drawing's names", "200 bytes; 64 lengths", function()
    local model = draw(labelled("@" .. ("n"):rep(201)))
    t.equal(model:Find(("n"):rep(200)) ~= nil, true)

    -- Cut short, it is a dash of 1 in each 600. Whole, its second dash would run to the end.
    model = draw(('<path d="M0 0H1000" stroke="red" fill="none" stroke-dasharray="1 %s 599 400 1"/>'):format(("0 "):rep(62)))
    local low, high = model:GetBounds()
    t.near(high.x - low.x, 601)
end)

-- Extruding

limit("A drawing, as it is extruded", "8,000,000 triangles", "dear", function()
    local tower = ('<path id="a" d="M%s" data-label="e=%s"/>'):format(
        t.joined(20, function(index) return index .. " " .. index * index end, " "),
        t.joined(200, function(index) return ("(%de-3,%d)"):format(index, 1 + index % 2) end))
    says("more than 8000000 triangles", "<defs>" .. tower .. "</defs>" .. ('<use href="#a"/>'):rep(1000))
end)

limit("A drawing, as it is extruded", "1,000,000 points around one stroke", "dear", function()
    says("more than 1000000 points", ('<path fill="none" stroke="red" stroke-linejoin="round" d="M0 0%s"/>'):format(
        ("l2 90l2 -90"):rep(30000)))
end)

limit("A drawing, as it is extruded", "50,000,000 pairs", "dear", function()
    says("50000000 times", ('<path d="M0 0%sv-9H0z"/>'):format(("l90000 90000l-89999 -90000"):rep(5100)))
end)

limit("A drawing, as it is extruded", "50,000,000 tries", "dear", function()
    says("50000000 times", labelled("h=1"):rep(5100) .. labelled("spatch h=2 only=@none"):rep(5100))
end)
