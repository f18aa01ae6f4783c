# All of the editor that needs no window.
file(GLOB model_sources CONFIGURE_DEPENDS *.c)
add_library(editor_model STATIC ${model_sources})
target_include_directories(editor_model PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(editor_model PUBLIC pinion_commands)
