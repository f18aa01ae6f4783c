# The C library counts the freed blocks that it caches for a thread as still in use.
set_tests_properties(app_game PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)

pkg_check_modules(x11 REQUIRED QUIET IMPORTED_TARGET x11)
target_link_libraries(app_screen PRIVATE PkgConfig::sdl2 PkgConfig::x11)
