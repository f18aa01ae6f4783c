function love.conf(settings)
    settings.window.width, settings.window.height, settings.window.vsync = 640, 360, 0
end
