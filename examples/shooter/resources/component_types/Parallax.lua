-- Draws each layer twice, side by side, sliding to the left at its own speed.
Parallax = { layers = {} }

function Parallax:OnUpdate()
    for i, layer in ipairs(self.layers) do
        local width = Image.GetSize(layer.image)
        local left = -245 - Time.GetElapsed() * layer.speed % width
        for x = left, 245, width do
            Image.DrawEx(layer.image, math.floor(x), 0, 0, 1, 1, 0, 0.5, 255, 255, 255, 255, i - 100)
        end
    end
end
