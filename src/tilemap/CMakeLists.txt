target_sources(pinion PRIVATE access.c entries.c geometry.c methods.c objects.c shapes.c tilemap.c tiles.c)
target_sources(pinion PRIVATE solids.c solids_outline.c)
