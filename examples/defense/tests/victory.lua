-- Watch it with `pinion run --replay tests/victory.rec`. If the game's balance changes, mend victory.input
-- and run `pinion run --headless --frames 22390 --input tests/victory.input --record tests/victory.rec`.
Test.Case("a whole recorded night ends in victory", function()
    Test.Play("tests/victory.rec")
    Test.Equal(Scene.GetCurrent(), "victory")
    Test.Equal(require("logbook").report, "The light burned until dawn. Lives left: 12.")
    Test.Equal(Test.Played("horn"), 10, "each wave sounds the horn")
end)
