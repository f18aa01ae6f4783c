local draw = Image.Draw

Mover = {}

function Mover:OnUpdate()
    local x, y = self.x + self.vx, self.y + self.vy
    if x < -310 or x > 310 then
        self.vx = -self.vx
    end
    if y < -170 or y > 170 then
        self.vy = -self.vy
    end
    self.x, self.y = x, y
    draw("", x, y)
end
