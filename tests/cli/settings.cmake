foreach(name IN ITEMS check new run window)
    add_dependencies(cli_${name} pinion_cli)
endforeach()

pkg_check_modules(x11 REQUIRED QUIET IMPORTED_TARGET x11)
target_link_libraries(cli_window PRIVATE PkgConfig::x11)
