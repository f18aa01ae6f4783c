target_sources(pinion PRIVATE terrain.c terrain_edits.c terrain_grid.c terrain_methods.c terrain_queries.c)
