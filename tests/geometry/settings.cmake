target_link_libraries(geometry_terrain PRIVATE PkgConfig::zlib)
