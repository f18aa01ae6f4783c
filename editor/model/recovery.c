// A file is named PROJECT-RUN.unsaved. It starts with its version in four bytes, and has three parts for each
// document: its path, the hash of the file that it was read from, and its text. Each part is its size in four
// bytes, its bytes, and a zero.
#include "model/recovery.h"

#include "base/log.h"
#include "base/numbers.h"
#include "base/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define EXTENSION ".unsaved"

enum {
    VERSION = 1,
    SIZE_BYTES = 4,
};

typedef struct draft {
    pni_bytes path, disk_hash, text; // borrowed
} draft;

static int compare_ages(const void* a, const void* b)
{
    int64_t first = pni_file_stamp(*(char* const*)a).modified;
    int64_t second = pni_file_stamp(*(char* const*)b).modified;
    return (first > second) - (first < second);
}

ed_recovery ed_recovery_open(ed_project* project, const char* folder)
{
    size_t length;
    char* real_folder = pni_path_known_part(project->folder, &length);
    char* prefix = pni_format("%016" PRIx64 "-", pni_hash(0, real_folder, strlen(real_folder)));
    ed_recovery self = {project, pni_format("%s/%s%016" PRIx64 EXTENSION, folder, prefix, pni_fresh_seed())};
    pni_names names = pni_folder_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        if (strncmp(names.items[i], prefix, strlen(prefix)) == 0 &&
            pni_has_suffix(names.items[i], EXTENSION)) {
            pni_push(self.found, pni_format("%s/%s", folder, names.items[i]));
        }
    }
    pni_sort(self.found.items, self.found.count, sizeof(char*), compare_ages);
    pni_names_free(&names);
    free(prefix);
    free(real_folder);
    return self;
}

void ed_recovery_free(ed_recovery* recovery)
{
    free(recovery->path);
    pni_names_free(&recovery->found);
}

static bool needs_keeping(const ed_document* document)
{
    return document->root && ed_document_is_dirty(document);
}

static uint64_t state_of(const ed_project* project)
{
    uint64_t state = 0;
    for (size_t i = 0; i < project->documents.count; i++) {
        const ed_document* document = project->documents.items[i];
        if (needs_keeping(document)) {
            uint64_t facts[] = {i, document->version, document->disk_hash};
            state =
                pni_hash(pni_hash(state, facts, sizeof facts), document->path, strlen(document->path)) | 1;
        }
    }
    return state;
}

static void add_part(pni_buffer* file, const void* data, size_t size)
{
    pni_buffer_add_number(file, (uint32_t)size, SIZE_BYTES);
    pni_buffer_add(file, data, size);
    pni_push(*file, '\0');
}

bool ed_recovery_keep(ed_recovery* recovery, pn_error* error)
{
    const ed_project* project = recovery->project;
    uint64_t state = state_of(project);
    if (state == 0) {
        ed_recovery_drop(recovery);
        return true;
    }
    // Another editor may have been told to discard it.
    if (state == recovery->kept && pni_file_stamp(recovery->path).kind == PNI_FILE_REGULAR) {
        return true;
    }
    pni_buffer file = {0};
    pni_buffer_add_number(&file, VERSION, SIZE_BYTES);
    for (size_t i = 0; i < project->documents.count; i++) {
        const ed_document* document = project->documents.items[i];
        if (needs_keeping(document)) {
            pni_bytes text = ed_document_text(document);
            add_part(&file, document->path, strlen(document->path));
            add_part(&file, &document->disk_hash, sizeof document->disk_hash);
            add_part(&file, text.data, text.size);
            free(text.data);
        }
    }
    bool written = pni_file_replace(recovery->path, file.items, file.count, error);
    recovery->kept = written ? state : recovery->kept;
    free(file.items);
    return written;
}

void ed_recovery_drop(ed_recovery* recovery)
{
    if (recovery->kept) {
        remove(recovery->path);
    }
    recovery->kept = 0;
}

static bool take_part(pni_bytes* rest, pni_bytes* part)
{
    if (rest->size <= SIZE_BYTES) {
        return false;
    }
    *part = (pni_bytes){rest->data + SIZE_BYTES, pni_read_number(rest->data, SIZE_BYTES)};
    if (part->size >= rest->size - SIZE_BYTES || part->data[part->size] != '\0') {
        return false;
    }
    *rest = (pni_bytes){part->data + part->size + 1, rest->size - SIZE_BYTES - part->size - 1};
    return true;
}

// It leaves `rest` as it is unless it succeeds.
static bool take_draft(pni_bytes* rest, draft* next)
{
    pni_bytes after = *rest;
    bool is_whole = take_part(&after, &next->path) && take_part(&after, &next->disk_hash) &&
                    next->disk_hash.size == sizeof(uint64_t) && take_part(&after, &next->text);
    *rest = is_whole ? after : *rest;
    return is_whole;
}

// The drafts are in `rest`, which borrows from `file`. The caller frees that, unless this fails.
static bool read_file(const char* path, pni_bytes* file, pni_bytes* rest, pn_error* error)
{
    if (!pni_file_read(path, UINT32_MAX, file, error)) {
        return false;
    }
    unsigned long version = file->size < SIZE_BYTES ? 0 : pni_read_number(file->data, SIZE_BYTES);
    if (version == VERSION) {
        *rest = (pni_bytes){file->data + SIZE_BYTES, file->size - SIZE_BYTES};
        return true;
    }
    free(file->data);
    if (version == 0) {
        pni_fail_at(error, path, 0, "it is damaged, so nothing was recovered");
    } else {
        pni_fail_at(error, path, 0, "it has version %lu, and this Pinion reads version %d", version, VERSION);
    }
    return false;
}

static const char* latest(const ed_recovery* recovery)
{
    return recovery->found.items[recovery->found.count - 1];
}

pni_names ed_recovery_list(const ed_recovery* recovery)
{
    pni_names paths = {0};
    pni_bytes file, rest;
    pn_error ignored;
    if (read_file(latest(recovery), &file, &rest, &ignored)) {
        for (draft next; take_draft(&rest, &next);) {
            pni_push(paths, pni_copy_text(next.path.data));
        }
        free(file.data);
    }
    return paths;
}

static bool restore_draft(ed_project* project, const draft* saved, pn_error* error)
{
    ed_document* document = ed_document_open(project, saved->path.data);
    if (!ed_document_replace(document, saved->text.data, saved->text.size, "Recover", error)) {
        return false;
    }
    // As if it had been open all along, so that a save checks for a change too.
    uint64_t disk_hash = document->disk_hash;
    memcpy(&document->disk_hash, saved->disk_hash.data, sizeof disk_hash);
    document->is_in_conflict = document->disk_hash != disk_hash;
    return true;
}

static bool restore_file(ed_project* project, const char* path, pn_error* error)
{
    pni_bytes file, rest;
    if (!read_file(path, &file, &rest, error)) {
        return false;
    }
    bool restored = true;
    ed_begin(project, "Recover");
    for (draft next; take_draft(&rest, &next);) {
        restored = restore_draft(project, &next, error) && restored;
    }
    ed_end(project);
    free(file.data);
    return rest.size == 0 ? restored : pni_fail_at(error, path, 0, "it is damaged, so not all was recovered");
}

bool ed_recovery_restore(ed_recovery* recovery, pn_error* error)
{
    // The work is in one file or the other at all times.
    bool restored =
        restore_file(recovery->project, latest(recovery), error) && ed_recovery_keep(recovery, error);
    (restored ? ed_recovery_discard : ed_recovery_postpone)(recovery);
    return restored;
}

void ed_recovery_discard(ed_recovery* recovery)
{
    remove(latest(recovery));
    ed_recovery_postpone(recovery);
}

void ed_recovery_postpone(ed_recovery* recovery)
{
    free(recovery->found.items[--recovery->found.count]);
}
