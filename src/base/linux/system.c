#define _GNU_SOURCE // for O_TMPFILE
#include "base/system.h"

#include "base/file.h"
#include "base/log.h"
#include "base/posix/posix.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

size_t pni_peak_memory(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss * 1024;
}

// The XDG specification has a relative path ignored.
char* pni_user_folder(pni_user_folder_kind kind, pn_error* error)
{
    static const struct {
        const char* variable;
        const char* usual;
    } folders[] = {
        [PNI_USER_HOME] = {"HOME", ""},
        [PNI_USER_DATA] = {"XDG_DATA_HOME", "/.local/share"},
        [PNI_USER_SETTINGS] = {"XDG_CONFIG_HOME", "/.config"},
        [PNI_USER_STATE] = {"XDG_STATE_HOME", "/.local/state"},
    };
    const char* chosen = getenv(folders[kind].variable);
    if (chosen && pni_path_is_absolute(chosen)) {
        return pni_copy_text(chosen);
    }
    const char* home = pni_home();
    if (home && pni_path_is_absolute(home)) {
        return pni_format("%s%s", home, folders[kind].usual);
    }
    pni_fail(error, "neither %s nor HOME is an absolute path", folders[kind].variable);
    return NULL;
}

char* pni_program_path(pn_error* error)
{
    char* path = realpath("/proc/self/exe", NULL);
    if (!path) {
        pni_fail(error, "cannot tell where this program is: /proc/self/exe: %s", strerror(errno));
    }
    return path;
}

struct timespec pni_modified(const struct stat* status)
{
    return status->st_mtim;
}

int pni_sync(int file)
{
    return fsync(file);
}

int pni_unnamed_open(int folder)
{
    return openat(folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
}

bool pni_unnamed_link(int file, int folder, const char* name)
{
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, handle, folder, name, AT_SYMLINK_FOLLOW) == 0;
}
