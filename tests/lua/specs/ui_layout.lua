-- Where widgets go. The canvas is 640 x 360, and every figure is worked out by hand.
local t = ...

-- Loads a scene of these actors, in which ' stands for ".
local function scene(actors)
    t.scene("ui", (actors:gsub("'", '"')))
    Scene.Load("ui")
    t.step()
end

local function box(name, layout, more, children)
    local form = "{'name': '%s', 'components': {'Layout': {%s} %s}, 'children': [%s]}"
    return form:format(name, layout, more and ", " .. more or "", table.concat(children or {}, ", "))
end

local function sized(name, width, height, more)
    return box(name, ("'size': [%d, %d] %s"):format(width, height, more and ", " .. more or ""))
end

local function layout_of(name)
    return Actor.Find(name):GetComponent("Layout")
end

local function rect(name)
    local position, size = layout_of(name):GetRect()
    return ("%g %g %g %g"):format(position.x + 0.0, position.y + 0.0, size.x, size.y)
end

t.case("each preset has its place", function()
    local places = {
        { "top_left", "10 20 100 40" },
        { "top", "270 20 100 40" },
        { "top_right", "530 20 100 40" },
        { "left", "10 160 100 40" },
        { "center", "270 160 100 40" },
        { "right", "530 160 100 40" },
        { "bottom_left", "10 300 100 40" },
        { "bottom", "270 300 100 40" },
        { "bottom_right", "530 300 100 40" },
        { "top_wide", "10 20 620 40" },
        { "bottom_wide", "10 300 620 40" },
        { "left_wide", "10 20 100 320" },
        { "right_wide", "530 20 100 320" },
        { "fill", "10 20 620 320" },
    }
    scene(sized("it", 100, 40, "'margin': [10, 20]"))
    for _, place in ipairs(places) do
        layout_of("it").preset = place[1]
        t.equal(rect("it"), place[2])
    end
end)

t.case("an edge is at its anchor's share of the parent, plus its offset", function()
    scene(box("outer", "'anchor_min': [0.25, 0], 'anchor_max': [0.75, 0.5], 'offset_min': [0, 20]", nil, {
        box("inner", "'anchor_min': [0.5, 0.25], 'anchor_max': [1, 1], 'offset_min': [4, 0], 'offset_max': [-6, -8]"),
    }))
    t.equal(rect("outer"), "160 20 320 160")
    t.equal(rect("inner"), "324 60 150 112")
    Window.Set("width", 320)
    Window.Set("height", 200)
    t.step()
    t.equal(rect("outer"), "80 20 160 80")
    t.equal(rect("inner"), "164 40 70 52")
end)

t.case("edges that cross give an empty widget, and a negative size is refused by name", function()
    scene(box("it", "'offset_min': [50, 50], 'offset_max': [20, 70]") .. "," .. sized("other", -5, 10))
    t.equal(rect("it"), "50 50 0 20")
    t.contains(t.log(), '"size"')
    t.equal(layout_of("other"):GetRect().x, 0.0)
end)

t.case("a column fits its children, with its spacing and padding", function()
    local children = { sized("a", 50, 10), sized("b", 80, 20), sized("c", 0, 30) }
    scene(box("it", "", "'Container': {'spacing': 4, 'padding': [3, 5]}", children))
    t.equal(rect("it"), "0 0 86 78")
    t.equal(rect("a"), "18 5 50 10")
    t.equal(rect("b"), "3 19 80 20")
    t.equal(rect("c"), "3 43 80 30")
    Actor.Find("it"):GetComponent("Container").align = "end"
    t.equal(rect("a"), "33 5 50 10")
end)

t.case("a row shares what is left by weight, or else justifies", function()
    local children = { sized("a", 40, 10), sized("b", 20, 10, "'expand': 1"), sized("c", 20, 10, "'expand': 3") }
    scene(box("it", "'size': [300, 10]", "'Container': {'kind': 'row', 'spacing': 10}", children))
    t.equal(rect("b"), "50 0 60 10")
    t.equal(rect("c"), "120 0 180 10")
    layout_of("b").expand = 0
    layout_of("c").expand = 0
    local starts = { { "start", 50 }, { "center", 150 }, { "end", 250 }, { "fill", 150 } }
    for _, start in ipairs(starts) do
        Actor.Find("it"):GetComponent("Container").justify = start[1]
        t.equal(rect("b"), start[2] .. " 0 20 10")
    end
    t.equal(rect("c"), "280 0 20 10")
end)

t.case("rows and columns wrap, and a line is as thick as its thickest", function()
    local children = { sized("a", 40, 10), sized("b", 55, 30), sized("c", 40, 20), sized("d", 120, 10) }
    scene(box("it", "'size': [100, 0]", "'Container': {'kind': 'row_wrap', 'spacing': 5}", children))
    t.equal(rect("b"), "45 0 55 30")
    t.equal(rect("c"), "0 35 40 20")
    t.equal(rect("d"), "0 60 120 10")
    t.equal(rect("it"), "0 0 100 70")
    Actor.Find("it"):GetComponent("Container").kind = "column_wrap"
    layout_of("it").size = { 0, 45 }
    t.equal(rect("b"), "0 15 55 30")
    t.equal(rect("c"), "60 0 40 20")
    t.equal(rect("it"), "0 0 180 45")
end)

t.case("a container follows children that hide, move, come and go", function()
    scene(box("it", "", "'Container': {'spacing': 0}", { sized("a", 9, 1), sized("b", 9, 2), sized("c", 9, 4) }))
    Actor.Find("a"):SetEnabled(false)
    t.equal(rect("c"), "0 2 9 4")
    t.equal(rect("a"), "0 0 0 0")
    Actor.Find("a"):SetEnabled(true)
    Actor.Find("b").transform.visible = false
    t.step()
    t.equal(rect("c"), "0 1 9 4")
    Actor.Find("c"):SetSiblingIndex(1)
    t.equal(rect("a"), "0 4 9 1")
    Actor.Find("c"):Clone("d")
    t.equal(rect("d"), "0 5 9 4")
    Actor.Destroy(Actor.Find("c"))
    t.equal(rect("d"), "0 1 9 4")
    Actor.Find("a"):SetParent(nil)
    t.step()
    t.equal(rect("it"), "0 0 9 4")
end)

t.case("a transform moves and scales a widget about its pivot, and its neighbours stay", function()
    scene(box("it", "", "'Container': {'spacing': 0}", { sized("a", 40, 20), sized("b", 40, 20) }))
    Actor.Find("a").transform.scale = Vector3(2, 2, 1)
    Actor.Find("it").transform.position = Vector3(100, 50, 0)
    t.equal(rect("a"), "80 40 80 40")
    t.equal(rect("b"), "100 70 40 20")
    layout_of("a").pivot = { 0, 1 }
    t.equal(rect("a"), "100 30 80 40")
end)

t.case("a label wraps to its width, and what follows makes room", function()
    local label = "{'name': 'text', 'components': {'Label': {'text': 'mmm mmm mmm'}}}"
    scene(box("it", "'size': [300, 0]", "'Container': {'spacing': 0}", { label, sized("next", 0, 5) }))
    local line = layout_of("next"):GetRect().y
    assert(line >= 16 and line < 24)
    layout_of("it").size = { 60, 0 }
    assert(math.abs(layout_of("next"):GetRect().y - 3 * line) <= 2)
end)

t.case("a list scrolls within its range, and reveals a row by the shortest way", function()
    local rows = {}
    for i = 1, 50 do
        rows[i] = sized("row" .. i, 0, 20)
    end
    scene(box("it", "'size': [100, 90]", "'Container': {'spacing': 0, 'scrollable': true}", rows))
    local list = Actor.Find("it"):GetComponent("Container")
    layout_of("row10"):Reveal()
    t.equal(list.scroll.y, 110.0)
    t.equal(rect("row10"), "0 70 90 20")
    layout_of("row3"):Reveal()
    t.equal(list.scroll.y, 40.0)
    list.scroll = { 50, 5000 }
    t.equal(rect("row50"), "0 70 90 20")
end)

t.case("a tween on a row that is out of sight is laid out in the same tick, in a pause too", function()
    local rows = {}
    for i = 1, 2000 do
        rows[i] = sized("row" .. i, 0, 20)
    end
    scene(box("it", "'size': [100, 90]", "'Container': {'spacing': 0, 'scrollable': true}", rows))
    Time.SetScale(0)
    Tween.To(layout_of("row1500"), { ["size.y"] = 80 }, 1)
    t.step(30)
    t.near(layout_of("row1501"):GetRect().y, 1499 * 20 + 50)
end)

t.case("another word for a kind is answered with all the kinds", function()
    scene(box("it", "", "'Container': {'kind': 'vertical'}"))
    t.contains(t.log(), 'It takes "column", "row", "column_wrap", "row_wrap"')
end)

t.case("a saved scene comes back with its layout and its scrolling", function()
    local rows = { sized("a", 0, 60), sized("b", 0, 60) }
    scene(box("it", "'size': [100, 90], 'preset': 'right'", "'Container': {'spacing': 0, 'scrollable': true}", rows))
    layout_of("b"):Reveal()
    assert(Scene.Save("resources/scenes/saved.scene"))
    Scene.Load("saved")
    t.step()
    t.equal(rect("b"), "540 165 90 60")
end)

t.case("a style comes from the theme, its section, a class and the nearest Style, in that order", function()
    t.write(
        "resources/theme.json",
        '\xEF\xBB\xBF{"spacing": 2, // a comment\r\n"panel_padding": [1, 1], "Panel": {"panel_padding": [3, 3]},'
            .. '"classes": {"airy": {"spacing": 20}}}'
    )
    local inner = box("inner", "", "'Container': {}, 'Style': {}", { sized("a", 9, 1), sized("b", 9, 1) })
    scene(box("it", "", "'Panel': {}, 'Container': {}, 'Style': {}", { inner }))
    t.equal(rect("b"), "3 6 9 1")
    Actor.Find("it"):GetComponent("Style").class = "airy"
    t.equal(rect("b"), "3 24 9 1")
    Actor.Find("it"):GetComponent("Style").spacing = 10
    t.equal(rect("b"), "3 14 9 1")
    Actor.Find("inner"):GetComponent("Style").spacing = 0
    t.equal(rect("b"), "3 4 9 1")
    Actor.Find("inner"):GetComponent("Style").class = "airey"
    t.step()
    t.contains(t.log(), 'did you mean "airy"?')
end)

t.case("an edited theme is read again, and a broken one leaves the last in use", function()
    t.write("resources/theme.json", '{"spacing": 2}')
    scene(box("it", "", "'Container': {}", { sized("a", 9, 1), sized("b", 9, 1) }))
    t.write("resources/theme.json", '{"spacing": 5}')
    t.step(61)
    t.equal(rect("b"), "0 6 9 1")
    t.write("resources/theme.json", '{"spacing": ')
    t.step(61)
    t.contains(t.log(), "theme.json:1")
    t.equal(rect("b"), "0 6 9 1")
end)

t.case("widgets that lie too deep are left out", function()
    local parent
    for i = 1, 200 do
        local actor = Actor.Create("level" .. i)
        actor:AddComponent("Container").padding = { 1, 1 }
        actor:SetParent(parent)
        parent = actor
    end
    t.step(2)
    t.equal(rect("level1"), "0 0 128 128")
    t.contains(t.log(), "widgets may be 64 deep")
end)

t.case("after random edits, a layout is what it would be from scratch", function()
    math.randomseed(7)
    scene(box("top", "", "'Container': {}"))
    local actors = { Actor.Find("top") }
    local kinds = { "column", "row", "column_wrap", "row_wrap" }
    local function compare(old, new)
        local a, b = { old:GetComponent("Layout"):GetRect() }, { new:GetComponent("Layout"):GetRect() }
        t.at(a[1], b[1].x, b[1].y)
        t.at(a[2], b[2].x, b[2].y)
        for i, child in ipairs(old:GetChildren()) do
            compare(child, new:GetChildren()[i])
        end
    end
    for _ = 1, 150 do
        local actor, other = actors[math.random(#actors)], actors[math.random(#actors)]
        local choice = math.random(8)
        if not actor:IsAlive() or not other:IsAlive() then
            actor, other, choice = actors[1], actors[1], 1
        end
        if choice <= 3 then
            actors[#actors + 1] = Actor.Create("child")
            actors[#actors]:AddComponent("Container").kind = kinds[math.random(#kinds)]
            actors[#actors]:AddComponent("Button").text = ("word "):rep(math.random(3))
            actors[#actors]:SetParent(actor)
        elseif choice == 4 then
            actor:GetComponent("Layout").size = { math.random(0, 2) * 70, math.random(0, 2) * 40 }
        elseif choice == 5 then
            actor:GetComponent("Layout").expand = math.random(0, 2)
        elseif actor == actors[1] then
            actor:GetComponent("Container").kind = kinds[math.random(#kinds)]
        elseif choice == 6 and actor ~= other and not other:IsBelow(actor) then
            actor:SetParent(other)
        elseif choice == 7 then
            actor:SetEnabled(not actor:IsEnabled())
        elseif #actor:GetChildren() == 0 then
            Actor.Destroy(actor)
        end
        t.step()
        local fresh = actors[1]:Clone("fresh")
        compare(actors[1], fresh)
        Actor.Destroy(fresh)
    end
end)

t.case("offset_min alone is where a widget stands", function()
    scene(sized("it", 100, 30, "'offset_min': [20, 40]"))
    t.equal(rect("it"), "20 40 100 30")
end)

t.case("a Panel without a Container fits its children, and a Button does not grow for a badge", function()
    local children = { sized("a", 100, 30, "'offset_min': [20, 0]"), sized("b", 40, 50, "'preset': 'bottom'") }
    local badge = { sized("badge", 500, 500, "'preset': 'top_right'") }
    scene(box("it", "", "'Panel': {}", children) .. "," .. box("button", "'size': [0, 9]", "'Button': {}", badge))
    t.equal(rect("it"), "0 0 144 74")
    t.equal(rect("b"), "52 12 40 50")
    t.equal(rect("button"), "0 0 24 9")
end)

t.case("a Button pads and centres a Label, or any child that has no place of its own", function()
    local function size(name)
        return select(2, layout_of(name):GetRect())
    end
    scene(table.concat({
        box("plain", "", "'Button': {'text': 'Play'}"),
        box("beside", "", "'Button': {}, 'Label': {'text': 'Play'}"),
        box("above", "", "'Button': {}", { "{'components': {'Label': {'text': 'Play'}}}" }),
        box("wide", "'size': [100, 0]", "'Button': {}", { sized("face", 40, 50) }),
    }, ","))
    t.at(size("beside"), size("plain").x, size("plain").y)
    t.at(size("above"), size("plain").x, size("plain").y)
    t.equal(rect("face"), "30 6 40 50")
end)

t.case("a label that is given a width later wraps its new text", function()
    scene(box("it", "", "'Label': {'text': 'a'}"))
    local one_line = select(2, layout_of("it"):GetRect()).y
    layout_of("it").size = { 60, 0 }
    Actor.Find("it"):GetComponent("Label").text = "first second"
    t.at(select(2, layout_of("it"):GetRect()), 60, 2 * one_line)
end)

t.case("a Label below a widget gets back a Layout that is removed", function()
    scene(box("it", "", "'Container': {}", { box("text", "'size': [50, 0]", "'Label': {'text': 'a'}") }))
    Actor.Find("text"):RemoveComponent(layout_of("text"))
    t.step(2)
    layout_of("text").size = { 70, 10 }
    t.equal(rect("it"), "0 0 70 10")
end)
