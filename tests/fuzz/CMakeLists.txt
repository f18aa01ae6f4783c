# The fuzzer is a project of its own, since it needs clang and an instrumented engine. tests/soak/fuzz.sh builds it.
cmake_minimum_required(VERSION 3.22)
project(pinion_fuzzer LANGUAGES C CXX)

set(PINION_RENDER OFF)
set(PINION_SANITIZE address,undefined,float-cast-overflow)
add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer -fsanitize=fuzzer-no-link)
# Tracing comparisons would take half of the time, and the dictionaries and mutators do its work.
add_compile_options(-fno-sanitize-coverage=trace-cmp)
add_subdirectory(../.. engine EXCLUDE_FROM_ALL)
add_compile_definitions(_DEFAULT_SOURCE)
add_compile_options(-fsanitize=${PINION_SANITIZE} -fno-sanitize-recover=all)
add_subdirectory(../../editor/model editor_model)
set_property(SOURCE ../../src/base/memory.c TARGET_DIRECTORY pinion PROPERTY COMPILE_DEFINITIONS PNI_EXACT_ARENAS)
# RapidJSON's stack adds to a null pointer to learn that it has no room.
set_property(SOURCE ../../src/base/json.cpp TARGET_DIRECTORY pinion
    PROPERTY COMPILE_OPTIONS -fno-sanitize=pointer-overflow)

file(GLOB target_sources CONFIGURE_DEPENDS *.c)
list(FILTER target_sources EXCLUDE REGEX /test_[a-z]*\\.c$)
add_executable(fuzzer ${target_sources} fuzzer/main.c fuzzer/mutate.c)
file(REAL_PATH ../.. repository)
target_compile_definitions(fuzzer PRIVATE FUZZ_REPOSITORY="${repository}")
target_include_directories(fuzzer PRIVATE .. ../../src)
target_link_libraries(fuzzer PRIVATE editor_model)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer,${PINION_SANITIZE})
