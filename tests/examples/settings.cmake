set(defense ${PROJECT_SOURCE_DIR}/examples/defense)

add_test(NAME examples_defense_check COMMAND pinion_cli check ${defense} --strict)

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
add_defense_test(victory ${CMAKE_CURRENT_LIST_DIR}/defense_victory.input 23000
    "The light burned until dawn\\. Lives left: [0-9]+\\.\n")
add_defense_test(demo ${defense}/demo.input 600 "")
