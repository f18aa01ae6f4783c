// Mesa's driver keeps memory in its own statics, from as late as its first draw. Once it is unloaded, that
// memory looks leaked. So a program whose leaks are checked unloads nothing.
#include <dlfcn.h>

int dlclose(void* library)
{
    (void)library;
    return 0;
}
