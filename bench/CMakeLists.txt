find_library(PINION_BOX2D_LIBRARY box2d REQUIRED)

add_executable(pinion_bench games.c hierarchy.c main.c particles.c physics2d.c physics2d_peer.cpp scene_files.c)
target_sources(pinion_bench PRIVATE colliders.c colliders_peer.cpp cubes.c drawing.c net.c sprites.c tweens.c ui.c)
target_compile_definitions(pinion_bench PRIVATE
    BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" BUILD_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
    PINION_PROGRAM="$<TARGET_FILE:pinion_cli>")
target_link_libraries(pinion_bench PRIVATE pinion PkgConfig::epoxy ${PINION_BOX2D_LIBRARY})
add_dependencies(pinion_bench pinion_cli)

# The peer's file is empty without EnTT, rather than left out, so that clang-tidy still has its flags.
target_sources(pinion_bench PRIVATE ecs.c ecs_peer.cpp)
find_path(PINION_ENTT_HEADERS entt/entt.hpp PATHS ${PROJECT_SOURCE_DIR}/.deps/entt/include NO_DEFAULT_PATH)
if(PINION_ENTT_HEADERS)
    target_include_directories(pinion_bench SYSTEM PRIVATE ${PINION_ENTT_HEADERS})
    target_compile_definitions(pinion_bench PRIVATE BENCH_ENTT)
else()
    message(NOTICE "The benchmarks against EnTT are left out. "
        "With micromamba, mamba or conda on the PATH, tools/setup bench installs it.")
endif()

# Only the peer has Jolt's flags.
target_sources(pinion_bench PRIVATE physics3d.c)
if(TARGET pinion_jolt)
    add_library(bench_jolt STATIC physics3d_peer.cpp)
    target_include_directories(bench_jolt PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_compile_options(bench_jolt PRIVATE -fno-rtti)
    target_link_libraries(bench_jolt PRIVATE Jolt::Jolt)
    target_link_libraries(pinion_bench PRIVATE bench_jolt)
    target_compile_definitions(pinion_bench PRIVATE BENCH_JOLT)
endif()

if(TARGET editor_app)
    target_sources(pinion_bench PRIVATE editor.c)
    target_link_libraries(pinion_bench PRIVATE editor_app)
    target_compile_definitions(pinion_bench PRIVATE BENCH_EDITOR)
endif()

add_custom_target(bench COMMAND pinion_bench ${PROJECT_BINARY_DIR}/bench.json USES_TERMINAL VERBATIM)
