-- Putting things in the world, which is measured in metres of 100 pixels from the middle of the window.
local stage = {}

-- Sorting orders. Whatever stands on the ground sorts by stage.depth, between GROUND and AIR.
stage.GROUND, stage.AIR = -1000, 1000
stage.WHITE = { 255, 255, 255 }

function stage.depth(at)
    return at.y * 100
end

function stage.position(actor)
    return Vector2(actor.transform.x, actor.transform.y)
end

function stage.angle(direction)
    return math.deg(math.atan(direction.y, direction.x))
end

function stage.spawn(template, at)
    local actor = Actor.Instantiate(template)
    actor.transform.x, actor.transform.y = at.x, at.y
    return actor
end

-- Image.DrawEx with names for its arguments, all optional.
function stage.draw(image, at, style)
    local scale, color = style.scale or 1, style.color or stage.WHITE
    Image.DrawEx(image, at.x, at.y, style.rotation or 0, style.scale_x or scale, style.scale_y or scale,
        style.pivot_x or 0.5, 0.5, color[1], color[2], color[3], style.alpha or 255, style.order or stage.AIR)
end

return stage
