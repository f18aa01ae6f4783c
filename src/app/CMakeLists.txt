target_sources(pinion PRIVATE config.c game.c pace.c stats.c)
