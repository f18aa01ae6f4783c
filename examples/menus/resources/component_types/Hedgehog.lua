-- Walks by the actions, or to where the player clicks, unless the UI is using them.
Hedgehog = {}

local CORNER_MIN, CORNER_MAX = Vector2(-430, -110), Vector2(430, 215)

local function axis(negative, positive)
    return Input.GetAxis(positive) - Input.GetAxis(negative)
end

local function inside(at)
    return Vector2(math.min(math.max(at.x, CORNER_MIN.x), CORNER_MAX.x),
        math.min(math.max(at.y, CORNER_MIN.y), CORNER_MAX.y))
end

function Hedgehog:OnUpdate()
    if Time.IsPaused() then
        return
    end
    local transform = self.actor.transform
    local at = inside(transform)
    local way = UI.GetFocus() and Vector2(0, 0) or Vector2(axis("left", "right"), axis("up", "down"))
    if Input.GetMouseButton(1) and not UI.TookPointer() then
        self.goal = inside(Camera.ScreenToWorld(Input.GetMousePosition()))
    end
    if self.goal and way:Length() == 0 and Vector2.Distance(self.goal, at) > 4 then
        way = self.goal - at
    else
        self.goal = nil
    end
    transform.position = at
    self.actor:GetComponent("Controllable").direction = way
    if way.x ~= 0 then
        transform.scale = Vector2(way.x < 0 and -1 or 1, 1)
    end
end
