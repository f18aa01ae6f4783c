local course = dofile(love.filesystem.getSource() .. "/../../games/sprites/resources/course.lua")

local function move_and_draw(sprites, image)
    local draw = love.graphics.draw
    for i = 1, #sprites do
        local sprite = sprites[i]
        local x, y = sprite.x + sprite.vx, sprite.y + sprite.vy
        if x < -310 or x > 310 then
            sprite.vx = -sprite.vx
        end
        if y < -170 or y > 170 then
            sprite.vy = -sprite.vy
        end
        sprite.x, sprite.y = x, y
        draw(image, x, y)
    end
end

-- LÖVE's own loop sleeps for a millisecond in every frame, which this one leaves out.
function love.run()
    local image = love.graphics.newImage(love.image.newImageData(8, 8))
    local sprites, moves = {}, 0
    for i = 1, tonumber(arg[2]) do
        sprites[i] = course.place({}, i)
    end
    return function()
        love.event.pump()
        if course.report(sprites, moves) then
            return 0
        end
        love.graphics.origin()
        love.graphics.translate(316, 176)
        love.graphics.clear(1, 1, 1)
        move_and_draw(sprites, image)
        love.graphics.present()
        moves = moves + 1
    end
end
