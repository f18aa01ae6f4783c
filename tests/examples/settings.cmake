set(defense ${PROJECT_SOURCE_DIR}/examples/defense)

foreach(game castle defense island menus platformer shooter)
    set(folder ${PROJECT_SOURCE_DIR}/examples/${game})
    add_test(NAME examples_${game}_check COMMAND pinion_cli check ${folder} --strict)
    add_test(NAME examples_${game}_tests COMMAND pinion_cli test ${folder} --strict --timeout 100)
    set_tests_properties(examples_${game}_tests PROPERTIES TIMEOUT 600)
endforeach()

# Plays an input script, and passes if the game prints exactly what is expected. CTest ignores the exit
# status of a test that has a pattern, so the shell prints it.
function(add_defense_test name input frames expected)
    add_test(NAME examples_defense_${name}
        COMMAND sh -c "\"$@\"; echo status $?" sh
            $<TARGET_FILE:pinion_cli> run ${defense} --headless --strict --frames ${frames} --input ${input})
    set_tests_properties(examples_defense_${name} PROPERTIES
        PASS_REGULAR_EXPRESSION "^${expected}status 0\n$" TIMEOUT 300)
endfunction()

set(defeat "The light went out in wave 5 of 10\\.\n")
add_defense_test(game_over ${CMAKE_CURRENT_LIST_DIR}/defense_game_over.input 22000 "${defeat}${defeat}")
add_defense_test(demo ${defense}/demo.input 600 "")

# Each program of examples/c is run as it is built. These print, and c_programs.c looks at what the rest draw.
set(printed_by_events "ping\npong\n")
set(printed_by_tweens "the door is back after 180 ticks\n")
set(printed_by_headless "after 1 s [a-z ]* 5 m\nafter 2 s [a-z ]* 20 m\nafter 3 s [a-z ]* 44 m\n")

add_executable(examples_c_programs ${CMAKE_CURRENT_LIST_DIR}/c_programs.c)
target_link_libraries(examples_c_programs PRIVATE test_support PkgConfig::epoxy)
add_test(NAME examples_c_programs COMMAND examples_c_programs)
set_tests_properties(examples_c_programs PROPERTIES TIMEOUT 300)

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/c/*.c)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    set(frames 5)
    set(environment SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null)
    if(DEFINED printed_by_${name})
        set(frames 100)
    else()
        target_sources(examples_c_programs PRIVATE ${source})
        set_source_files_properties(${source} PROPERTIES
            COMPILE_DEFINITIONS "main=${name}_main;pn_game_defaults=scripted_defaults"
            COMPILE_OPTIONS -Wno-unused-parameter)
        add_test(NAME examples_c_${name}_replay
            COMMAND sh -ec "PINION_RECORD=${name}.rec \"$0\"; PINION_REPLAY=${name}.rec \"$0\""
                $<TARGET_FILE:example_${name}>)
        set_tests_properties(examples_c_${name}_replay PROPERTIES
            ENVIRONMENT "PINION_MAX_FRAMES=20;${environment}"
            PASS_REGULAR_EXPRESSION "20 of 20 ticks, and they match the recording\n$" TIMEOUT 300)
    endif()
    if(PINION_SANITIZE)
        target_sources(example_${name} PRIVATE support/sanitized/leak_check.c)
    endif()
    add_test(NAME examples_c_${name} COMMAND sh -c "\"$0\"; echo status $?" $<TARGET_FILE:example_${name}>)
    set_tests_properties(examples_c_${name} PROPERTIES
        ENVIRONMENT "PINION_MAX_FRAMES=${frames};${environment}"
        PASS_REGULAR_EXPRESSION "^${printed_by_${name}}status 0\n$" TIMEOUT 300)
endforeach()

add_test(NAME examples_c_multiplayer_online
    COMMAND ${CMAKE_CURRENT_LIST_DIR}/multiplayer.sh $<TARGET_FILE:example_multiplayer>)
set_tests_properties(examples_c_multiplayer_online PROPERTIES
    ENVIRONMENT "SDL_VIDEODRIVER=offscreen;ALSOFT_DRIVERS=null" TIMEOUT 300)

# A copy, since a run builds into the project's folder.
add_test(NAME examples_c_with_lua
    COMMAND sh -ec "rm -rf with_lua; cp -R \"$1\" with_lua; \"$0\" check with_lua --strict
        \"$0\" run with_lua --headless --strict --frames 5 --record with_lua/run.rec
        \"$0\" run with_lua --headless --replay with_lua/run.rec; \"$0\" test with_lua --strict"
        $<TARGET_FILE:pinion_cli> ${PROJECT_SOURCE_DIR}/examples/c/with_lua)
set_tests_properties(examples_c_with_lua PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER} TIMEOUT 300)

add_test(NAME examples_cubes
    COMMAND sh -ec "rm -rf cubes; cp -R \"$1\" cubes; \"$0\" check cubes --strict; \"$0\" test cubes --strict
        GALLIUM_NOOP=1 \"$0\" run cubes --headless --strict --frames 2 --stats --screenshot cubes/last.png"
        $<TARGET_FILE:pinion_cli> ${PROJECT_SOURCE_DIR}/examples/cubes)
set_tests_properties(examples_cubes PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER} TIMEOUT 300
    PASS_REGULAR_EXPRESSION "\"draw_calls\":1,\"shadow_draw_calls\":0,\"instances\":1[0-9][0-9][0-9][0-9][0-9],")
