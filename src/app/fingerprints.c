#include "app/fingerprints.h"

#include "assets/document.h"
#include "assets/stray.h"
#include "ecs/world.h"

#include <zlib.h>

enum {
    MOST_LISTED = 100
};

pni_fingerprint pni_fingerprint_of(const char* path, pni_bytes* contents)
{
    *contents = (pni_bytes){0};
    pni_stamp stamp = pni_file_stamp(path);
    if (stamp.kind != PNI_FILE_REGULAR) {
        return (pni_fingerprint){.size = -1};
    }
    pni_file_read(path, PNI_DOCUMENT_LIMIT, contents, &(pn_error){0});
    return (pni_fingerprint){stamp.size, (int64_t)crc32_z(0, (const Bytef*)contents->data, contents->size)};
}

pni_names pni_project_files(pn_world* world, const char* recording_path)
{
    static const pni_shelf shelves[] = {{"file", "resources", {""}}, {"file", "system", {""}}};
    pni_project* project = pni_project_of(world);
    pni_names paths = {0};
    for (size_t shelf = 0; shelf < PNI_COUNT(shelves); shelf++) {
        char* folder = pni_project_resolve(project, shelves[shelf].folder);
        pni_names names = pni_project_list(project, &shelves[shelf]);
        for (size_t i = 0; i < names.count; i++) {
            char* path = pni_format("%s/%s", folder, names.items[i]);
            char* full = pni_project_full_path(project, path);
            pni_is_stray(path) || pni_same_file(full, recording_path) ? free(path) : pni_push(paths, path);
            free(full);
        }
        pni_names_free(&names);
        free(folder);
    }
    return paths;
}

// An export has its C built in, so a recording of one lists none.
static bool is_source(const char* path)
{
    return strncmp(path, "system/", strlen("system/")) == 0;
}

typedef struct changes {
    pni_buffer lines;
    size_t count;
} changes;

static void list(changes* self, const char* path, const char* what)
{
    if (++self->count <= MOST_LISTED) {
        pni_buffer_print(&self->lines, "%s\t%.300s %s", self->count > 1 ? "\n" : "", path, what);
    }
}

// The path comes from the recording. Resolving it keeps it inside the project.
static void compare(changes* self, pni_project* project, const pni_entry* file)
{
    char* path = pni_project_resolve(project, file->text);
    char* full = pni_project_full_path(project, path ? path : "");
    pni_bytes contents;
    pni_fingerprint now = pni_fingerprint_of(full, &contents);
    pni_fingerprint then = {file->numbers[0], file->numbers[1]};
    if (!pni_fingerprints_match(now, then)) {
        list(self, file->text, now.size < 0 ? "is gone" : then.size < 0 ? "is new" : "has changed");
    }
    free(contents.data);
    free(full);
    free(path);
}

bool pni_report_changed_files(pn_world* world, const pni_recording* recording, const char* recording_path)
{
    changes found = {0};
    pni_map recorded = {0};
    bool has_sources = false;
    pni_entry_reader reader = pni_recording_entries(recording);
    for (pni_entry entry; pni_entry_read(&reader, &entry);) {
        if (entry.kind == PNI_ENTRY_FILE && !pni_map_get(&recorded, entry.text)) {
            pni_map_set(&recorded, entry.text, &found);
            has_sources |= is_source(entry.text);
            compare(&found, pni_project_of(world), &entry);
        }
    }
    pni_names paths = pni_project_files(world, recording_path);
    for (size_t i = 0; i < paths.count; i++) {
        if (!pni_map_get(&recorded, paths.items[i]) && (has_sources || !is_source(paths.items[i]))) {
            list(&found, paths.items[i], "is new");
        }
    }
    pni_bytes lines = pni_buffer_finish(&found.lines);
    if (found.count > 0) {
        char* message = pni_format(
            "%zu of the project's files %s not as recorded, so the replay may diverge%s", found.count,
            found.count == 1 ? "is" : "are", found.count > MOST_LISTED ? "; these come first:" : ":");
        pni_report(world, PN_LOG_WARNING, recording_path, 0, message, lines.data);
        free(message);
    }
    free(lines.data);
    pni_names_free(&paths);
    pni_map_free(&recorded, NULL);
    return found.count > 0;
}
