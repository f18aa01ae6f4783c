-- Draws its actor's Rigidbody as a coloured box.
Box = {
    color = { 255, 255, 255 },
}

-- The image "" is a white square of 8 pixels. For a picture of your own, save resources/images/hero.png
-- and call Image.Draw("hero", x, y).
local SQUARE = 0.08

function Box:OnStart()
    self.body = self.actor:GetComponent("Rigidbody")
end

function Box:OnUpdate()
    local at, body, color = self.actor.transform, self.body, self.color
    Image.DrawEx("", at.x, at.y, at.rotation, body.width / SQUARE, body.height / SQUARE, 0.5, 0.5,
        color[1], color[2], color[3], 255, 0)
end
