foreach(name IN ITEMS build check convert convert_drawing create merge native new online online_replay peers replay run test window words)
    add_dependencies(cli_${name} pinion_cli)
endforeach()

pkg_check_modules(x11 REQUIRED QUIET IMPORTED_TARGET x11)
target_link_libraries(cli_window PRIVATE PkgConfig::x11)

target_compile_definitions(cli_native PRIVATE COMPILER="${CMAKE_C_COMPILER}")
target_compile_definitions(cli_create PRIVATE COMPILER="${CMAKE_C_COMPILER}")
target_compile_definitions(cli_convert_drawing PRIVATE DRAWINGS="${CMAKE_CURRENT_LIST_DIR}/drawings")

add_test(NAME cli_manual COMMAND ${CMAKE_CURRENT_LIST_DIR}/manual.sh $<TARGET_FILE:pinion_cli> ${PROJECT_SOURCE_DIR}/docs)
set_tests_properties(cli_manual PROPERTIES TIMEOUT 120)

add_dependencies(cli_export pinion_cli export_kit)
target_link_libraries(cli_export PRIVATE PkgConfig::sndfile)
target_compile_definitions(cli_export PRIVATE COMPILER="${CMAKE_C_COMPILER}" PROGRAM_PATH="$<TARGET_FILE:pinion_cli>"
    $<$<TARGET_EXISTS:pinion_jolt>:HAS_JOLT>)
target_link_libraries(cli_lua_types PRIVATE pinion_commands)
