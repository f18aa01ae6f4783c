local t = ...

local function spawn(fields)
    local hero = Actor.Create("hero")
    local camera = t.spawn("camera", '"Camera2D": {' .. fields .. "}"):GetComponent("Camera2D")
    camera.target = hero
    return camera, hero.transform
end

local function view()
    return Vector2(Camera.GetPositionX(), Camera.GetPositionY())
end

t.case("it starts on its target, and then follows at its own pace", function()
    local camera, hero = spawn('"smoothing": 0.5, "offset": [0, -1]')
    hero.x = 3
    t.step()
    t.at(view(), 3, -1)
    hero.x = 4
    t.step(30)
    t.near(view().x, 4 - math.exp(-1))
    t.near(camera.actor.transform.x, view().x)
    camera:Snap()
    t.step()
    t.at(view(), 4, -1)
    Actor.Destroy(Actor.Find("hero"))
    t.step(3)
    t.at(view(), 4, -1)
end)

t.case("it rests while the target is in the dead zone", function()
    local _, hero = spawn('"dead_zone": [2, 2]')
    t.step()
    hero.position = Vector2(0.9, 3)
    t.step()
    t.at(view(), 0, 2)
end)

t.case("it shows nothing outside its bounds, at any zoom or turn", function()
    local camera, hero = spawn('"bounds_min": [0, 0], "bounds_max": [20, 3]')
    hero.x = -5
    t.step()
    t.at(view(), 3.2, 1.5)
    camera.zoom = 2
    t.step()
    t.at(Camera.ScreenToWorld(0, 0), 0, 0)
    camera.actor.transform.rotation = 90
    t.step()
    t.near(view().x, 0.9)
end)

t.case("on the hero itself, its bounds do not hold the hero back", function()
    local hero = t.spawn("hero", '"Camera2D": {"bounds_min": [0, 0], "bounds_max": [10, 0]}')
    hero.transform.position = Vector2(-2, 7)
    t.step(2)
    t.at(view(), 3.2, 7)
    t.equal(hero.transform.x, -2.0)
end)

t.case("the screen and the world convert both ways", function()
    local camera, hero = spawn('"zoom": 2')
    hero.x = 1
    camera.actor.transform.rotation = 90
    t.step()
    t.at(Camera.WorldToScreen(Vector2(1, 0.5)), 420, 180)
    t.at(Camera.ScreenToWorld({ x = 420, y = 180 }), 1, 0.5)
end)

t.case("the oldest primary camera gives the view, and without one the game's own returns", function()
    Camera.SetPosition(7, 7)
    local first, second = t.spawn("a", '"Camera2D": {}'), t.spawn("b", '"Camera2D": {"zoom": 3}')
    second.transform.x = 2
    t.step()
    t.equal(Camera.GetPrimary().actor, first)
    second:GetComponent("Camera2D"):MakePrimary()
    t.step()
    t.equal(Camera.GetZoom() + view().x, 5.0)
    Camera.SetZoom(4)
    t.equal(second:GetComponent("Camera2D").zoom, 4.0)
    Camera.SetPosition(1, 1)
    t.contains(t.log(), "a Camera2D places the view")
    Actor.Destroy(second)
    t.step()
    t.equal(Camera.GetPrimary(), nil)
    t.equal(Camera.GetZoom() + view().x, 8.0)
end)

t.case("a script's start sees the view of its scene", function()
    local notes = t.notes()
    t.script("Look", "Look = {OnStart = function() note(Camera.ScreenToWorld(320, 180).x) end}")
    t.scene("main", '{"components": {"Look": {}}}, {"transform": {"position": [5, 0]}, "components": {"Camera2D": {}}}')
    Scene.Load("main")
    t.step()
    t.equal(notes(), "5.0")
end)

t.case("the primary camera is known as soon as it changes", function()
    local first = t.spawn("a", '"Camera2D": {}'):GetComponent("Camera2D")
    t.equal(Camera.GetPrimary(), first)
    local second = t.spawn("b", '"Camera2D": {}'):GetComponent("Camera2D")
    t.step()
    second:MakePrimary()
    t.equal(Camera.GetPrimary(), second)
    Camera.SetZoom(3)
    t.equal(second.zoom, 3.0)
    first.primary = true
    t.equal(Camera.GetPrimary(), first)
    Actor.Destroy(first.actor)
    t.equal(Camera.GetPrimary(), second)
end)
