-- What the games on both engines share: where sprites start, and the two lines that they print.
local course = {}

function course.place(sprite, index)
    sprite.x = index * 37 % 600 - 300.5
    sprite.y = index * 91 % 320 - 160.5
    sprite.vx = index % 7 - 3.25
    sprite.vy = index % 5 - 2.25
    return sprite
end

-- `moves` is how often the sprites have moved. Returns true when the run is over.
function course.report(sprites, moves)
    if moves == 20 then
        print(1)
    elseif moves == 120 then
        local sum = 0
        for _, sprite in ipairs(sprites) do
            sum = sum + math.abs(sprite.x) + math.abs(sprite.y)
        end
        print(string.format("%.2f", sum))
    end
    io.stdout:flush()
    return moves == 120
end

return course
