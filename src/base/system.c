#include "base/system.h"

#include "base/process.h"

#include <string.h>
#include <time.h>

uint64_t pni_fresh_seed(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

bool pni_cpu_has_avx2(void)
{
#if defined(__x86_64__) && defined(__GNUC__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

char* pni_process_home(pn_error* error)
{
    char* path = pni_program_path(error);
    if (path) {
        *strrchr(path, '/') = '\0';
    }
    return path;
}
