# Every command, and main. cmake/Package.cmake makes `pinion` of it, and native.c a project's own program.
add_library(pinion_commands STATIC
    build.c create.c edit.c junit.c main.c merge.c native.c native_step.c new.c run.c script_scan.c script_tokens.c test.c
    check.c check/drawing.c check/motion.c check/scripts.c check/strings.c
    convert.c convert/source.c convert/write_glb.c convert/write_obj.c)
target_include_directories(pinion_commands PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pinion_commands PUBLIC pinion)

file(GLOB_RECURSE starter_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/starter starter/*)
pinion_embed(pinion_commands pni_starter_files ${CMAKE_CURRENT_SOURCE_DIR}/starter ${starter_files})
pinion_embed(pinion_commands pni_create_files ${CMAKE_CURRENT_SOURCE_DIR}/create script.lua system.c.in plugin.c.in)

# The Lua API is described in comments beside its bindings, so only the commands carry that text.
target_sources(pinion_commands PRIVATE describe/lua_api.c describe/lua_tables.c describe/lua_types.c)
file(GLOB bindings CONFIGURE_DEPENDS ../lua/*.c ../lua/*.lua)
set(gather ${PROJECT_SOURCE_DIR}/cmake/LuaDescriptions.cmake)
add_custom_command(
    OUTPUT lua_api.txt
    COMMAND ${CMAKE_COMMAND} "-DFILES=${bindings}" -DOUTPUT=lua_api.txt -P ${gather}
    DEPENDS ${bindings} ${gather}
    VERBATIM)
pinion_embed(pinion_commands pni_lua_description_files ${CMAKE_CURRENT_BINARY_DIR} lua_api.txt)

# What code editors and shells are told.
target_sources(pinion_commands PRIVATE describe/compile_commands.c describe/manual.c describe/refresh.c
    describe/schema_fields.c describe/schemas.c describe/workspace.c)
file(GLOB schemas CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*/*.schema.json)
pinion_embed(pinion_commands pni_json_schema_sources ${PROJECT_SOURCE_DIR}/src ${schemas})
pinion_embed(pinion_commands pni_workspace_files ${CMAKE_CURRENT_SOURCE_DIR}/describe/workspace
    luarc.json vscode/extensions.json vscode/settings.json vscode/tasks.json)
pinion_embed(pinion_commands pni_manual_files ${CMAKE_CURRENT_SOURCE_DIR}/describe/manual
    pinion.1 pinion.bash pinion.zsh)

if(PINION_LINUX)
    target_sources(pinion_commands PRIVATE export.c export/contents.c export/folder.c export/omissions.c)
endif()
