# It has no cmocka, so that tests/soak/ports.sh can build it for Windows too.
add_executable(ports ${CMAKE_CURRENT_LIST_DIR}/main.c ${CMAKE_CURRENT_LIST_DIR}/files.c
    ${CMAKE_CURRENT_LIST_DIR}/processes.c)
target_include_directories(ports PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(ports PRIVATE pinion)
add_test(NAME ports COMMAND ports)
set_tests_properties(ports PROPERTIES TIMEOUT 300)
