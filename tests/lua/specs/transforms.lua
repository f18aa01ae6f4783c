local t = ...

-- A parent at (10, 0, 1), turned a quarter and twice the size, and its child at (1, 0).
local function family()
    local parent, child = Actor.Create("parent"), Actor.Create("child")
    parent.transform.position, parent.transform.rotation = Vector3(10, 0, 1), 90
    parent.transform:ScaleTo(2)
    child:SetParent(parent)
    child.transform.x = 1
    return child.transform, child, parent
end

t.case("world values are current at once", function()
    local place, _, parent = family()
    t.at(place:GetWorldPosition(), 10, 2, 1)
    t.equal(place:GetWorldRotation(), 90.0)
    t.at(place:GetWorldScale(), 2, 2, 2)
    t.at(place:GetRight(), 0, 1, 0)
    t.at(place:GetUp(), -1, 0, 0)
    t.at(place:GetForward(), 0, 0, -1)
    parent.transform.y, parent.transform.visible = 5, false
    t.at(place:GetWorldPosition(), 10, 7, 1)
    t.equal(place.visible and not place:IsVisible(), true)
    place.relative = false
    t.at(place:GetWorldPosition(), 1, 0, 0)
end)

t.case("a new parent keeps the local values or the world pose", function()
    local place, child, parent = family()
    child:SetParent(nil, true)
    t.at(place.position, 10, 2, 1)
    child:SetParent(parent, false)
    t.at(place:GetWorldPosition(), 6, 20, 3)
end)

t.case("moves are local unless they say otherwise, and two axes leave z alone", function()
    local place = family()
    place:TranslateTo(Vector2(0, 0), "world")
    t.at(place:GetWorldPosition(), 0, 0, 1)
    place:TranslateBy(Vector2(3, 0))
    t.at(place:GetWorldPosition(), 0, 3, 1)
    place:TranslateBy({ 3, 0 }, "world")
    t.at(place:GetWorldPosition(), 3, 3, 1)
    place:TranslateTo(Vector3(1, 2, 3))
    place:TranslateTo(Vector2(4, 5))
    t.at(place.position, 4, 5, 3)
    place:RotateTo(100, "world")
    place:RotateBy(5)
    t.near(place.rotation, 15)
    place:ScaleTo(Vector2(6, 6), "world")
    place:ScaleBy(Vector2(2, 1))
    t.at(place.scale, 6, 3, 1)
end)

t.case("looking at a point", function()
    local place = Actor.Create("eye").transform
    place:LookAt2D(Vector2(0, 5))
    t.near(place.rotation, 90)
    place:LookAt(Vector3(5, 0, 0))
    t.at(place:GetForward(), 1, 0, 0)
    t.near(place:GetWorldRotation().y, -90)
end)

t.case("points and matrices go both ways", function()
    local place = family()
    t.at(place:ToWorld(Vector2(1, 0)), 10, 4, 1)
    t.at(place:ToLocal(Vector3(10, 4, 1)), 1, 0, 0)
    t.at(place:GetLocalMatrix().origin, 1, 0, 0)
    local other = Actor.Create("other").transform
    other:SetWorldMatrix(place:GetWorldMatrix())
    t.at(other.position, 10, 2, 1)
    t.near(other.rotation, 90)
    other:ScaleTo(0)
    t.equal(other:ToLocal(Vector2(1, 1)), nil)
end)

t.case("a bad argument is an error, and moves nothing", function()
    local place = family()
    t.raises("must be finite", place.TranslateBy, place, Vector2(0 / 0, 0))
    t.raises("must be finite", place.RotateBy, place, math.huge)
    t.raises("invalid option 'global'", place.TranslateTo, place, Vector2(0, 0), "global")
    t.raises("Vector2 or Vector3 expected", place.SetWorldMatrix, place, {})
    t.raises("call its methods with a colon", place.GetWorldPosition)
    t.at(place:GetWorldPosition(), 10, 2, 1)
end)

t.case("a transform that has gone answers from its last local values", function()
    local _, _, parent = family()
    local place = parent.transform
    Actor.Destroy(parent)
    t.step()
    place:TranslateBy(Vector2(1, 1))
    t.at(place:GetWorldPosition(), 10, 0, 1)
    t.equal(place:GetWorldRotation(), 90.0)
    t.at(place:GetRight(), 0, 1, 0)
    t.at(place:ToWorld(Vector2(1, 0)), 10, 2, 1)
end)

t.case("RotateTowards takes the short way, and stops at its goal", function()
    local place = Actor.Create("turret").transform
    place.rotation = Vector3(0, 170, 0)
    place:RotateTowards(Vector3(0, -150, 0), 30)
    t.at(place.rotation, 0, 200, 0)
    place:RotateTowards(Vector3(0, -150, 0), 30)
    t.at(place.rotation, 0, -150, 0)

    local child = family()
    child:RotateTowards(0, 30, "world")
    t.near(child:GetWorldRotation(), 60)
    t.raises("must be finite", child.RotateTowards, child, 0, 0 / 0)
end)

t.case("RotateTowards keeps an even pace about a slanted axis", function()
    -- This goal is a third of a turn about a diagonal, which therefore stays where it is.
    local place, goal = Actor.Create("turret").transform, Vector3(0, 90, 90)
    for step = 1, 5 do
        place:RotateTowards(goal, 20)
        t.at(place:ToWorld(Vector3(1, 1, 1)), 1, 1, 1)
        t.near(place:ToWorld(Vector3(1, -1, 0)):Angle(Vector3(1, -1, 0)) / 20, step)
    end
    place:RotateTowards(goal, 21)
    t.at(place.rotation, 0, 90, 90)
end)
