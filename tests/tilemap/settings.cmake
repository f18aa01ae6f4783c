foreach(test IN ITEMS tilemap_actors tilemap_faults tilemap_import tilemap_shapes render_tiles render_tiles_as_tiled)
    target_link_libraries(${test} PRIVATE PkgConfig::zlib PkgConfig::libzstd)
endforeach()
add_dependencies(tilemap_actors pinion_cli)
