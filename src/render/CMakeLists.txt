target_sources(pinion PRIVATE
    camera.c camera2d.c drawing.c hooks.c images.c label.c particle_loops.c particle_system.c placement.c
    plugin.c settings.c sprite.c sprite_animation.c swarm.c trail.c uniforms.c window_events.c)

if(PINION_RENDER)
    target_sources(pinion PRIVATE
        atlas.c batch.c brush.c gl_state.c overlay.c paint_labels.c paint_shapes.c paint_sprites.c
        paint_text.c painter.c program.c ranks.c renderer.c scenery.c stroke.c style.c target.c tiles.c)
    pinion_depend(epoxy)
    pinion_embed(pinion pni_quad_shaders ${CMAKE_CURRENT_SOURCE_DIR} quad.vert quad.frag)
else()
    target_sources(pinion PRIVATE headless.c)
endif()
