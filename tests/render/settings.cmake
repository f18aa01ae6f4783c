target_link_libraries(render_hooks PRIVATE PkgConfig::epoxy)
