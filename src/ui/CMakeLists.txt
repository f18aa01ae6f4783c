target_sources(pinion PRIVATE plugin.c)
