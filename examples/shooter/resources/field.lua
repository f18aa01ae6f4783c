-- What the scripts share.
local field = { right = 240, bottom = 135 }

-- An actor from a template, at a place. It is sent to the clients if the template is Replicated.
function field.spawn(template, position)
    local actor = Actor.Instantiate(template)
    actor.transform.position = position
    return actor
end

-- The nearest ship that is flying, or nil.
function field.nearest_ship(actor)
    local from = actor.transform:GetWorldPosition()
    local nearest, least = nil, math.huge
    for _, ship in ipairs(Actor.FindAll("Ship")) do
        local distance = from:Distance(ship.transform.position)
        if distance < least and not ship:GetComponent("Health").dead then
            nearest, least = ship, distance
        end
    end
    return nearest
end

return field
