-- Watch it with `pinion run examples/defense --replay examples/defense/tests/victory.rec`.
Test.Case("a whole recorded night ends in victory", function()
    Test.Play("tests/victory.rec")
    Test.Equal(Scene.GetCurrent(), "victory")
    Test.Equal(require("logbook").report, "The light burned until dawn. Lives left: 12.")
    Test.Equal(Test.Played("horn"), 10, "each wave sounds the horn")
end)
