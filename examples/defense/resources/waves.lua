-- A wave is a list of groups that land one after another: how many, of which template, how many frames apart.
-- Its toughness multiplies their health.
return {
    { toughness = 1.0, { 8, "Crab", 55 } },
    { toughness = 1.0, { 6, "Snapper", 30 }, { 8, "Crab", 40 } },
    { toughness = 1.1, { 3, "Turtle", 70 }, { 12, "Crab", 32 } },
    { toughness = 1.4, { 20, "Snapper", 22 }, { 6, "Crab", 30 } },
    { toughness = 1.7, { 6, "Turtle", 60 }, { 18, "Crab", 24 } },
    { toughness = 2.0, { 1, "Kraken", 90 }, { 12, "Crab", 30 }, { 10, "Snapper", 22 } },
    { toughness = 2.8, { 26, "Crab", 16 }, { 16, "Snapper", 16 } },
    { toughness = 3.6, { 12, "Turtle", 45 }, { 20, "Snapper", 18 } },
    { toughness = 4.6, { 8, "Turtle", 40 }, { 28, "Crab", 15 }, { 16, "Snapper", 14 } },
    { toughness = 5.6, { 8, "Turtle", 40 }, { 2, "Kraken", 150 }, { 24, "Crab", 18 }, { 20, "Snapper", 14 } },
}
