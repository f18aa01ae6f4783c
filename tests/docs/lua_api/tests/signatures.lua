-- Each function takes the types that its description gives, and returns them.
local faults = require("tests.support.faults")
local types = require("tests.support.types")

-- These would end the case, or need files of their own.
local NOT_CALLED = [[ Application.Quit Window.RequestClose Test.Case Test.Load Test.SetLimit Test.Play Test.Screenshot
    Test.Played Test.ClickOn Test.Host Test.Join Test.Sync Net.Host Net.Join Peer.Run ]]

-- By their names, so that queries find something.
local ARGUMENTS = { origin = Vector3(-3, 0, 0), direction = Vector3(1, 0, 0), distance = 10, path = "saved.scene" }

local function check_results(name, ...)
    for place = 1, math.max(select("#", ...), #name.results) do
        local value, slot = select(place, ...), name.results[math.min(place, #name.results)]
        local is_declared = place <= #name.results or slot and slot.name == "..."
        -- Where a game seldom meets nil, only the doc tells of it, or every use would draw a warning.
        local may_be_nil = value == nil and name.doc:find("or nil")
        local has_met_a_z = name.owner == "Vector2" and types.is(value, "Vector3")
        if not (is_declared and (may_be_nil or has_met_a_z or types.is(value, slot.type))) then
            error(("its result %d is %s"):format(place, tostring(value)), 0)
        end
    end
end

local function call(name, arguments)
    local self = name.sort == "method" and types.handles[name.owner]()
    local owner = self or name.owner == "Test" and Test or _G[name.owner] or _G
    local function run()
        if self then
            check_results(name, owner[name.name](self, table.unpack(arguments, 1, arguments.n)))
        else
            check_results(name, owner[name.name](table.unpack(arguments, 1, arguments.n)))
        end
    end
    if name.owner == "Wait" then
        Coroutine.Start(Actor.Create(), run)
        return Test.Step(2)
    end
    local is_sound, why = pcall(run)
    if not is_sound then
        faults.add(("%s.%s: %s"):format(name.owner, name.name, why))
    end
end

-- With only the parameters that it needs, and then with each choice for each in turn.
local function try(name)
    local function least()
        local arguments = { n = 0 }
        for place, slot in ipairs(name.parameters) do
            if not slot.optional then
                arguments[place], arguments.n = ARGUMENTS[slot.name] or types.makers(slot.type)[1](), place
            end
        end
        return arguments
    end
    call(name, least())
    for place, slot in ipairs(name.parameters) do
        for _, make in ipairs(types.makers(slot.type)) do
            local arguments = least()
            arguments[place], arguments.n = make(), math.max(place, arguments.n)
            call(name, arguments)
        end
    end
end

Test.Case("functions take and give what their descriptions say", function()
    Test.Step(2)
    local given = {}
    for _, name in ipairs(types.names) do
        local is_left_out = name.owner == "Script" or NOT_CALLED:find("%s" .. name.owner .. "%." .. name.name .. "%s")
        if name.is_described and (name.sort == "function" or name.sort == "method") and not is_left_out then
            try(name)
            given[name.results[1] and name.results[1].type:match("^%w+") or ""] = true
        end
    end
    types.seen.Hit3D = types.seen.Hit3D or arg[2] ~= "jolt"
    for class in pairs(given) do
        if types.classes[class] and not types.handles[class] and not types.seen[class] then
            faults.add("no call has given a " .. class)
        end
    end
    faults.assert_none()
end)

-- Two of them meet, stay together and part. The engine's questions for other names are noted.
local function stage_meeting(callbacks, is_trigger)
    local actors = { Actor.Create(), Actor.Create() }
    for _, actor in ipairs(actors) do
        local collider = actor:AddComponent("Collider")
        collider.trigger, collider.static = is_trigger, actor == actors[2]
    end
    actors[1]:AddComponent("Player")
    setmetatable(actors[1]:AddComponent("Probe"), { __index = callbacks })
    for x = 55, 50, -1 do
        actors[1].transform.position, actors[2].transform.position = Vector2(math.max(x, 52.9), 0), Vector2(52, 0)
        Test.Step()
    end
    for i = 2, 1, -1 do
        Actor.Destroy(actors[i])
        Test.Step(2)
    end
end

Test.Case("scripts get the callbacks that are described", function()
    local described, callbacks, called = types.members_of("Script"), {}, {}
    assert(types.is(types.handles.PlayerInput(), "PlayerInput")) -- this steps at first, which a callback cannot
    for key, name in pairs(described) do
        callbacks[key] = name.sort == "method" and function(_, ...)
            called[key] = true
            check_results({ results = name.parameters, doc = "" }, ...)
        end or nil
    end
    setmetatable(callbacks, { __index = function(_, key) assert(described[key], key .. " has no description") end })
    stage_meeting(callbacks, false)
    callbacks.OnStart, callbacks.OnUpdate = nil, nil
    stage_meeting(callbacks, true)
    for key, name in pairs(described) do
        if name.sort == "method" and not called[key] then
            faults.add(key .. " is described, but was not called")
        end
    end
    faults.assert_none()
end)
