// Replacing a file so that it is at all times either the old one or the new one.
#include "base/file.h"
#include "base/log.h"
#include "base/posix/posix.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
};

typedef struct replacement {
    const char* data;
    size_t size;
    const struct stat* old; // NULL for a new file
    int folder;
    char draft[48]; // its name in the folder
} replacement;

// The functions here that return an int return 0, or else an errno.

static char* folder_of(const char* path)
{
    const char* slash = strrchr(path, '/');
    return slash ? pni_copy_span(path, (size_t)(slash - path) + 1) : pni_copy_text("./");
}

// Unlike realpath, this follows a link whose target does not exist yet.
static char* follow_links(const char* path)
{
    char* current = pni_copy_text(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[PATH_MAX] = {0};
        if (readlink(current, target, sizeof target - 1) < 0) {
            break;
        }
        char* folder = folder_of(current);
        free(current);
        current = pni_format("%s%s", pni_path_is_absolute(target) ? "" : folder, target);
        free(folder);
    }
    return current;
}

static int write_all(int file, const char* data, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        data += PNI_MAX(written, 0);
        size -= (size_t)PNI_MAX(written, 0);
    }
    return 0;
}

// Passing the limit on file sizes raises a signal, which would end the process before it could say why.
static int write_without_signal(int file, const char* data, size_t size)
{
    sigset_t too_large;
    sigset_t before;
    sigemptyset(&too_large);
    sigaddset(&too_large, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &too_large, &before);
    int cause = write_all(file, data, size);
    sigset_t pending;
    if (cause == EFBIG && sigpending(&pending) == 0 && sigismember(&pending, SIGXFSZ)) {
        sigwait(&too_large, &(int){0});
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

static int fill(int file, const replacement* self)
{
    if (self->old) {
        // Only root may give a file away, and some disks have no permissions. Neither should stop a save.
        (void)(fchown(file, self->old->st_uid, self->old->st_gid) == 0 ||
               fchown(file, (uid_t)-1, self->old->st_gid) == 0);
        fchmod(file, self->old->st_mode & ALLPERMS);
    }
    int cause = write_without_signal(file, self->data, self->size);
    return cause || pni_sync(file) == 0 ? cause : errno;
}

// The file gets a name only once it is whole, so a kill leaves nothing behind.
static int draft_unnamed(const replacement* self)
{
    int file = pni_unnamed_open(self->folder);
    if (file < 0) {
        return EOPNOTSUPP;
    }
    int cause = fill(file, self);
    if (!cause && !pni_unnamed_link(file, self->folder, self->draft)) {
        cause = EOPNOTSUPP;
    }
    close(file);
    return cause;
}

// For FAT, network disks and the others that have no unnamed files.
static int draft_named(const replacement* self)
{
    int file = openat(self->folder, self->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (file < 0) {
        return errno;
    }
    int cause = fill(file, self);
    return close(file) == 0 || cause ? cause : errno;
}

static int swap_in(replacement* self, const char* path)
{
    snprintf(self->draft, sizeof self->draft, ".pinion-%d-%llx", getpid(),
             (unsigned long long)pni_fresh_seed());
    int cause = draft_unnamed(self);
    if (cause == EOPNOTSUPP) {
        cause = draft_named(self);
    }
    if (!cause && renameat(self->folder, self->draft, AT_FDCWD, path) != 0) {
        cause = errno;
    }
    if (cause) {
        unlinkat(self->folder, self->draft, 0);
        return cause;
    }
    // A disk that cannot sync folders says EINVAL.
    return fsync(self->folder) == 0 || errno == EINVAL ? 0 : errno;
}

static int replace(replacement* self, const char* path)
{
    char* target = follow_links(path);
    char* folder = folder_of(target);
    pni_make_parents(target);
    self->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int cause = self->folder < 0 ? errno : swap_in(self, target);
    if (self->folder >= 0) {
        close(self->folder);
    }
    free(folder);
    free(target);
    return cause;
}

bool pni_file_replace(const char* path, const void* data, size_t size, pn_error* error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return pni_fail_at(error, path, 0, "cannot be written: it is %s",
                           S_ISDIR(old.st_mode) ? "a folder" : "not a regular file");
    }
    // Renaming asks only the folder's permission, and would replace a file that is marked read-only.
    bool allowed = exists ? access(path, W_OK) == 0 : errno == ENOENT;
    int cause = allowed
                    ? replace(&(replacement){.data = data, .size = size, .old = exists ? &old : NULL}, path)
                    : errno;
    return !cause || pni_fail_at(error, path, 0, "cannot be written: %s", strerror(cause));
}
