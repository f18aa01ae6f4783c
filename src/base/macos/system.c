#include "base/system.h"

#include "base/file.h"
#include "base/log.h"
#include "base/posix/posix.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <mach-o/dyld.h>
#include <sys/resource.h>
#include <unistd.h>

size_t pni_peak_memory(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss; // in bytes here
}

char* pni_user_folder(pni_user_folder_kind kind, pn_error* error)
{
    const char* home = pni_home();
    if (!home || !pni_path_is_absolute(home)) {
        pni_fail(error, "HOME is not an absolute path");
        return NULL;
    }
    return pni_format("%s%s", home, kind == PNI_USER_HOME ? "" : "/Library/Application Support");
}

char* pni_program_path(pn_error* error)
{
    uint32_t size = 0;
    _NSGetExecutablePath(NULL, &size);
    char* started_as = pni_alloc(size);
    _NSGetExecutablePath(started_as, &size);
    char* path = realpath(started_as, NULL);
    if (!path) {
        pni_fail(error, "cannot tell where this program is: %.400s: %s", started_as, strerror(errno));
    }
    free(started_as);
    return path;
}

struct timespec pni_modified(const struct stat* status)
{
    return status->st_mtimespec;
}

// Here fsync stops at the drive's cache. Not every disk can do better.
int pni_sync(int file)
{
    return fcntl(file, F_FULLFSYNC) == 0 ? 0 : fsync(file);
}

// macOS has no such files.
int pni_unnamed_open(int folder)
{
    (void)folder;
    return -1;
}

bool pni_unnamed_link(int file, int folder, const char* name)
{
    (void)file, (void)folder, (void)name;
    return false;
}
