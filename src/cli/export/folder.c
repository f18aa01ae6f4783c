#include "cli/export/folder.h"

#include "base/folder_rights.h"
#include "base/log.h"
#include "base/process.h"

#include <string.h>

#define LIST ".pinion-export"
#define WORK ".pinion-export-work"
#define HEADING "Pinion export 1. The next export replaces these files, and no others."

// Whatever a list says, only such a name is ever removed.
static bool is_own_name(const char* name)
{
    const char* last = pni_path_name(name);
    size_t length = (size_t)(last - name);
    bool is_in_own_folder =
        length == 0 || strncmp(name, "lib/", length) == 0 || strncmp(name, "licenses/", length) == 0;
    return is_in_own_folder && last[0] && last[0] != '.';
}

// Returns whether the folder has a list.
static bool read_list(const char* folder, pni_names* names)
{
    char* path = pni_format("%s/" LIST, folder);
    pni_names lines = pni_read_lines(path);
    bool is_list = lines.count > 0 && strcmp(lines.items[0], HEADING) == 0;
    for (size_t i = 1; is_list && names && i < lines.count; i++) {
        if (is_own_name(lines.items[i]) && !pni_names_has(names, lines.items[i])) {
            pni_push(*names, pni_copy_text(lines.items[i]));
        }
    }
    pni_names_free(&lines);
    free(path);
    return is_list;
}

bool pni_is_export(const char* folder)
{
    char* work = pni_format("%s/" WORK, folder); // of one that was killed
    bool is_export = read_list(folder, NULL) || pni_file_stamp(work).kind == PNI_FILE_FOLDER;
    free(work);
    return is_export;
}

bool pni_export_may_take(const char* folder, pn_error* error)
{
    pni_file_kind kind = pni_file_stamp(folder).kind;
    if (kind != PNI_FILE_ABSENT && kind != PNI_FILE_FOLDER) {
        return pni_fail_at(error, folder, 0, "this is a file, and an export is a folder");
    }
    pni_names names = pni_folder_list(folder);
    bool is_empty = names.count == 0;
    pni_names_free(&names);
    return is_empty || pni_is_export(folder) ||
           pni_fail_at(error, folder, 0, "this folder is neither empty nor an export; choose another");
}

static bool write_list(const char* folder, const pni_names* names, pn_error* error)
{
    pni_buffer text = {0};
    pni_buffer_print(&text, HEADING "\n");
    for (size_t i = 0; i < names->count; i++) {
        pni_buffer_print(&text, "%s\n", names->items[i]);
    }
    char* path = pni_format("%s/" LIST, folder);
    bool written = pni_file_replace(path, text.items, text.count, error);
    free(path);
    free(text.items);
    return written;
}

static void remove_work(const pni_export_folder* out)
{
    char* work = pni_format("%s/" WORK, out->path);
    pni_folder_remove(work);
    free(work);
}

bool pni_export_open(pni_export_folder* out, const char* folder, pn_error* error)
{
    *out = (pni_export_folder){.path = pni_path_absolute(folder)};
    out->is_new = pni_file_stamp(folder).kind == PNI_FILE_ABSENT;
    if (!pni_folder_make_writable(out->path, error) || !pni_process_lock(out->path, error) ||
        !pni_export_may_take(out->path, error)) {
        return false;
    }
    remove_work(out);
    read_list(out->path, &out->earlier);
    out->stage = pni_format("%s/" WORK "/new", out->path);
    return true;
}

char* pni_export_add(pni_export_folder* out, const char* name)
{
    pni_push(out->files, pni_copy_text(name));
    char* path = pni_format("%s/%s", out->stage, name);
    pni_make_parents(path);
    return path;
}

bool pni_export_has(const pni_export_folder* out, const char* name)
{
    return pni_names_has(&out->files, name);
}

static bool is_unobstructed(const pni_export_folder* out, pn_error* error)
{
    bool is_clear = true;
    for (size_t i = 0; i < out->files.count && is_clear; i++) {
        char* path = pni_format("%s/%s", out->path, out->files.items[i]);
        pni_file_kind kind = pni_file_stamp(path).kind;
        if (kind != PNI_FILE_ABSENT &&
            (kind != PNI_FILE_REGULAR || !pni_names_has(&out->earlier, out->files.items[i]))) {
            is_clear = pni_fail_at(error, path, 0, "no export wrote this, and it is in the way; move it");
        }
        free(path);
    }
    return is_clear;
}

// Moves the first `count` names, where they are files, and returns how many it has got through.
static size_t move_files(const pni_names* names, size_t count, const char* from, const char* to,
                         pn_error* error)
{
    size_t done = 0;
    for (bool moved = true; done < count && moved; done += moved) {
        char* source = pni_format("%s/%s", from, names->items[done]);
        char* target = pni_format("%s/%s", to, names->items[done]);
        moved = pni_file_stamp(source).kind != PNI_FILE_REGULAR || pni_file_move(source, target, error);
        free(source);
        free(target);
    }
    return done;
}

static bool swap_files(const pni_export_folder* out, pn_error* error)
{
    char* aside = pni_format("%s/" WORK "/old", out->path);
    size_t gone = move_files(&out->earlier, out->earlier.count, out->path, aside, error);
    bool is_clear = gone == out->earlier.count;
    size_t come = is_clear ? move_files(&out->files, out->files.count, out->stage, out->path, error) : 0;
    bool swapped = is_clear && come == out->files.count && write_list(out->path, &out->files, error);
    if (!swapped) {
        move_files(&out->files, come, out->path, out->stage, &(pn_error){0});
        move_files(&out->earlier, gone, aside, out->path, &(pn_error){0});
        write_list(out->path, &out->earlier, &(pn_error){0});
    }
    free(aside);
    return swapped;
}

bool pni_export_commit(pni_export_folder* out, pn_error* error)
{
    pni_names_sort(&out->files);
    if (!is_unobstructed(out, error)) {
        return false;
    }
    // If the process is killed in the swap, the next export still knows every file for its own.
    PNI_ARRAY(char*) both = {0};
    for (size_t i = 0; i < out->earlier.count + out->files.count; i++) {
        pni_push(both,
                 i < out->earlier.count ? out->earlier.items[i] : out->files.items[i - out->earlier.count]);
    }
    bool committed =
        write_list(out->path, &(pni_names){both.items, both.count}, error) && swap_files(out, error);
    free(both.items);
    out->is_new &= !committed;
    return committed;
}

void pni_export_close(pni_export_folder* out)
{
    if (out->stage) {
        remove_work(out);
    }
    if (out->is_new) {
        remove(out->path); // only if it is empty
    }
    pni_names_free(&out->files);
    pni_names_free(&out->earlier);
    free(out->stage);
    free(out->path);
}
