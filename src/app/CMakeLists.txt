target_sources(pinion PRIVATE config.c game.c pace.c screen.c stats.c)
