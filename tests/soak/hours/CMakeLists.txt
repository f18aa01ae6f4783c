# Each example becomes the program hour_NAME, in which player.c takes the place of pn_run. See hours.sh.
set(examples ${PROJECT_SOURCE_DIR}/examples)
add_compile_options(-Wno-unused-parameter)

add_library(hour_player STATIC player.c)
target_link_libraries(hour_player PUBLIC test_support PkgConfig::epoxy)

add_executable(hour_project project.c ${examples}/cubes/system/cubes.c ${examples}/c/with_lua/system/orbit.c)
target_link_libraries(hour_project PRIVATE hour_player)
add_custom_target(hours DEPENDS hour_project)

file(GLOB sources CONFIGURE_DEPENDS ${examples}/c/*.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(hour_${name} ${source})
    target_compile_definitions(hour_${name} PRIVATE pn_run=play_for_an_hour pn_run_command_line=play_without_options)
    target_link_libraries(hour_${name} PRIVATE hour_player)
    add_dependencies(hours hour_${name})
endforeach()

# Nobody catches coins for an hour, so a miss is forgiven.
target_compile_definitions(hour_catch PRIVATE pn_world_stop=play_on)
