#include "base/folder_rights.h"

#include "base/file.h"
#include "base/log.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool pni_folder_check_readable(const char* path, pn_error* error)
{
    return access(path, R_OK | X_OK) == 0 ||
           pni_fail_at(error, path, 0, "cannot be read: %s", strerror(errno));
}

bool pni_folder_make_writable(const char* path, pn_error* error)
{
    pni_make_parents(path);
    bool is_there = mkdir(path, 0777) == 0 || errno == EEXIST;
    return (is_there && access(path, W_OK | X_OK) == 0) ||
           pni_fail_at(error, path, 0, "cannot be written: %s", strerror(errno));
}
