#include "base/file.h"

#include "base/disk.h"
#include "base/log.h"
#include "base/underlay.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

void pni_buffer_add(pni_buffer* buffer, const char* data, size_t size)
{
    pni_reserve(*buffer, buffer->count + size + 1);
    memcpy(buffer->items + buffer->count, data, size);
    buffer->count += size;
}

void pni_buffer_print(pni_buffer* buffer, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* text = pni_format_list(format, arguments);
    va_end(arguments);
    pni_buffer_add(buffer, text, strlen(text));
    free(text);
}

pni_bytes pni_buffer_finish(pni_buffer* buffer)
{
    pni_push(*buffer, '\0');
    return (pni_bytes){buffer->items, buffer->count - 1};
}

void pni_buffer_add_number(pni_buffer* buffer, uint32_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        pni_push(*buffer, (char)(number >> 8 * i));
    }
}

uint32_t pni_read_number(const char* bytes, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number |= (uint32_t)(uint8_t)bytes[i] << 8 * i;
    }
    return number;
}

int64_t pni_nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec);
}

pni_stamp pni_file_stamp(const char* path)
{
    pni_stamp stamp = pni_disk_stamp(path);
    return stamp.kind == PNI_FILE_ABSENT ? pni_underlay_stamp(path) : stamp;
}

bool pni_stamp_equal(pni_stamp a, pni_stamp b)
{
    return a.kind == b.kind && a.modified == b.modified && a.size == b.size;
}

bool pni_stamp_is_recent(pni_stamp stamp)
{
    const int64_t longest_step = 20000000; // two ticks of the slowest kernel clock
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return stamp.modified > pni_nanoseconds(now) - longest_step && stamp.modified <= pni_nanoseconds(now);
}

FILE* pni_file_open(const char* path)
{
    return pni_underlay_serves(path) ? pni_underlay_open(path) : fopen(path, "rb");
}

bool pni_file_read(const char* path, size_t limit, pni_bytes* bytes, pn_error* error)
{
    FILE* file = pni_file_open(path);
    if (!file) {
        return pni_fail_at(error, path, 0, "cannot be read: %s", strerror(errno));
    }

    // A pipe has no size, so the stamp's is only where the buffer starts.
    size_t expected = (size_t)pni_file_stamp(path).size;
    pni_buffer buffer = {0};
    while (expected <= limit && buffer.count <= limit && !feof(file) && !ferror(file)) {
        pni_reserve(buffer, PNI_MAX(buffer.count, expected) + 2);
        buffer.count += fread(buffer.items + buffer.count, 1, buffer.capacity - buffer.count - 1, file);
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause || expected > limit || buffer.count > limit) {
        free(buffer.items);
        return cause ? pni_fail_at(error, path, 0, "cannot be read: %s", strerror(cause))
                     : pni_fail_at(error, path, 0, "the file is over the limit of %zu MiB",
                                   limit / PNI_MEBIBYTE);
    }
    buffer.items[buffer.count] = '\0';
    *bytes = (pni_bytes){buffer.items, buffer.count};
    return true;
}

void pni_make_parents(const char* path)
{
    char* parent = pni_copy_text(path);
    for (char* slash = strpbrk(parent, PNI_SLASHES); slash; slash = strpbrk(slash + 1, PNI_SLASHES)) {
        *slash = '\0';
        pni_disk_make_folder(parent);
        *slash = '/';
    }
    free(parent);
}

bool pni_file_write(const char* path, const void* data, size_t size, pn_error* error)
{
    pni_make_parents(path);
    FILE* file = fopen(path, "wb");
    bool written = file && (size == 0 || fwrite(data, 1, size, file) == size);
    bool closed = file && fclose(file) == 0;
    return (written && closed) || pni_fail_at(error, path, 0, "cannot be written: %s", strerror(errno));
}

bool pni_file_move(const char* from, const char* to, pn_error* error)
{
    pni_make_parents(to);
    return pni_disk_rename(from, to) ||
           pni_fail_at(error, from, 0, "cannot be moved to %.400s: %s", to, strerror(errno));
}

pni_names pni_folder_list(const char* path)
{
    pni_names names = {0};
    DIR* folder = opendir(path);
    for (struct dirent* entry; folder && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            pni_push(names, pni_copy_text(entry->d_name));
        }
    }
    if (folder) {
        closedir(folder);
    }
    pni_underlay_list(path, &names);
    return names;
}

bool pni_folder_enter(const char* path, pn_error* error)
{
    return chdir(path) == 0 ||
           pni_fail_at(error, path, 0, "cannot be opened as a folder: %s", strerror(errno));
}

bool pni_path_is_absolute(const char* path)
{
    return pni_path_root_length(path) > 0;
}

char* pni_path_known_part(const char* path, size_t* length)
{
    size_t root = pni_path_root_length(path);
    *length = strlen(path);
    char* known = pni_real_path(path);
    while (!known && *length > 0) {
        do {
            --*length;
        } while (*length > 0 && !strchr(PNI_SLASHES, path[*length]));
        char* start = pni_copy_span(path, PNI_MAX(*length, root));
        known = pni_real_path(start[0] ? start : ".");
        free(start);
    }
    return known ? known : pni_copy_text("");
}

const char* pni_path_name(const char* path)
{
    const char* slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

pni_names pni_read_lines(const char* path)
{
    pni_names lines = {0};
    pni_bytes text = {0};
    if (pni_file_stamp(path).kind == PNI_FILE_REGULAR &&
        pni_file_read(path, PNI_MEBIBYTE, &text, &(pn_error){0})) {
        for (const char* line = text.data; *(line += strspn(line, "\r\n"));) {
            size_t length = strcspn(line, "\r\n");
            pni_push(lines, pni_copy_span(line, length));
            line += length;
        }
    }
    free(text.data);
    return lines;
}
