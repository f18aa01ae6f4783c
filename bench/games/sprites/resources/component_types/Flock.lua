local course = require("course")

Flock = {}

function Flock:OnStart()
    self.sprites = {}
    for i = 1, tonumber(arg[1]) do
        self.sprites[i] = course.place({}, i)
    end
end

function Flock:OnUpdate()
    local sprites, draw = self.sprites, Image.Draw
    if course.report(sprites, Application.GetFrame()) then
        Application.Quit()
    end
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
        draw("", x, y)
    end
end
