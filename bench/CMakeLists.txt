find_library(PINION_BOX2D_LIBRARY box2d REQUIRED)

add_executable(pinion_bench games.c main.c particles.c physics2d.c physics2d_peer.cpp)
target_compile_definitions(pinion_bench PRIVATE
    BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" PINION_PROGRAM="$<TARGET_FILE:pinion_cli>")
target_link_libraries(pinion_bench PRIVATE pinion ${PINION_BOX2D_LIBRARY})
add_dependencies(pinion_bench pinion_cli)

add_custom_target(bench COMMAND pinion_bench ${PROJECT_BINARY_DIR}/bench.json USES_TERMINAL VERBATIM)
