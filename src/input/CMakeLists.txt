target_sources(pinion PRIVATE names.c)
