# The C library counts the freed blocks that it caches for a thread as still in use.
set_tests_properties(app_game PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
