add_executable(pinion_cli check.c main.c new.c options.c run.c script_scan.c)
set_target_properties(pinion_cli PROPERTIES OUTPUT_NAME pinion RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(pinion_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pinion_cli PRIVATE pinion)

file(GLOB_RECURSE starter_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/starter starter/*)
pinion_embed(pinion_cli pni_starter_files ${CMAKE_CURRENT_SOURCE_DIR}/starter ${starter_files})
