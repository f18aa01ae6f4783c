// What a program needs so that its leaks can be checked.
#include <dlfcn.h>

// Mesa's driver keeps memory in its own statics, from as late as its first draw. Once it is unloaded, that
// memory looks leaked. So nothing is unloaded.
int dlclose(void* library)
{
    (void)library;
    return 0;
}

// GCC 12's runtime misreads a library's thread-local block that happens to start 16 bytes into a page, and
// then crashes as it looks for leaks.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
const char* __asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}
