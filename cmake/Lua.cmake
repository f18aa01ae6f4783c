# Lua, linked so that src/lua/repeatable.c gets Lua's own calls of luaS_hash and luaS_new.
if(PINION_LINUX)
    # Calls into the static library are cheaper, and only there can the linker step into them.
    pinion_depend_on_headers(lua5.4)
    find_library(PINION_LUA_LIBRARY liblua5.4.a REQUIRED)
    target_link_libraries(pinion PRIVATE ${PINION_LUA_LIBRARY} ${CMAKE_DL_LIBS})
    target_link_options(pinion INTERFACE -Wl,--wrap=luaS_hash,--wrap=luaS_new)
    return()
endif()

# Apple's linker has no --wrap, and neither system has a static Lua 5.4 to count on. So Lua is compiled here, with
# the names that --wrap would give.
set(PINION_LUA_SOURCE "" CACHE PATH "The src folder of a release of Lua 5.4")
if(EXISTS ${PINION_LUA_SOURCE}/lua.h)
    file(STRINGS ${PINION_LUA_SOURCE}/lua.h is_lua_5_4 REGEX "define LUA_VERSION_NUM[ \t]+504")
endif()
if(NOT is_lua_5_4)
    message(FATAL_ERROR "Set PINION_LUA_SOURCE to the src folder of a release of Lua 5.4; see docs/platforms.md")
endif()
file(GLOB lua_sources ${PINION_LUA_SOURCE}/l*.c)
list(FILTER lua_sources EXCLUDE REGEX "/(lua|luac|ltests|lstring)\\.c$")
add_library(pinion_lua OBJECT ${lua_sources} ${PINION_LUA_SOURCE}/lstring.c)
target_compile_options(pinion_lua PRIVATE -w)
target_compile_definitions(pinion_lua PRIVATE LUA_COMPAT_5_3 $<$<PLATFORM_ID:Darwin>:LUA_USE_MACOSX>)
set_source_files_properties(${lua_sources} PROPERTIES
    COMPILE_DEFINITIONS "luaS_hash=__wrap_luaS_hash;luaS_new=__wrap_luaS_new")
set_source_files_properties(${PINION_LUA_SOURCE}/lstring.c PROPERTIES COMPILE_DEFINITIONS luaS_new=__real_luaS_new)
target_sources(pinion PRIVATE $<TARGET_OBJECTS:pinion_lua>)
target_include_directories(pinion SYSTEM PRIVATE ${PINION_LUA_SOURCE})
