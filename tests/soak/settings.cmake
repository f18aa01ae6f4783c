add_subdirectory(soak/hours EXCLUDE_FROM_ALL)

add_executable(soak_limits EXCLUDE_FROM_ALL soak/limits/dear.c)
target_link_libraries(soak_limits PRIVATE editing_support PkgConfig::zlib)
