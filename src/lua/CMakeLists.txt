target_sources(pinion PRIVATE
    actors.c application.c audio.c drawing.c errors.c events.c files.c heap.c input.c loader.c physics2d.c
    scripts.c structs.c vectors.c vm.c)
pinion_embed(pinion pni_lua_sources ${CMAKE_CURRENT_SOURCE_DIR} events.lua loader.lua patch.lua swap.lua)

# Calls into the static library are cheaper, and only there can vm.c fix the seed of string hashes.
pinion_depend_on_headers(lua5.4)
find_library(PINION_LUA_LIBRARY liblua5.4.a REQUIRED)
target_link_libraries(pinion PRIVATE ${PINION_LUA_LIBRARY} ${CMAKE_DL_LIBS})
target_link_options(pinion INTERFACE LINKER:--wrap=luaS_hash)
