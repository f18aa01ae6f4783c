-- Prints what the game finds in the files that its argument names.
Judge = {}

local function show(value)
    if type(value) == "string" then
        return (value:gsub("[\0\255]", { ["\0"] = "<00>", ["\255"] = "<ff>" }))
    elseif type(value) == "userdata" then
        return ("(%g, %g)"):format(value.x, value.y)
    elseif type(value) ~= "table" then
        return tostring(value)
    end
    local parts = {}
    for key, item in pairs(value) do
        table.insert(parts, show(key) .. "=" .. show(item))
    end
    table.sort(parts)
    return "{" .. table.concat(parts, " ") .. "}"
end

local function say(...)
    local values = table.pack(...)
    for i = 1, values.n do
        values[i] = show(values[i])
    end
    print(table.concat(values, " "))
end

local function describe_level()
    local ship, port = Actor.Find("ship"), Actor.Find("port")
    local place, shape, hold = ship.transform, ship:GetComponent("Shape"), ship:GetComponentByKey("hold")
    say("ship", ship:GetTag(), place.position, place.z, place.rotation, place.scale)
    say("parts", shape.kind, shape.radius, shape.color, ship:GetComponent("Health").hp, ship:GetComponent("Stats"))
    say("hold", hold.enabled, hold.whole, hold.real, hold.list, hold.course, hold.sparse, hold.range, hold.seal)
    say("references", hold.port:GetName(), hold.fire:GetName(), hold.sign.text, hold.sign.color)
    for _, child in ipairs(ship:GetChildren()) do
        say("child", child:GetName(), child:IsEnabled(), child.transform.scale)
    end
    local connection = ship:GetComponent("Signals").connections[1]
    say("signal", connection.signal, connection.target:GetName(), connection.method)
    say("clip", ship:GetComponent("Animation"):GetLength())
    say("others", port:Find("pier").transform.rotation, Actor.Find("rules").transform)
end

local function describe_settings()
    say("window", Window.Get("title"), Window.Get("width"), Window.Get("pixels_per_meter"), Window.Get("background"))
    say("game", Physics.GetGravity(), State.Get("game"), Strings.Get("menu.play"), Strings.Get("coins", { count = 2 }))
    say("jump", Input.GetBindings("jump"), Input.GetBindings("jump", 2))
    say("save", Input.GetBindings("save"))
    say("move_x", Input.GetBindings("move_x"))
    say("template", Actor.Instantiate("Packed"):GetComponent("Health").hp)
    say("slot", Save.Read("first"))
end

function Judge:OnStart()
    if arg[1] == "settings" then
        describe_settings()
    elseif arg[1] == "play" then
        say("start", os.time(), math.random(1000), Save.Read("first").level)
    else
        Scene.Add(arg[1])
        describe_level()
    end
end

function Judge:OnUpdate()
    if Input.GetActionDown("jump") or Input.GetText() ~= "" or Input.GetMouseButtonDown(1) then
        say("input", Application.GetFrame(), Input.GetText(), Input.GetMousePosition(), Input.GetAxis("move_x"))
    end
end
