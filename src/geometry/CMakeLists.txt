target_sources(pinion PRIVATE
    dresser.c instanced_mesh.c mesh_def.c mesh_renderer.c meshes.c outfit.c plugin.c primitives.c terrain.c
    terrain_edits.c terrain_grid.c terrain_methods.c terrain_queries.c)
