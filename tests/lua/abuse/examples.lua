-- Good arguments for the functions whose checks chance would hardly pass. calls.lua changes a part of them. A method's
-- come after its object. A function needs no entry here to be called.
local values, types = ...

local function actor()
    return values.handle("Actor")
end

local function tween()
    local options = { delay = 0.02, owner = actor(), round = false, shortest = true, unscaled = true, from = {} }
    if values.one_in(3) then
        return { a = 0, b = Vector2(0, 0) }, { a = 1, b = Vector2(1, 1) }, 0.05, values.callback
    elseif values.one_in(2) then
        return actor(), { position = Vector3(1, 2, 3), rotation = 90 }, 0.05, "out_quad", options
    end
    local type = values.pick(types)
    local field = type[1] and values.pick(type)
    return values.handle(type.name), field and { [field.name] = values.fitting(field) }, 0.05
end

local function query()
    return { mask = -1, ignore = actor(), triggers = true, rotation = Vector3(0, 30, 0) }
end

local function timer()
    return 0.02, values.callback, { owner = actor(), unscaled = true }
end

local function binding()
    return values.pick({ { key = "a", with = "lctrl" }, { pad = "leftx", dead_zone = 0.2, player = 1 }, { mouse = 1 },
        { negative = "a", positive = "d" }, { touch = 1 } })
end

local function network()
    return { port = 0, timeout = 5, latency = 10, jitter = 1, loss = 1, duplicate = 1, max_players = 4,
        snapshot_rate = 30, bandwidth = 9000, precision = 0.01, angle_precision = 1, interest = 9 }
end

local function message()
    return "a", { a = 1, b = { Vector2(1, 2), actor() } }
end

local function asset()
    return values.pick({ "image", "sound", "font", "template", "sheet", "shader", "map", "animation", "model" }), "a", "b"
end

local function above()
    return Vector3(0, 5, 0)
end

local function down()
    return Vector3(0, -1, 0)
end

return {
    ["Assets.Alias"] = asset, ["Assets.Preload"] = asset, ["Assets.Hold"] = asset, ["Assets.Release"] = asset,
    ["Tween.To"] = tween, ["Tween.From"] = tween, ["Tween.By"] = tween,
    ["tween:To"] = tween, ["tween:From"] = tween, ["tween:By"] = tween,
    ["Time.After"] = timer, ["Time.Every"] = timer,
    ["Net.Host"] = network, ["Net.Join"] = network, ["Test.Host"] = network,
    ["Net.Send"] = message, ["Net.SendUnreliable"] = message, ["Save.Write"] = message,
    ["Net.AsSeenBy"] = function() return 1, values.callback end,
    ["Tween.Ease"] = function() return "out_elastic", 0.5 end,
    ["Audio.SetBusVolume"] = function() return "music", 0.5 end,
    ["Coroutine.Start"] = function() return actor(), values.callback end,
    ["Event.Subscribe"] = function() return "a", values.handle("a"), values.callback end,
    ["Input.AddBinding"] = function() return "a", binding(), 1 end,
    ["Input.SetBindings"] = function() return "a", { binding(), binding() }, 1 end,
    ["Input.DescribeBinding"] = binding,
    ["State.Define"] = function() return "a", { "a", "b" } end,
    ["Strings.Get"] = function() return values.pick({ "a", "b" }), { a = "a", count = 2 } end,
    ["Scene.Save"] = function() return "saved.scene" end,
    ["Scene.SaveTemplate"] = function() return actor(), "resources/actor_templates/b.template" end,
    ["Scene.Load"] = function() return values.pick({ "a", "a", "saved.scene" }) end,
    ["Shader.SetUniform"] = function() return "a", "amount", 0.5 end,
    ["Actor:Connect"] = function() return "a", actor(), "fire" end,
    ["Actor:AddComponent"] = function() return values.pick(types).name end,
    ["Actor.Search"] = function() return { name = "a", tag = "", component = "a" } end,
    ["transform:SetWorldMatrix"] = function() return { x = { 1, 0, 0 }, y = { 0, 1, 0 }, z = { 0, 0, 1 }, origin = above() } end,
    ["Image.DrawEx"] = function() return "a", 0, 0, 30, 1, 1, 0.5, 0.5, 255, 255, 255, 255, 0 end,
    ["Text.Draw"] = function() return "a b", 0, 0, "a", 16, 255, 255, 255, 255 end,
    ["Physics.RaycastAll"] = function() return Vector2(-5, 0), Vector2(1, 0), 9, -1 end,
    ["Physics3D.RaycastAll"] = function() return above(), down(), 9, query() end,
    ["Physics3D.SphereCast"] = function() return above(), 1, down(), 9, query() end,
    ["Physics3D.BoxCast"] = function() return above(), Vector3(1, 1, 1), down(), 9, query() end,
    ["Physics3D.CapsuleCast"] = function() return above(), 1, 3, down(), 9, query() end,
    ["Physics3D.OverlapBox"] = function() return down(), Vector3(3, 3, 3), query() end,
    ["Physics3D.OverlapCapsule"] = function() return down(), 1, 3, query() end,
    ["os.time"] = function() return { year = 2000, month = 1, day = 1, hour = 1, min = 1, sec = 1 } end,
    ["os.date"] = function() return "%c", 1 end,
    ["table.sort"] = function() return { string.byte(("sort"):rep(50), 1, -1) }, values.callback end,
    ["Window.Get"] = function() return values.pick(types.window).name end,
    ["Audio.GetBusVolume"] = function() return "music" end,
    ["Image.DrawUIScaled"] = function() return "a", 0, 0, 1, 1, 255, 255, 255, 255, 0 end,
    ["Wait.For"] = function() return values.handle("tween") end,
    ["Wait.Until"] = function() return values.callback end,
    ["Test.Touch"] = function() return 20, 20, 1 end,
    ["Test.SetAction"] = function() return "a", 1, 1 end,
    ["Test.PressButton"] = function() return "a", 1 end,
    ["Test.SetAxis"] = function() return "leftx", 1, 1 end,
    ["Window.Set"] = function()
        local field = values.pick(types.window)
        return field.name, values.fitting(field)
    end,
    ["Mesh.Create"] = function()
        return "a", { positions = { { -1, 0, 1 }, { 1, 0, 1 }, { 1, 1, -1 }, { 0, 2, 0 } }, indices = { 1, 2, 3, 1, 3, 4 },
            uvs = { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 0, 0 } } }
    end,
}
