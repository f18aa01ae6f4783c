-- Flies this peer's ship by its actions, from what this peer shows.
local pilot = {}

local STRIDE = 5 -- ticks between decisions
local STEP = STRIDE / 60

-- What can hurt, with the speed that it has shown since the last look.
local function look(before)
    local threats = {}
    for _, actor in ipairs(Actor.Search({ component = "Collider" })) do
        local collider = actor:GetComponent("Collider")
        if collider.layer == "enemy" or collider.layer == "enemy_projectile" then
            local at, last = actor.transform:GetWorldPosition(), before[actor:GetID()]
            local threat = { x = at.x, y = at.y, radius = collider.radius, dx = 0, dy = 0 }
            if last then
                threat.dx, threat.dy = (at.x - last.x) / STEP, (at.y - last.y) / STEP
            end
            threats[actor:GetID()] = threat
        end
    end
    return threats
end

local function choose_goal(from)
    local pickup = Actor.Search({ tag = "pickup" })[1]
    if pickup and pickup.transform.x < 60 and pickup.transform.x > -225 then
        return pickup.transform.position
    end
    local goal, least = Vector2(-170, 0), math.huge
    for _, enemy in ipairs(Actor.Search({ tag = "enemy" })) do
        local at = enemy.transform:GetWorldPosition()
        local cost = math.abs(at.y - from.y) + 0.3 * at.x
        if at.x > from.x + 30 and cost < least and enemy:GetComponent("Health").enabled then
            local y = math.max(-105, math.min(at.y, 105))
            goal, least = Vector2(enemy:GetParent() and -60 or -170, y), cost
        end
    end
    return goal
end

local function danger(from, way, threats)
    local worst, lag = 0, 1.3 * Net.GetRoundTrip()
    for _, threat in pairs(threats) do
        for time = 0.1, 0.55, 0.1 do
            local x = threat.x + threat.dx * (time + lag) - from.x - way.x * time
            local y = threat.y + threat.dy * (time + lag) - from.y - way.y * time
            worst = math.max(worst, (threat.radius + 16 - math.sqrt(x * x + y * y)) / (time + 0.5))
        end
    end
    return worst
end

local function steer(from, threats)
    local goal, best, least = choose_goal(from), Vector2(0, 0), math.huge
    for i = 0, 8 do
        local way = i == 0 and Vector2(0, 0) or Vector2(135, 0):Rotated(45 * i)
        local cost = 10 * danger(from, way, threats) + goal:Distance(from + way * STEP)
        if cost < least then
            best, least = way, cost
        end
    end
    Input.SetAction("move_x", best.x / 135)
    Input.SetAction("move_y", best.y / 135)
end

-- Until the scene ends.
function pilot.engage()
    local threats = {}
    Input.SetAction("fire", true)
    Time.Every(STEP, function()
        threats = look(threats)
        if Net.GetActor() then
            steer(Net.GetActor().transform.position, threats)
        end
    end)
end

return pilot
