target_link_libraries(render3d_view PRIVATE PkgConfig::epoxy)
