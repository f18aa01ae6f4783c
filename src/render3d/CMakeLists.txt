target_sources(pinion PRIVATE
    camera3d.c cloud.c ears.c effects.c lens.c light.c particles3d.c placer.c plot.c plugin.c)

if(PINION_RENDER)
    target_sources(pinion PRIVATE
        backdrop.c bending.c block.c crowd.c lighting.c lineup.c mesh_buffers.c overlay3d.c paint_marks.c
        paint_meshes.c paint_particles.c paint_terrain.c parcel.c programs.c quad_stream.c shot.c
        shot_uniforms.c sky_cube.c studio.c terrain_chunks.c terrain_maps.c textures.c)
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
