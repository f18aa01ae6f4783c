target_sources(pinion PRIVATE
    access.c actions.c actors.c application.c assets.c audio.c clocks.c clones.c digest.c drawing.c errors.c events.c fields.c
    files.c heap.c hierarchy.c input.c loader.c methods.c physics2d.c physics3d.c repeatable.c saves.c scenes.c scripts.c signals.c sort.c
    states.c structs.c testing.c transform.c values.c vectors.c vm.c window.c)
target_sources(pinion PRIVATE sketch.c time.c ui.c view.c)
target_sources(pinion PRIVATE meshes.c tilemap.c)
target_sources(pinion PRIVATE strings.c coroutines.c tables.c tween_steps.c tweens.c waits.c)
pinion_embed(pinion pni_lua_sources ${CMAKE_CURRENT_SOURCE_DIR}
    comparison.lua events.lua loader.lua parcel.lua patch.lua peers.lua swap.lua testing.lua)

include(${PROJECT_SOURCE_DIR}/cmake/Lua.cmake)
target_sources(pinion PRIVATE net.c net_messages.c net_scripts.c)
