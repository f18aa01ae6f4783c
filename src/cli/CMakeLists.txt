# Every command, and main. cmake/Package.cmake makes `pinion` of it, and native.c a project's own program.
add_library(pinion_commands STATIC
    check.c check_drawing.c create.c main.c native.c native_step.c new.c options.c run.c script_scan.c script_tokens.c)
target_sources(pinion_commands PRIVATE check_strings.c check_motion.c convert.c convert_source.c junit.c merge.c test.c)
target_sources(pinion_commands PRIVATE build.c edit.c write_glb.c write_obj.c)
target_include_directories(pinion_commands PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pinion_commands PUBLIC pinion)

file(GLOB_RECURSE starter_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/starter starter/*)
pinion_embed(pinion_commands pni_starter_files ${CMAKE_CURRENT_SOURCE_DIR}/starter ${starter_files})
pinion_embed(pinion_commands pni_create_files ${CMAKE_CURRENT_SOURCE_DIR}/create script.lua system.c.in plugin.c.in)
