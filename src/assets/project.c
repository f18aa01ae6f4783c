#include "assets/project.h"

#include "base/disk.h"
#include "base/log.h"

#include <stdio.h>

enum {
    // A link may lead back to a folder above it.
    MAX_FOLDER_DEPTH = 12,
    MAX_LISTED_FOLDERS = 10000,

    // Each suggestion reads a whole shelf, so a game that misses thousands of names must not get one each.
    MAX_SUGGESTIONS = 500,
};

typedef struct listing {
    pni_stamp stamp;
    bool doubtful; // it was read so soon after a change that the next might not show in the stamp
    pni_names names;
    pni_map by_folded_name;
} listing;

static void clear_listing(listing* folder)
{
    pni_names_free(&folder->names);
    pni_map_free(&folder->by_folded_name, NULL);
}

static void free_listing(void* folder)
{
    clear_listing(folder);
    free(folder);
}

void pni_project_free(pni_project* project)
{
    pni_map_free(&project->listings, free_listing);
    free(project->root);
    project->root = NULL;
}

static char* join(const char* folder, const char* name)
{
    if (!folder || !folder[0]) {
        return pni_copy_text(name);
    }
    bool is_root = !folder[pni_path_root_length(folder)];
    return pni_format("%s%s%s", folder, is_root ? "" : "/", name);
}

static char* real_path(const pni_project* project, const char* path)
{
    return join(pni_path_is_absolute(path) ? NULL : project->root, path[0] ? path : ".");
}

char* pni_project_full_path(const pni_project* project, const char* path)
{
    char* real = real_path(project, path);
    char* full = pni_copy_text(pni_sandbox_find(&project->sandbox, real));
    free(real);
    return full;
}

char* pni_project_path_to_write(pni_project* project, const char* path)
{
    char* real = real_path(project, path);
    char* full = pni_copy_text(pni_sandbox_claim(&project->sandbox, real));
    free(real);
    return full;
}

pni_stamp pni_project_stamp(const pni_project* project, const char* path)
{
    char* full = pni_project_full_path(project, path);
    pni_stamp stamp = pni_file_stamp(full);
    free(full);
    return stamp;
}

bool pni_project_notice(const pni_project* project, const char* path, pni_stamp* stamp)
{
    pni_stamp now = pni_project_stamp(project, path);
    bool has_changed = now.kind != PNI_FILE_ABSENT && !pni_stamp_equal(now, *stamp);
    *stamp = has_changed ? now : *stamp;
    return has_changed;
}

bool pni_project_read(const pni_project* project, const char* path, size_t limit, pni_bytes* bytes,
                      pn_error* error)
{
    // Opening a pipe would wait for its writer.
    if (pni_project_stamp(project, path).kind == PNI_FILE_SPECIAL) {
        return pni_fail_at(error, path, 0, "this is not a regular file");
    }
    char* full = pni_project_full_path(project, path);
    bool read = pni_file_read(full, limit, bytes, error);
    free(full);
    if (!read) {
        snprintf(error->file, sizeof error->file, "%s", path);
    }
    return read;
}

// Read again whenever the folder has changed.
static const listing* listing_of(pni_project* project, const char* path)
{
    listing* folder = pni_map_get(&project->listings, path);
    if (!folder) {
        folder = pni_alloc(sizeof *folder);
        pni_map_set(&project->listings, path, folder);
    }
    char* full = pni_project_full_path(project, path);
    pni_stamp stamp = pni_file_stamp(full);
    if (folder->doubtful || !pni_stamp_equal(stamp, folder->stamp)) {
        clear_listing(folder);
        folder->stamp = stamp;
        folder->doubtful = pni_stamp_is_recent(stamp);
        folder->names = pni_folder_list(full);
        for (size_t i = folder->names.count; i-- > 0;) {
            char* folded = pni_fold(folder->names.items[i]);
            pni_map_set(&folder->by_folded_name, folded, folder->names.items[i]);
            free(folded);
        }
    }
    free(full);
    return folder;
}

static char* resolve_step(pni_project* project, const char* folder, const char* name, bool exactly)
{
    if (strcmp(name, "..") == 0) {
        return NULL;
    }
    char* exact = join(folder, name);
    if (pni_project_stamp(project, exact).kind != PNI_FILE_ABSENT) {
        return exact;
    }
    free(exact);
    if (exactly) {
        return NULL;
    }
    char* folded = pni_fold(name);
    const char* match = pni_map_get(&listing_of(project, folder)->by_folded_name, folded);
    free(folded);
    return match ? join(folder, match) : NULL;
}

static char* resolve(pni_project* project, const char* start, const char* path, bool exactly)
{
    char* resolved = pni_copy_text(start);
    while (resolved && *path) {
        size_t length = strcspn(path, "/\\");
        char* name = pni_copy_span(path, length);
        if (length > 0 && strcmp(name, ".") != 0) {
            char* folder = resolved;
            resolved = resolve_step(project, folder, name, exactly);
            free(folder);
        }
        free(name);
        path += length + (path[length] != '\0');
    }
    return resolved;
}

char* pni_project_resolve(pni_project* project, const char* path)
{
    return resolve(project, "", path, false);
}

// Drops each "." and "name/..". What is left of ".." goes to `start`, after the root of an absolute path.
static void tidy(const char* path, pni_buffer* start, pni_buffer* rest)
{
    bool is_absolute = pni_path_is_absolute(path);
    for (size_t left = pni_path_root_length(path); left > 0; left--, path++) {
        pni_push(*start, *path == '\\' ? '/' : *path);
    }
    while (*path) {
        size_t length = strcspn(path, "/\\");
        bool goes_up = length == 2 && strncmp(path, "..", 2) == 0;
        if (goes_up && rest->count > 0) {
            while (rest->count > 0 && rest->items[--rest->count] != '/') {
            }
        } else if (goes_up && !is_absolute) {
            pni_buffer_print(start, start->count > 0 ? "/.." : "..");
        } else if (!goes_up && length > (path[0] == '.')) {
            pni_buffer_print(rest, "%s%.*s", rest->count > 0 ? "/" : "", (int)length, path);
        }
        path += length + (path[length] != '\0');
    }
}

// NULL for a path that leaves the project, unless it `may_leave`.
static char* follow(pni_project* project, const char* file, const char* path, bool may_leave)
{
    char* whole = pni_path_is_absolute(path) ? pni_copy_text(path) : pni_format("%s/../%s", file, path);
    pni_buffer start_buffer = {0};
    pni_buffer rest_buffer = {0};
    tidy(whole, &start_buffer, &rest_buffer);
    char* start = pni_buffer_finish(&start_buffer).data;
    char* rest = pni_buffer_finish(&rest_buffer).data;
    char* found = NULL;
    if (may_leave || !start[0]) {
        found = resolve(project, start, rest, false);
        found = found ? found : join(start, rest);
    }
    free(whole);
    free(start);
    free(rest);
    return found;
}

char* pni_project_follow(pni_project* project, const char* file, const char* path)
{
    return follow(project, file, path, true);
}

bool pni_shelf_takes(const pni_shelf* shelf, const char* path)
{
    return pni_has_any_suffix(path, shelf->extensions);
}

const char* pni_path_on_shelf(const pni_shelf* shelf, const char* path)
{
    size_t length = strlen(shelf->folder);
    if (strlen(path) <= length || path[length] != '/') {
        return NULL;
    }
    char* start = pni_copy_span(path, length);
    bool is_on = pni_same_word(start, shelf->folder);
    free(start);
    return is_on ? path + length + 1 : NULL;
}

static char* find_file(pni_project* project, const pni_shelf* shelf, const char* name, const char* extension,
                       bool exactly)
{
    char* wanted = pni_format("%s/%s%s", shelf->folder, name, extension);
    char* path = resolve(project, "", wanted, exactly);
    free(wanted);
    if (path && pni_project_stamp(project, path).kind == PNI_FILE_FOLDER) {
        free(path);
        return NULL;
    }
    return path;
}

// It may start at the project's folder, at resources/ or at the shelf.
static char* find_by_path(pni_project* project, const pni_shelf* shelf, const char* name)
{
    const char* const folders[] = {".", "resources", shelf->folder};
    for (size_t i = 0; i < PNI_COUNT(folders); i++) {
        char* neighbour = join(folders[i], "file");
        char* path = follow(project, neighbour, name, !project->is_confined);
        free(neighbour);
        if (path && pni_project_stamp(project, path).kind == PNI_FILE_REGULAR) {
            return path;
        }
        free(path);
    }
    return NULL;
}

char* pni_project_find(pni_project* project, const pni_shelf* shelf, const char* name)
{
    char* path = NULL;
    for (int exactly = 1; exactly >= 0 && !path; exactly--) {
        for (const char* const* extension = shelf->extensions; *extension && !path; extension++) {
            path = find_file(project, shelf, name, *extension, exactly);
        }
        if (!path && pni_shelf_takes(shelf, name)) {
            path = find_file(project, shelf, name, "", exactly);
        }
    }
    return !path && shelf->takes_paths && pni_shelf_takes(shelf, name) ? find_by_path(project, shelf, name)
                                                                       : path;
}

static int depth_of(const char* path)
{
    int depth = 0;
    for (; *path; path++) {
        depth += *path == '/';
    }
    return depth;
}

// Hidden files are what editors and macOS leave behind, such as ._hero.png.
static void list_folder(pni_project* project, const pni_shelf* shelf, const char* top, const char* below,
                        pni_names* files, pni_names* folders)
{
    char* path = join(top, below);
    const listing* folder = listing_of(project, path);
    for (size_t i = 0; i < folder->names.count; i++) {
        const char* name = folder->names.items[i];
        char* entry = join(path, name);
        bool is_folder = pni_project_stamp(project, entry).kind == PNI_FILE_FOLDER;
        free(entry);
        if (name[0] != '.' && is_folder && depth_of(below) < MAX_FOLDER_DEPTH) {
            pni_push(*folders, join(below, name));
        } else if (name[0] != '.' && !is_folder && pni_shelf_takes(shelf, name)) {
            pni_push(*files, join(below, name));
        }
    }
    free(path);
}

pni_names pni_project_list(pni_project* project, const pni_shelf* shelf)
{
    pni_names files = {0};
    char* top = pni_project_resolve(project, shelf->folder);
    if (!top) {
        return files;
    }
    pni_names folders = {0};
    pni_push(folders, pni_copy_text(""));
    for (size_t i = 0; i < folders.count && i < MAX_LISTED_FOLDERS; i++) {
        list_folder(project, shelf, top, folders.items[i], &files, &folders);
    }
    pni_names_free(&folders);
    free(top);
    return files;
}

pni_shelf pni_shelf_widened(const pni_shelf* shelf)
{
    pni_shelf wide = *shelf;
    wide.folder = "resources";
    return wide;
}

void pni_project_suggest(pni_project* project, const pni_shelf* shelf, pni_nearest* nearest)
{
    if (project->suggestions == MAX_SUGGESTIONS) {
        return;
    }
    project->suggestions++;
    pni_names names = pni_project_list(project, shelf);
    for (size_t i = 0; i < names.count; i++) {
        *strrchr(names.items[i], '.') = '\0';
        pni_nearest_offer(nearest, names.items[i]);
    }
    pni_names_free(&names);
}

bool pni_project_missing(pni_project* project, const pni_shelf* shelf, const char* name, pn_error* error)
{
    pni_nearest nearest = {.wanted = name};
    pni_project_suggest(project, shelf, &nearest);
    return pni_fail(error, "there is no %s \"%.200s\" in %s%s", shelf->noun, name, shelf->folder,
                    nearest.hint);
}
