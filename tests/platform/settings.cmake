pkg_check_modules(x11 REQUIRED QUIET IMPORTED_TARGET x11)
target_link_libraries(platform_pads PRIVATE PkgConfig::sdl2)
target_link_libraries(platform_unseen PRIVATE PkgConfig::sdl2)
target_link_libraries(platform_window PRIVATE PkgConfig::sdl2 PkgConfig::x11)
