target_sources(pinion PRIVATE
    access.c actions.c actors.c application.c assets.c audio.c clocks.c clones.c coroutines.c digest.c
    drawing.c errors.c events.c fields.c files.c heap.c hierarchy.c input.c loader.c meshes.c methods.c net.c
    net_messages.c net_scripts.c physics2d.c physics3d.c repeatable.c saves.c scenes.c scripts.c signals.c
    sketch.c sort.c states.c strings.c structs.c tables.c testing.c tilemap.c time.c transform.c tween_steps.c
    tweens.c ui.c values.c vectors.c view.c vm.c waits.c window.c)
pinion_embed(pinion pni_lua_sources ${CMAKE_CURRENT_SOURCE_DIR}
    comparison.lua events.lua loader.lua parcel.lua patch.lua peers.lua swap.lua testing.lua)

include(${PROJECT_SOURCE_DIR}/cmake/Lua.cmake)
