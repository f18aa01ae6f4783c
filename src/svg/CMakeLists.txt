target_sources(pinion PRIVATE svg.c)
