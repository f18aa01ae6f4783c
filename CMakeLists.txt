cmake_minimum_required(VERSION 3.22)
project(pinion VERSION 0.1.0 LANGUAGES C CXX)

option(PINION_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PINION_BENCH "Build the benchmarks" OFF)
option(PINION_WERROR "Treat warnings as errors" OFF)
set(PINION_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds would make the simulation depend on the compiler's mood.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -ffp-contract=off -fno-math-errno)
# A definition struct leaves the members at its end to their defaults.
add_compile_options(-Wno-missing-field-initializers)
add_compile_definitions(_DEFAULT_SOURCE)
if(PINION_WERROR)
    add_compile_options(-Werror)
endif()
if(PINION_SANITIZE)
    add_compile_options(-fsanitize=${PINION_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${PINION_SANITIZE})
endif()

include(cmake/Library.cmake)

add_library(pinion STATIC)
add_library(pinion::pinion ALIAS pinion)
target_include_directories(pinion PUBLIC include PRIVATE src)
target_link_libraries(pinion PUBLIC m)

# The layers, lowest first. Each includes only those before it.
set(PINION_LAYERS base platform ecs assets scene input physics2d audio render lua app cli)
foreach(layer IN LISTS PINION_LAYERS)
    add_subdirectory(src/${layer})
endforeach()
include(cmake/Package.cmake)

if(PINION_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(PINION_BENCH)
    add_subdirectory(bench)
endif()
