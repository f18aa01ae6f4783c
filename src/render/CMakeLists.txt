target_sources(pinion PRIVATE
    drawing.c hooks.c images.c particle_loops.c particle_system.c settings.c swarm.c window_events.c)

if(PINION_RENDER)
    target_sources(pinion PRIVATE atlas.c batch.c painter.c renderer.c target.c)
    pinion_depend(epoxy)
    pinion_embed(pinion pni_quad_shaders ${CMAKE_CURRENT_SOURCE_DIR} quad.vert quad.frag)
else()
    target_sources(pinion PRIVATE headless.c)
endif()
