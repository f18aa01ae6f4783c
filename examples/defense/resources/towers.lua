-- The kinds of tower, in the shop's order. A range is in metres and a reload in frames.
local stage = require("stage")

local harpoon = {
    name = "harpoon",
    title = "Harpoon",
    hint = "Quick and cheap, but a turtle's shell blunts it.",
    range = 1.6,
    swivels = true,
    { cost = 50, damage = 7, reload = 30 },
    { cost = 60, damage = 12, reload = 24 },
    { cost = 100, damage = 19, reload = 18 },
}

function harpoon.fire(muzzle, level, target)
    local shot = stage.spawn("Harpoon", muzzle):GetComponent("Harpoon")
    shot.damage, shot.target = level.damage, target.actor
end

local mortar = {
    name = "mortar",
    title = "Mortar",
    hint = "Lobs shells that hurt a whole crowd. Fast fish outrun them.",
    range = 1.9,
    swivels = true,
    { cost = 90, damage = 18, reload = 100 },
    { cost = 100, damage = 34, reload = 90 },
    { cost = 160, damage = 58, reload = 80 },
}

function mortar.fire(muzzle, level, target)
    local shot = stage.spawn("Shell", muzzle):GetComponent("Shell")
    shot.damage, shot.goal = level.damage, stage.position(target.actor)
end

local frost = {
    name = "frost",
    title = "Frost",
    hint = "Slows everything near it, so that other towers get more shots.",
    range = 1.3,
    { cost = 70, damage = 2, reload = 70, pace = 0.65 },
    { cost = 70, damage = 4, reload = 65, pace = 0.5 },
    { cost = 110, damage = 6, reload = 60, pace = 0.35 },
}

function frost.fire(muzzle, level, _, in_range)
    stage.spawn("effects/Frost", muzzle)
    for _, enemy in pairs(in_range) do
        enemy:Chill(level.pace)
        enemy:Hurt(level.damage)
    end
end

local prism = {
    name = "prism",
    title = "Prism",
    hint = "Its ray burns through armour, and through every creature in line.",
    range = 1.8,
    { cost = 120, damage = 26, reload = 70 },
    { cost = 130, damage = 48, reload = 65 },
    { cost = 200, damage = 84, reload = 60 },
}

function prism.fire(muzzle, level, target)
    local ray = stage.spawn("Ray", muzzle):GetComponent("Ray")
    ray.damage, ray.direction = level.damage, stage.position(target.actor) - muzzle
end

return { harpoon, mortar, frost, prism }
