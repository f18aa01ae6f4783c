target_sources(pinion PRIVATE tilemap.c)
