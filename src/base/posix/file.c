#include "base/disk.h"
#include "base/log.h"
#include "base/posix/posix.h"
#include "base/underlay.h"

#include <errno.h>
#include <unistd.h>

pni_stamp pni_disk_stamp(const char* path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (pni_stamp){.kind = PNI_FILE_ABSENT};
    }
    pni_file_kind kind = S_ISDIR(status.st_mode) ? PNI_FILE_FOLDER : PNI_FILE_SPECIAL;
    return (pni_stamp){
        .kind = S_ISREG(status.st_mode) ? PNI_FILE_REGULAR : kind,
        .modified = pni_nanoseconds(pni_modified(&status)),
        .size = status.st_size,
    };
}

void pni_disk_make_folder(const char* path)
{
    mkdir(path, 0777);
}

bool pni_disk_rename(const char* from, const char* to)
{
    return rename(from, to) == 0;
}

bool pni_file_make_runnable(const char* path, pn_error* error)
{
    struct stat status;
    return (stat(path, &status) == 0 && chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0) ||
           pni_fail_at(error, path, 0, "cannot be made a program: %s", strerror(errno));
}

bool pni_same_file(const char* a, const char* b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char* pni_folder_make_temporary(pn_error* error)
{
    const char* parent = getenv("TMPDIR");
    parent = parent && pni_path_is_absolute(parent) ? parent : "/tmp";
    char* path = pni_format("%s/pinion-XXXXXX", parent);
    if (!mkdtemp(path)) {
        pni_fail_at(error, parent, 0, "cannot take a temporary folder: %s; set TMPDIR", strerror(errno));
        free(path);
        return NULL;
    }
    return path;
}

void pni_folder_remove(const char* path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        unlink(path);
        return;
    }
    pni_names names = pni_folder_list(path);
    for (size_t i = 0; i < names.count; i++) {
        char* entry = pni_format("%s/%s", path, names.items[i]);
        pni_folder_remove(entry);
        free(entry);
    }
    pni_names_free(&names);
    rmdir(path);
}

size_t pni_path_root_length(const char* path)
{
    return path[0] == '/';
}

char* pni_real_path(const char* path)
{
    return realpath(path, NULL);
}

char* pni_path_absolute(const char* path)
{
    char* current = pni_path_is_absolute(path) ? NULL : getcwd(NULL, 0);
    char* absolute = current ? pni_format("%s/%s", current, path) : pni_copy_text(path);
    free(current);
    return absolute;
}
