-- All that the player does in a battle: pick a plot, then build, upgrade or sell there; call the next wave.
local stage = require("stage")
local towers = require("towers")
local ui = require("ui")
local waves = require("waves")

Hud = {}

local BAR_Y = 644
local WINDOW_MIDDLE = Vector2(640, 360)

local function plot_under_mouse()
    -- A little below the pointer, so that a click on a tower's top finds its foot.
    local mouse = (Input.GetMousePosition() - WINDOW_MIDDLE) / 100 + Vector2(0, 0.15)
    for _, actor in ipairs(Actor.FindAll("plot")) do
        if Vector2.Distance(stage.position(actor), mouse) < 0.48 then
            return actor:GetComponent("Plot")
        end
    end
end

local function mark(plot, color)
    stage.draw("plot_ring", plot.actor.transform, { color = color, order = stage.GROUND + 1 })
end

local function show_range(plot, kind)
    -- The picture's radius is 2 metres.
    local style = { scale = kind.range / 2, alpha = 150, order = stage.GROUND + 1 }
    stage.draw("effects/ring", plot.actor.transform, style)
end

function Hud:OnStart()
    self.battle = self.actor:GetComponent("Battle")
    self.tide = self.actor:GetComponent("Tide")
end

function Hud:OnUpdate()
    self:PickPlot()
    local tower = self.plot and self.plot.tower
    self.hint = self.plot and "Choose a tower for this plot." or "Click a stone plot to build on it."
    if tower then
        self.hint = ("%s, level %d. %s"):format(tower.kind.title, tower.level, tower.kind.hint)
    end
    for slot, kind in ipairs(towers) do
        self:OfferTower(slot, kind)
    end
    self:OfferUpgrade(tower)
    self:OfferSale(tower)
    self:OfferWave()
    self:ShowStatus()
    if Input.GetKeyDown("escape") then
        Scene.Load("menu")
    end
end

function Hud:PickPlot()
    local hovered = plot_under_mouse()
    if Input.GetMouseButtonDown(1) and Input.GetMousePosition().y < BAR_Y then
        self.plot = hovered
    end
    if hovered then
        mark(hovered, ui.CREAM)
    end
    if self.plot then
        mark(self.plot, ui.GOLD)
        if self.plot.tower then
            show_range(self.plot, self.plot.tower.kind)
        end
    end
end

function Hud:OfferTower(slot, kind)
    local cost, vacant = kind[1].cost, self.plot and not self.plot.tower
    local pressed, hovered = ui.button(12 + (slot - 1) * 176, BAR_Y, {
        icon = "icons/" .. kind.name, title = kind.title, detail = cost .. " gold", key = tostring(slot),
        disabled = not vacant or cost > self.battle.gold,
    })
    if hovered then
        self.hint = kind.hint
        if vacant then
            show_range(self.plot, kind)
        end
    end
    if pressed then
        self.battle.gold = self.battle.gold - cost
        self.plot:Build(kind)
    end
end

function Hud:OfferUpgrade(tower)
    local better = tower and tower.kind[tower.level + 1]
    if ui.button(730, BAR_Y, {
        icon = "icons/upgrade", title = "Upgrade", detail = better and better.cost .. " gold" or "–",
        key = "u", disabled = not better or better.cost > self.battle.gold,
    }) then
        self.battle.gold = self.battle.gold - better.cost
        self.plot:Upgrade()
    end
end

function Hud:OfferSale(tower)
    if ui.button(906, BAR_Y, {
        icon = "icons/sell", title = "Sell", detail = tower and "+" .. tower:GetRefund() .. " gold" or "–",
        key = "s", disabled = not tower,
    }) then
        Event.Publish("gold_earned", tower:GetRefund())
        self.plot:Clear()
    end
end

function Hud:OfferWave()
    local tide = self.tide
    local bonus, last = tide:GetBonus(), tide.wave == #waves
    if ui.button(1096, BAR_Y, {
        icon = "icons/play", title = last and "Last wave" or "Next wave", key = "space", disabled = last,
        detail = last and "Hold on!" or bonus > 0 and "Space: +" .. bonus or "Space",
    }) then
        tide:CallWave()
    end
    if tide.countdown < tide.pause then
        ui.text(("Coming in %d s"):format(tide.countdown // 60 + 1), 1104, BAR_Y - 24, 15, ui.GOLD)
    end
end

function Hud:ShowStatus()
    Image.DrawUI("ui/status", 12, 10)
    Image.DrawUI("icons/heart", 28, 20)
    ui.text(self.battle.lives, 62, 20, 21, ui.CREAM)
    Image.DrawUI("icons/coin", 110, 20)
    ui.text(self.battle.gold, 142, 20, 21, ui.GOLD)
    Image.DrawUI("icons/flag", 212, 20)
    ui.text(("Wave %d/%d"):format(self.tide.wave, #waves), 244, 21, 19, ui.CREAM)
    Image.DrawUIEx("ui/bar", 0, BAR_Y - 32, 255, 255, 255, 255, -1)
    ui.text(self.hint, 20, BAR_Y - 24, 15, ui.CREAM)
end
