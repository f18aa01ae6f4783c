#include "cli/describe/workspace.h"

#include "assets/assets.h"
#include "cli/describe/lua_types.h"
#include "cli/describe/refresh.h"
#include "cli/describe/schemas.h"

extern const pni_embedded pni_workspace_files[];

static bool refresh(pn_world* world, const char* folder, const char* name, const char* text, pn_error* error)
{
    char* path = pni_format("%s/%s", folder, name);
    char* full_path = pni_project_full_path(pni_project_of(world), path);
    bool is_written = pni_file_refresh(full_path, text, error);
    free(full_path);
    free(path);
    return is_written;
}

bool pni_workspace_describe(pn_world* world, pn_error* error)
{
    bool is_written = refresh(world, ".pinion", ".gitignore", "*\n", error);
    for (const pni_embedded* source = pni_json_schema_sources; is_written && source->name; source++) {
        pni_bytes schema = pni_json_schema_make(world, source);
        is_written = refresh(world, ".pinion/schemas", pni_path_name(source->name), schema.data, error);
        free(schema.data);
    }
    for (const pni_embedded* file = pni_workspace_files; is_written && file->name; file++) {
        is_written =
            refresh(world, PNI_WORKSPACE_SAMPLES, pni_path_name(file->name), (const char*)file->data, error);
    }
    const char* root = pni_project_of(world)->root;
    return is_written && pni_lua_types_write(world, root ? root : ".", error);
}

// The names in workspace/ lack their dots, so that they mean nothing to an editor of this repository.
static bool offer(pn_world* world, const pni_embedded* file, pni_names* kept, pn_error* error)
{
    char* name = pni_format(".%s", file->name);
    char* path = pni_project_full_path(pni_project_of(world), name);
    pni_bytes own = {0};
    bool is_absent = pni_file_stamp(path).kind == PNI_FILE_ABSENT;
    bool is_sound = !is_absent || pni_file_write(path, file->data, file->size, error);
    if (!is_absent && !(pni_file_read(path, file->size, &own, &(pn_error){0}) &&
                        strcmp(own.data, (const char*)file->data) == 0)) {
        pni_push(*kept, pni_copy_text(name));
    }
    free(own.data);
    free(path);
    free(name);
    return is_sound;
}

bool pni_workspace_set_up(pn_world* world, pni_names* kept, pn_error* error)
{
    bool is_written = true;
    for (const pni_embedded* file = pni_workspace_files; is_written && file->name; file++) {
        is_written = offer(world, file, kept, error);
    }
    return is_written;
}
