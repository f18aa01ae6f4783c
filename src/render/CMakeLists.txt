target_sources(pinion PRIVATE
    drawing.c hooks.c images.c particle_loops.c particle_system.c settings.c swarm.c window_events.c)
target_sources(pinion PRIVATE camera.c camera2d.c label.c placement.c plugin.c sprite.c sprite_animation.c trail.c uniforms.c)

if(PINION_RENDER)
    target_sources(pinion PRIVATE atlas.c batch.c painter.c program.c renderer.c style.c target.c)
    target_sources(pinion PRIVATE brush.c overlay.c paint_labels.c paint_shapes.c paint_sprites.c paint_text.c scenery.c stroke.c)
    target_sources(pinion PRIVATE gl_state.c ranks.c tiles.c)
    pinion_depend(epoxy)
    pinion_embed(pinion pni_quad_shaders ${CMAKE_CURRENT_SOURCE_DIR} quad.vert quad.frag)
else()
    target_sources(pinion PRIVATE headless.c)
endif()
