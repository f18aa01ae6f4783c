target_sources(pinion PRIVATE
    atlas.c batch.c drawing.c hooks.c images.c settings.c target.c window_events.c painter.c particle_loops.c particle_system.c renderer.c swarm.c)
pinion_depend(epoxy)
pinion_embed(pinion pni_quad_shaders ${CMAKE_CURRENT_SOURCE_DIR} quad.vert quad.frag)
