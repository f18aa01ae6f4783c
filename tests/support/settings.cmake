# For program.c. A test that calls it must depend on pinion_cli.
set_property(SOURCE support/program.c PROPERTY COMPILE_DEFINITIONS PROGRAM_PATH="$<TARGET_FILE:pinion_cli>")

if(PINION_SANITIZE)
    target_sources(test_support INTERFACE ${CMAKE_CURRENT_LIST_DIR}/sanitized/leak_check.c)
    target_sources(pinion_cli PRIVATE ${CMAKE_CURRENT_LIST_DIR}/sanitized/leak_check.c)
endif()
