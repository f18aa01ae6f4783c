target_sources(pinion PRIVATE collider.c)
