-- Prints a line once one frame has been shown.
local frame = 0

function love.update()
    if frame == 1 then
        print(1)
        io.stdout:flush()
        love.event.quit()
    end
    frame = frame + 1
end
