#include "model/native_types.h"

#include "base/log.h"
#include "base/numbers.h"
#include "ecs/storage.h"
#include "model/scene.h"

#define FILE_LIMIT (4 * PNI_MEBIBYTE)

// A world ends the process when it has too many types, and the engine adds some only once it needs them.
enum {
    SPARE_TYPES = 48
};

static void register_types(ed_project* project, pn_world* world)
{
    const pni_type_file* file = &project->native_types.items[project->native_types.count - 1];
    for (size_t i = 0; i < file->component_count; i++) {
        if (world->type_count + SPARE_TYPES >= PN_MAX_TYPES) {
            ed_log(project, PN_LOG_WARNING, "the editor has room for only %zu of the %zu C components", i,
                   file->component_count);
            return;
        }
        pn_register(world, &file->types[i]);
    }
}

// With no file there are no types, and the hash is 0.
static bool read_tables(ed_project* project, pni_type_file* file, uint64_t* hash, pn_error* error)
{
    if (pni_project_stamp(&project->files, PNI_TYPE_FILE).kind == PNI_FILE_ABSENT) {
        return true;
    }
    pni_bytes text;
    if (!pni_project_read(&project->files, PNI_TYPE_FILE, FILE_LIMIT, &text, error)) {
        return false;
    }
    *hash = pni_hash(PNI_HASH_START, text.data, text.size);
    bool is_read = *hash == project->native_hash || pni_type_file_read(text.data, text.size, file, error);
    free(text.data);
    return is_read;
}

void ed_native_types_load(ed_project* project)
{
    pni_type_file file = {0};
    uint64_t hash = 0;
    pn_error error;
    if (!read_tables(project, &file, &hash, &error)) {
        char* place = pni_place(PNI_TYPE_FILE, error.line);
        ed_log(project, PN_LOG_ERROR, "%s%s. The C components were not loaded; Build writes this file anew.",
               place, error.message);
        free(place);
    } else if (hash != project->native_hash) {
        project->native_hash = hash;
        pni_push(project->native_types, file);
        project->prepare = register_types;
        for (size_t i = 0; i < project->scenes.count; i++) {
            ed_scene_rebuild(project->scenes.items[i]);
        }
    }
}

bool ed_native_types_are_stale(const ed_project* project)
{
    pni_stamp built = pni_project_stamp(&project->files, PNI_TYPE_FILE);
    char* folder = pni_project_full_path(&project->files, "system");
    pni_names names = pni_folder_list(folder);
    bool is_stale = false;
    for (size_t i = 0; i < names.count && !is_stale; i++) {
        char* path = pni_format("%s/%s", folder, names.items[i]);
        is_stale = (pni_has_suffix(path, ".c") || pni_has_suffix(path, ".h")) &&
                   (built.kind == PNI_FILE_ABSENT || pni_file_stamp(path).modified > built.modified);
        free(path);
    }
    pni_names_free(&names);
    free(folder);
    return is_stale;
}
