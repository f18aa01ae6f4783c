target_sources(pinion PRIVATE
    access.c entries.c geometry.c methods.c objects.c shapes.c solids.c solids_outline.c tilemap.c tiles.c)
