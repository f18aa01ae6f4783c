target_sources(pinion PRIVATE
    agones.c command.c config.c entries.c fingerprints.c game.c loop.c online.c pace.c picture_check.c
    playback.c recorder.c recording_read.c recording_write.c replay.c replay_controls.c run_options.c screen.c
    seal.c stats.c test_case.c test_peers.c verifier.c)
pinion_depend(zlib)

pinion_depend_on_headers(libcurl)

# A recording's hashes hold only for the build that made it, so this names all that a build's results depend on.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/* ${PROJECT_SOURCE_DIR}/include/*)
list(FILTER sources INCLUDE REGEX "\\.(c|h|cpp|lua)$")
set(facts "${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} ${CMAKE_BUILD_TYPE}")
string(APPEND facts " ${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS} ${lua5.4_VERSION}")
set(script ${PROJECT_SOURCE_DIR}/cmake/BuildName.cmake)
add_custom_command(
    OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/build_name
    COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} "-DFACTS=${facts}" "-DFILES=${sources}"
        -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build_name -P ${script}
    DEPENDS ${sources} ${script}
    VERBATIM)
pinion_embed(pinion pni_build_name ${CMAKE_CURRENT_BINARY_DIR} build_name)
