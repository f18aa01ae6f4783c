target_sources(pinion PRIVATE cloud.c effects.c particles3d.c plot.c)
target_sources(pinion PRIVATE camera3d.c ears.c lens.c light.c placer.c plugin.c)

if(PINION_RENDER)
    target_sources(pinion PRIVATE bending.c block.c crowd.c lighting.c lineup.c parcel.c sky_cube.c)
    target_sources(pinion PRIVATE backdrop.c mesh_buffers.c paint_meshes.c programs.c shot.c shot_uniforms.c studio.c textures.c)
    target_sources(pinion PRIVATE paint_marks.c paint_particles.c quad_stream.c)
    target_sources(pinion PRIVATE overlay3d.c)
    target_sources(pinion PRIVATE paint_terrain.c terrain_chunks.c terrain_maps.c)
    pinion_embed(pinion pni_shaders3d ${CMAKE_CURRENT_SOURCE_DIR}/shaders
        shot.glsl shading.glsl
        mark.vert mark.frag particle.vert particle.frag
        mesh.vert mesh.frag
        terrain.vert terrain.frag
        screen.vert print.frag sky.frag
    )
else()
    target_sources(pinion PRIVATE headless.c)
endif()
