#define _GNU_SOURCE // for fopencookie
#include "base/archive.h"
#include "base/log.h"
#include "base/map.h"
#include "base/underlay.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <minizip/unzip.h>
#include <unistd.h>

typedef struct member {
    pni_file_kind kind;
    int64_t start, size; // in the archive
    uLong checksum;
    pni_names children;
} member;

static struct {
    int descriptor;
    char* folder;    // that it lies under, with a slash at its end
    pni_map members; // by path; the top is ""
} archive;

// The path without empty steps, "." and "name/..". NULL if it leads out of the folder.
static char* key_of(const char* path)
{
    if (pni_path_is_absolute(path)) {
        if (strncmp(path, archive.folder, strlen(archive.folder)) != 0) {
            return NULL;
        }
        path += strlen(archive.folder);
    }
    pni_buffer key = {0};
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            if (key.count == 0) {
                free(key.items);
                return NULL;
            }
            while (key.count > 0 && key.items[--key.count] != '/') {
            }
        } else if (length > (path[0] == '.')) {
            pni_buffer_add(&key, "/", key.count > 0);
            pni_buffer_add(&key, path, length);
        }
    }
    return pni_buffer_finish(&key).data;
}

static const member* find(const char* path)
{
    char* key = path[0] ? key_of(path) : NULL;
    const member* found = key ? pni_map_get(&archive.members, key) : NULL;
    free(key);
    return found;
}

static pni_stamp stamp_member(const char* path)
{
    const member* found = find(path);
    return found ? (pni_stamp){.kind = found->kind, .size = found->size} : (pni_stamp){0};
}

static void list_member(const char* path, pni_names* names)
{
    const member* found = find(path);
    for (size_t i = 0; found && i < found->children.count; i++) {
        pni_push(*names, pni_copy_text(found->children.items[i]));
    }
}

typedef struct stream {
    const member* file;
    int64_t at;
    int64_t checked; // how much of its start the checksum covers
    uLong checksum;
} stream;

// A member that is read from start to end is checked as well.
static ssize_t read_stream(void* cookie, char* bytes, size_t room)
{
    stream* self = cookie;
    size_t wanted = PNI_MIN(room, (size_t)PNI_MAX(self->file->size - self->at, 0));
    ssize_t count = pread(archive.descriptor, bytes, wanted, self->file->start + self->at);
    if (count <= 0) {
        return count;
    }
    if (self->at == self->checked) {
        self->checksum = crc32_z(self->checksum, (const Bytef*)bytes, (size_t)count);
        self->checked += count;
        if (self->checked == self->file->size && self->checksum != self->file->checksum) {
            errno = EIO;
            return -1;
        }
    }
    self->at += count;
    return count;
}

static int seek_stream(void* cookie, off64_t* offset, int origin)
{
    stream* self = cookie;
    int64_t base = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? self->at : self->file->size;
    if (*offset < -base || *offset > INT64_MAX - self->file->start - base) {
        errno = EINVAL;
        return -1;
    }
    self->at = *offset += base;
    return 0;
}

static int close_stream(void* cookie)
{
    free(cookie);
    return 0;
}

static FILE* open_member(const char* path)
{
    const member* found = find(path);
    if (!found || found->kind != PNI_FILE_REGULAR) {
        errno = found ? EISDIR : ENOENT;
        return NULL;
    }
    stream* self = pni_alloc(sizeof *self);
    self->file = found;
    return fopencookie(self, "r", (cookie_io_functions_t){read_stream, NULL, seek_stream, close_stream});
}

// Adds the folders that lead to it too.
static member* add_member(const char* key)
{
    member* folder = pni_map_get(&archive.members, "");
    for (const char* name = key; *name;) {
        size_t length = strcspn(name, "/");
        char* path = pni_copy_span(key, (size_t)(name - key) + length);
        member* next = pni_map_get(&archive.members, path);
        if (!next) {
            next = pni_alloc(sizeof *next);
            next->kind = PNI_FILE_FOLDER;
            pni_map_set(&archive.members, path, next);
            pni_push(folder->children, pni_copy_span(name, length));
        }
        free(path);
        folder = next;
        name += length + (name[length] != '\0');
    }
    return folder;
}

static bool fail_as_damaged(const char* path, pn_error* error)
{
    return pni_fail_at(error, path, 0, "the game's archive is cut off or damaged; get a new copy of it");
}

static bool index_member(unzFile zip, const char* path, int64_t archive_size, pn_error* error)
{
    char name[PATH_MAX] = {0};
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(zip, &info, name, sizeof name - 1, NULL, 0, NULL, 0) != UNZ_OK) {
        return fail_as_damaged(path, error);
    }
    if (info.compression_method != 0) {
        return pni_fail_at(error, path, 0, "%.200s is compressed in it; pack it with `zip -0`", name);
    }
    bool opened = unzOpenCurrentFile(zip) == UNZ_OK;
    ZPOS64_T start = unzGetCurrentFileZStreamPos64(zip);
    unzCloseCurrentFile(zip);
    if (!opened || start > (ZPOS64_T)archive_size ||
        info.uncompressed_size > (ZPOS64_T)archive_size - start) {
        return fail_as_damaged(path, error);
    }
    char* key = key_of(name);
    member* added = key && key[0] ? add_member(key) : NULL;
    if (added && !pni_has_suffix(name, "/")) {
        *added = (member){PNI_FILE_REGULAR, (int64_t)start, (int64_t)info.uncompressed_size, info.crc,
                          added->children};
    }
    free(key);
    return true;
}

static bool index_members(const char* path, pn_error* error)
{
    unzFile zip = unzOpen64(path);
    if (!zip) {
        return fail_as_damaged(path, error);
    }
    int64_t size = pni_file_stamp(path).size;
    int status = unzGoToFirstFile(zip);
    while (status == UNZ_OK && index_member(zip, path, size, error)) {
        status = unzGoToNextFile(zip);
    }
    unzClose(zip);
    return status == UNZ_END_OF_LIST_OF_FILE || (status != UNZ_OK && fail_as_damaged(path, error));
}

bool pni_archive_mount(const char* path, pn_error* error)
{
    static const pni_underlay underlay = {stamp_member, list_member, open_member};
    archive.descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (archive.descriptor < 0) {
        return pni_fail_at(error, path, 0, "cannot be read: %s", strerror(errno));
    }
    archive.folder = pni_path_absolute(path);
    strrchr(archive.folder, '/')[1] = '\0';
    member* top = pni_alloc(sizeof *top);
    top->kind = PNI_FILE_FOLDER;
    pni_map_set(&archive.members, "", top);
    if (!index_members(path, error)) {
        pni_archive_unmount();
        return false;
    }
    pni_underlay_set(&underlay);
    return true;
}

static void free_member(void* value)
{
    pni_names_free(&((member*)value)->children);
    free(value);
}

void pni_archive_unmount(void)
{
    pni_underlay_set(NULL);
    close(archive.descriptor);
    free(archive.folder);
    pni_map_free(&archive.members, free_member);
}
