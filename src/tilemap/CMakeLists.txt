target_sources(pinion PRIVATE tilemap.c)
target_sources(pinion PRIVATE solids.c solids_outline.c)
