target_sources(pinion PRIVATE input.c names.c script.c)
