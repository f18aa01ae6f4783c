local t = ...

local half = math.sqrt(0.5)
local widths = { SCALAR = 1, VEC3 = 3, VEC4 = 4 }

-- Each of `lists` is a type and its floats, and becomes an accessor. The first is a triangle.
local function write_model(name, members, lists)
    table.insert(lists, 1, { "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0 })
    local binary, views, accessors = "", {}, {}
    for i, list in ipairs(lists) do
        views[i] = ("{'buffer': 0, 'byteOffset': %d, 'byteLength': %d}"):format(#binary, 4 * (#list - 1))
        accessors[i] = ("{'bufferView': %d, 'componentType': 5126, 'type': '%s', 'count': %d}")
            :format(i - 1, list[1], (#list - 1) // widths[list[1]])
        binary = binary .. string.pack(("<f"):rep(#list - 1), table.unpack(list, 2))
    end
    local json = ("{'asset': {'version': '2.0'}, 'buffers': [{'uri': '%s.bin', 'byteLength': %d}], 'bufferViews': [%s],"
        .. "'accessors': [%s], %s}"):format(name, #binary, table.concat(views, ","), table.concat(accessors, ","), members)
    t.write("resources/models/" .. name .. ".gltf", (json:gsub("'", '"')))
    local stream <close> = assert(io.open("resources/models/" .. name .. ".bin", "wb"))
    stream:write(binary)
end

local function clip(name, node, path, values, interpolation)
    return ("{'name': '%s', 'channels': [{'sampler': 0, 'target': {'node': %d, 'path': '%s'}}],"
        .. "'samplers': [{'input': 1, 'output': %d, 'interpolation': '%s'}]}")
        :format(name, node, path, values, interpolation or "LINEAR")
end

-- A body with two morph targets, and an arm whose hand lies 2 along its x. All clips last a second.
local function write_robot(name, hand, reach)
    write_model(name or "robot", [[
        'meshes': [{'name': 'Skin', 'weights': [0, 0.25], 'extras': {'targetNames': ['smile', 'frown']}, 'primitives': [
            {'attributes': {'POSITION': 0, 'JOINTS_0': 7, 'WEIGHTS_0': 7}, 'targets': [{'POSITION': 0}, {'POSITION': 0}]}]}],
        'skins': [{'joints': [1, 2]}],
        'nodes': [{'name': 'Body', 'mesh': 0, 'skin': 0}, {'name': 'Arm', 'children': [2], 'translation': [0, 1, 0]},
            {'name': ']] .. (hand or "Hand") .. "', 'translation': [" .. (reach or 2) .. [[, 0, 0]}],
        'animations': []] .. table.concat({
        clip("Swing", 1, "rotation", 2), clip("Reach", 2, "translation", 3), clip("Jump", 2, "translation", 3, "STEP"),
        clip("Ease", 2, "translation", 4, "CUBICSPLINE"), clip("Grin", 0, "weights", 5), clip("", 1, "rotation", 6),
    }, ",") .. "]", {
        { "SCALAR", 0, 1 },
        { "VEC4", 0, 0, 0, 1, 0, 0, -half, -half },
        { "VEC3", 4, 0, 0, 8, 0, 0 },
        { "VEC3", 9, 9, 9, 0, 0, 0, 0, 2, 0, 3, 0, 0, 1, 0, 0, 9, 9, 9 },
        { "SCALAR", 0, 1, 1, 0 },
        { "VEC4", 0.25, 0.25, -0.25, 0.25, 0.75, 0.25, -0.25, 0.75 },
        { "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 },
    })
end

local function robot(animation, fields)
    write_robot()
    local actor = t.spawn("robot", '"Model": {"file": "robot"' .. (fields or "") .. '}, "Animation": {' .. (animation or "") .. "}")
    return actor:GetComponent("Model"), actor:GetComponent("Animation"), actor
end

local function place(model, node)
    return model:Find(node).transform:GetWorldPosition()
end

local function renderer(model)
    return model:Find("Body"):GetComponent("MeshRenderer")
end

local function arm_with_sword(model)
    local sword = t.spawn("sword")
    sword:SetParent(model:Find("Hand"), false)
    sword.transform.z = 3
    return sword
end

t.case("the nodes are actors as soon as the model is there", function()
    local model, _, actor = robot()
    t.equal(#actor:GetChildren(), 2)
    t.equal(model:Find("Hand"):GetParent():GetName(), "Arm")
    t.equal(model:Find("Hand"):GetComponent("Bone").name, "Hand")
    t.equal(model:Find("Body"):GetComponent("Bone"), nil)
    t.equal(model:Find("Tail"), nil)
    t.equal(renderer(model).mesh, "robot#Skin")
    t.at(place(model, "Hand"), 2, 1, 0)
    t.equal(table.concat(model:GetClips(), " "), "Swing Reach Jump Ease Grin 5")
    t.equal(#model:GetWarnings(), 0)
    actor.transform.scale = { 2, 2, 2 }
    local low, high = model:GetBounds()
    t.at(low, 4, 2, 0)
    t.at(high, 6.5, 4.5, 0)
end)

t.case("a Model that a script adds can be asked and played at once", function()
    write_robot()
    local actor = t.spawn("robot")
    local animation, model = actor:AddComponent("Animation"), actor:AddComponent("Model")
    model.file = "robot"
    animation:Play("reach")
    t.at(place(model, "Hand"), 4, 1, 0)
end)

t.case("its fields reach every mesh, and leave alone what they do not change", function()
    local model = robot(nil, ', "color": [255, 0, 0], "layer": 4')
    t.equal(renderer(model).layer, 4)
    t.equal(renderer(model).color[2], 0)
    renderer(model).color = { 0, 9, 0 }
    model.cast_shadows, model.receive_shadows, model.enabled = false, false, false
    t.step(1)
    t.equal(renderer(model).color[2], 9)
    t.equal(renderer(model).cast_shadows or renderer(model).receive_shadows or renderer(model).enabled, false)
    model.enabled = true
    t.step(1)
    t.equal(renderer(model).enabled, true)
end)

t.case("morph targets have names", function()
    local model, animation = robot(nil, ', "morphs": [{"name": "smile", "weight": 0.5}]')
    t.equal(table.concat(model:GetMorphs(), " "), "smile frown")
    t.equal(table.concat(renderer(model).weights, " "), "0.5 0.25")
    model:SetMorph("frown", 1)
    t.equal(#model.morphs, 2)
    t.equal(model:GetMorph("frown"), 1.0)
    model.morphs = {}
    t.equal(model:GetMorph("frown"), 0.25)
    model:SetMorph("smlie", 1)
    t.contains(t.log(), 'no morph target "smlie"; did you mean "smile"?')
    animation:Play("Grin")
    t.step(15)
    t.near(model:GetMorph("smile"), 0.25)
    t.near(model:GetMorph("frown"), 0.75)
end)

t.case("keys are joined by steps, lines and curves", function()
    local model, animation = robot()
    for name, at in pairs({ Reach = { 5, 1 }, Jump = { 4, 1 }, Ease = { 1 / 64, 1 + 2 * 9 / 64 } }) do
        animation:Play(name)
        animation:Seek(0.25)
        t.at(place(model, "Hand"), at[1], at[2], 0)
    end
end)

t.case("a rotation takes the short way at an even pace, and ends with a signal", function()
    t.script("Ear", "Ear = {} function Ear:OnAnimationEnd() self.heard = true end")
    local model, _, actor = robot('"clip": "Swing"')
    local ear = actor:AddComponent("Ear")
    for tick = 1, 60 do
        t.equal(ear.heard, nil)
        t.step(1)
        t.at(place(model, "Hand"), 2 * math.cos(math.pi * tick / 120), 1 + 2 * math.sin(math.pi * tick / 120), 0)
    end
    t.equal(ear.heard, true)
end)

t.case("a rotation stays true where Euler angles lock", function()
    write_model("lock", "'nodes': [{'name': 'Arm', 'children': [1]}, {'name': 'Hand', 'translation': [1, 2, 3]}],"
        .. "'animations': [" .. clip("Over", 0, "rotation", 2) .. "]", {
        { "SCALAR", 0, 1 },
        -- A quarter turn about y, after 60 and 120 degrees about x.
        { "VEC4", 0.5 * half, 0.75 ^ 0.5 * half, -0.5 * half, 0.75 ^ 0.5 * half,
            0.75 ^ 0.5 * half, 0.5 * half, -0.75 ^ 0.5 * half, 0.5 * half },
    })
    local actor = t.spawn("lock", '"Model": {"file": "lock"}, "Animation": {"clip": "Over"}')
    for _, offset in ipairs({ -0.3, -1e-3, -1e-5, -1e-7, 0, 1e-7, 1e-5, 1e-3, 0.3 }) do
        actor:GetComponent("Animation"):Seek(0.5 + offset)
        local sine, cosine = math.sin(math.rad(90 + 60 * offset)), math.cos(math.rad(90 + 60 * offset))
        t.at(place(actor:GetComponent("Model"), "Hand"), 2 * sine + 3 * cosine, 2 * cosine - 3 * sine, -1)
    end
end)

t.case("what only one clip of a cross-fade moves goes from rest, or to it", function()
    local model, animation = robot('"clip": "Swing"')
    t.step(60)
    animation:Play("Jump", 0.5)
    t.step(15)
    t.at(place(model, "Hand"), 3 * half, 1 + 3 * half, 0)
    t.step(15)
    t.at(place(model, "Hand"), 4, 1, 0)
    animation:Play("Swing")
    t.at(place(model, "Hand"), 2, 1, 0)
end)

t.case("Play says whether the new clip loops, and the old one fades out as it was", function()
    local model, animation = robot()
    animation:Play("Reach", 0, "loop")
    t.step(105)
    t.at(place(model, "Hand"), 7, 1, 0)
    animation:Play("Grin", 1, "once")
    t.step(30)
    t.at(place(model, "Hand"), (5 + 2) / 2, 1, 0)
    t.step(40)
    t.equal(animation.playing, false)
    animation:Play("Reach", 0, "loop")
    animation:Play("Swing")
    t.equal(animation.loop, true)
end)

t.case("another model's clip moves the nodes of the same names", function()
    write_model("set #2", "'nodes': [{'name': 'Tail'}, {'name': 'Hand'}], 'animations': ["
        .. clip("Wave", 1, "translation", 2) .. "," .. clip("Wag", 0, "translation", 2) .. "]",
        { { "SCALAR", 0, 1 }, { "VEC3", 0, 0, 0, 0, 0, 6 } })
    local model, animation = robot('"clip": "set #2#Wave"')
    t.step(10)
    Assets.Collect()
    t.step(20)
    t.at(place(model, "Hand"), 0, 1, 3)
    animation:Play("set #2#Wag")
    t.contains(t.log(), 'the clip "set #2#Wag" moves no node that this model has')
end)

t.case("clips from files play beside a Model, and an unknown one is named", function()
    t.write("resources/animations/nod.anim", '{"tracks": [{"path": "Arm/Hand", "field": "z", "keys": [[0, 7]]}]}')
    local model, animation = robot('"clip": "nod"')
    t.step(1)
    t.at(place(model, "Hand"), 2, 1, 7)
    animation:Play("Swnig")
    t.contains(t.log(), 'robot.gltf: warning: the model has no clip "Swnig"; did you mean "Swing"?')
end)

local knight = [[{"name": "knight", "components": {"Model": {"file": "robot"}, "Animation": {"clip": "Swing"}},
    "children": [{"id": "s", "name": "sword", "transform": {"position": [0, 0, 3]}, "components": {"Bone": {"name": "Hand"}}}]}]]

t.case("a Bone hangs its actor from a node, until a script takes it elsewhere", function()
    write_robot()
    t.template("Knight", knight)
    Actor.Instantiate("Knight")
    local sword = Actor.Find("sword")
    t.at(sword.transform:GetWorldPosition(), 2, 1, 3)
    t.step(60)
    t.at(sword.transform:GetWorldPosition(), 0, 3, 3)
    sword:GetComponent("Bone").name = "Arm"
    t.step(1)
    t.at(sword.transform:GetWorldPosition(), 0, 1, 3)
    sword:SetParent(nil)
    Scene.Save("dropped.scene")
    Scene.Load("dropped.scene")
    t.step(2)
    t.equal(Actor.Find("sword"):GetParent(), nil)
    t.equal(#Actor.FindAll("sword"), 1)
end)

t.case("a Bone that leads nowhere says so", function()
    write_robot()
    t.template("Knight", (knight:gsub("Hand", "Hnad")))
    Actor.Instantiate("Knight")
    t.contains(t.log(), 'no node "Hnad" for the Bone of actor "sword"; did you mean "Hand"?')
    t.spawn("stray", '"Bone": {"name": "Hand"}')
    t.step(1)
    t.contains(t.log(), 'actor "stray" has a Bone, so it must lie below an actor with a Model')
end)

t.case("a save leaves out the nodes, and keeps the pose and what hangs from them", function()
    local model = robot('"clip": "Swing"')
    t.template("Knight", knight)
    Actor.Instantiate("Knight").transform.x = 10
    arm_with_sword(model):SetName("axe")
    model:SetMorph("smile", 0.5)
    t.step(70)
    local texts = {}
    for i = 1, 3 do
        Scene.Save("kept.scene")
        texts[i] = t.read("kept.scene")
        t.equal(texts[i]:find("Arm") or texts[i]:find("sword"), nil)
        Scene.Load("kept.scene")
        t.step(2)
        t.equal(#Actor.FindAll("Hand"), 2)
        t.at(Actor.Find("axe").transform:GetWorldPosition(), 0, 3, 3)
        t.at(Actor.Find("sword").transform:GetWorldPosition(), 10, 3, 3)
        t.equal(Actor.Find("robot"):GetComponent("Model"):GetMorph("smile"), 0.5)
    end
    t.equal(texts[3], texts[1])
end)

t.case("a clone has nodes of its own, as they were", function()
    local model, _, actor = robot()
    arm_with_sword(model)
    model:Find("Arm").transform.y = 5
    local twin = actor:Clone("twin")
    local twin_model = twin:GetComponent("Model")
    t.equal(#Actor.FindAll("Hand"), 2)
    t.equal(twin_model:Find("Hand"):GetComponent("Bone").name, "Hand")
    twin:GetComponent("Animation"):Play("Reach")
    t.at(twin_model:Find("Hand"):GetChildren()[1].transform:GetWorldPosition(), 4, 5, 3)
    t.at(place(model, "Hand"), 2, 5, 0)
    Actor.Destroy(actor)
    t.step(1)
    t.equal(twin:Clone():GetComponent("Model"):Find("Arm").transform.y, 5.0)
end)

t.case("a node that is cloned alone or taken out is an actor like any other", function()
    local model, _, actor = robot('"clip": "Swing"')
    local spare = model:Find("Arm"):Clone("spare")
    local body = model:Find("Body")
    body:SetParent(nil)
    Actor.Destroy(model:Find("Arm"))
    t.step(2)
    actor:RemoveComponent(model)
    t.step(2)
    t.contains(t.log(), 'no animation "Swing"')
    t.equal(body:IsAlive() and spare:GetChildren()[1]:IsAlive(), true)
end)

t.case("with another file, nodes of the same names stay and the others go", function()
    local model, _, actor = robot('"clip": "Swing"')
    write_robot("crab", "Claw", 5)
    local arm, sword = model:Find("Arm"), arm_with_sword(model)
    t.step(60)
    model.file = "crab"
    t.step(1)
    t.equal(model:Find("Arm"), arm)
    t.equal(Actor.Find("Hand"), nil)
    t.equal(sword:GetParent(), actor)
    t.equal(renderer(model).mesh, "crab#Skin")
    t.at(place(model, "Claw"), 0, 6, 0)
end)

t.case("without the Model its nodes go, and what hung from them stays", function()
    local model, _, actor = robot()
    local sword = arm_with_sword(model)
    actor:RemoveComponent(model)
    t.step(2)
    t.equal(#actor:GetChildren(), 1)
    t.equal(sword:GetParent(), actor)
    t.equal(Actor.Find("Hand"), nil)
end)

t.case("an actor may have several", function()
    write_robot()
    write_model("hat", "'nodes': [{'name': 'Hat'}], 'animations': [" .. clip("Tip", 0, "translation", 2) .. "]",
        { { "SCALAR", 0, 1 }, { "VEC3", 0, 4, 0, 0, 4, 0 } })
    local actor = t.spawn("robot", '"Model": {"file": "robot"}, "hat": {"type": "Model", "file": "hat"}, "Animation": {"clip": "Tip"}')
    local twin = actor:Clone()
    t.step(1)
    t.equal(#twin:GetChildren(), 3)
    t.at(place(twin:GetComponentByKey("hat"), "Hat"), 0, 4, 0)
    actor:RemoveComponent(actor:GetComponentByKey("hat"))
    t.step(2)
    t.equal(#actor:GetChildren(), 2)
    t.contains(t.log(), 'no clip "Tip"')
end)

t.case("an edit shows while it plays, and a broken file changes nothing", function()
    local model = robot('"clip": "Swing"')
    local sword = arm_with_sword(model)
    t.step(30)
    write_robot("robot", "Hand", 5)
    t.step(40)
    t.at(sword.transform:GetWorldPosition(), 0, 6, 3)
    t.write("resources/models/robot.gltf", '{"asset": ')
    t.step(16)
    t.contains(t.log(), "robot.gltf:1: warning")
    t.at(sword.transform:GetWorldPosition(), 0, 6, 3)
end)

t.case("an edit may take meshes and nodes away, even from an inactive actor", function()
    local model, _, actor = robot()
    local twin = actor:Clone()
    t.step(1)
    twin:SetEnabled(false)
    write_model("robot", "'nodes': [{'name': 'Arm', 'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]", {})
    t.step(16)
    t.equal(t.log(), "")
    t.equal(#twin:GetChildren(), 1)
    t.equal(model:Find("Arm"):GetComponent("MeshRenderer").mesh, "robot#0")
end)

t.case("a missing file is named once, and is taken up when it appears", function()
    t.template("Knight", knight)
    Actor.Instantiate("Knight")
    t.step(2)
    t.contains(t.log(), 'there is no model "robot"')
    write_robot()
    t.step(16)
    t.equal(Actor.Find("sword"):GetParent():GetName(), "Hand")
end)
