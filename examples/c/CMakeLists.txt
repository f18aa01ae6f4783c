# NAME.c becomes the program NAME in this folder of the build. `pinion run` builds with_lua/.
add_compile_options(-Wno-unused-parameter)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
if(NOT PINION_RENDER)
    list(REMOVE_ITEM sources render_hook.c)
endif()

add_custom_target(examples)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE pinion::pinion)
    add_dependencies(examples example_${name})
endforeach()

if(PINION_RENDER)
    target_link_libraries(example_render_hook PRIVATE PkgConfig::epoxy)
endif()

# Only so that the warnings and the linter reach them.
add_library(example_systems OBJECT with_lua/system/orbit.c ../cubes/system/cubes.c)
target_link_libraries(example_systems PRIVATE pinion::pinion)
