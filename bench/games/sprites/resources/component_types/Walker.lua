local draw = Image.Draw

Walker = {}

-- With the four that the spawner gives it, it has eight fields of its own.
function Walker:OnStart()
    self.image, self.age, self.bounces, self.is_rising = "", 0, 0, false
end

function Walker:OnUpdate()
    local x, y = self.x + self.vx, self.y + self.vy
    if x < -310 or x > 310 then
        self.vx, self.bounces = -self.vx, self.bounces + 1
    end
    if y < -170 or y > 170 then
        self.vy, self.is_rising = -self.vy, self.vy > 0
    end
    self.x, self.y, self.age = x, y, self.age + 1
    draw(self.image, x, y)
end
