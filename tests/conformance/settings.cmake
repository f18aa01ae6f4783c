# Each folder here is a game, which must print its expected.txt. It becomes the test conformance_FOLDER.
file(GLOB expectations CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/expected.txt)
foreach(expected IN LISTS expectations)
    cmake_path(GET expected PARENT_PATH game)
    cmake_path(GET game FILENAME name)
    add_test(NAME conformance_${name}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:pinion_cli> -DGAME=${game}
                     -P ${CMAKE_CURRENT_LIST_DIR}/play.cmake)
    set_tests_properties(conformance_${name} PROPERTIES TIMEOUT 300)
endforeach()
