-- What a player does and sees. Whatever may open or close something waits for the transition.
local player = {}

function player.wait()
    Test.Step(30)
end

function player.click(name)
    Test.ClickOn(name)
    player.wait()
end

function player.keys(...)
    for _, key in ipairs({ ... }) do
        Test.Tap(key)
        player.wait()
    end
end

function player.pad(...)
    for _, button in ipairs({ ... }) do
        Test.PressButton(button)
        Test.Step()
        Test.ReleaseButton(button)
        player.wait()
    end
end

function player.drag(from, to)
    Test.MoveMouse(from.x, from.y)
    Test.PressMouse()
    Test.Step()
    Test.MoveMouse(to.x, to.y)
    Test.Step()
    Test.ReleaseMouse()
    Test.Step()
end

function player.enter(scene)
    Test.Load(scene)
    Test.Step(90)
end

function player.get(name, component)
    return Actor.Find(name):GetComponent(component)
end

function player.sees(name)
    return Actor.Find(name).transform:IsVisible()
end

function player.focus()
    return UI.GetFocus() and UI.GetFocus():GetName()
end

function player.position()
    return Actor.Find("hedgehog").transform.position
end

return player
