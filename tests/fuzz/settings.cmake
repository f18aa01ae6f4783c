file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
target_sources(fuzz_cases PRIVATE ${fuzz_sources})
target_link_libraries(fuzz_cases PRIVATE editor_model)
target_compile_definitions(fuzz_cases PRIVATE FUZZ_REPOSITORY="${PROJECT_SOURCE_DIR}")

# Only tests/soak/fuzz.sh builds these, but the linter needs their flags.
add_library(fuzz_driver OBJECT EXCLUDE_FROM_ALL fuzz/fuzzer/main.c fuzz/fuzzer/mutate.c)
target_link_libraries(fuzz_driver PRIVATE test_support)
