#include "model/placing.h"

#include "assets/assets.h"
#include "model/listing.h"

#include <string.h>

typedef struct maker {
    pn_asset_kind kind;
    const char* component; // NULL for a template
    const char* field;
} maker;

static const maker makers[] = {
    {PN_ASSET_IMAGE, "Sprite", "image"}, {PN_ASSET_MODEL, "Model", "file"},
    {PN_ASSET_MAP, "Tilemap", "map"},    {PN_ASSET_SOUND, "AudioSource", "clip"},
    {PN_ASSET_FONT, "Label", "font"},    {PN_ASSET_TEMPLATE},
};

static const maker* maker_of(const char* path)
{
    for (const maker* each = makers; each < makers + PNI_COUNT(makers); each++) {
        if (ed_file_is_kind(path, each->kind)) {
            return each;
        }
    }
    return NULL;
}

bool ed_file_is_placeable(const char* path)
{
    return maker_of(path) != NULL;
}

static pni_value kept_text(const char* text, pni_arena* arena)
{
    return pni_value_text(pni_arena_text(arena, text, strlen(text)));
}

static pni_value stem_of(const char* name, pni_arena* arena)
{
    return pni_value_text(pni_arena_text(arena, name, (size_t)(strrchr(name, '.') - name)));
}

static pni_value components_of(const maker* kind, const char* name, pni_arena* arena)
{
    // With its extension, since two files may differ in nothing else.
    pni_values fields = {0};
    pni_values_put(&fields, kind->field, kept_text(name, arena));
    if (strcmp(kind->component, "Label") == 0) {
        pni_values_put(&fields, "text", pni_value_text("Text"));
    }
    pni_values components = {0};
    pni_values_put(&components, kind->component, pni_values_finish(&fields, PNI_OBJECT, arena));
    return pni_values_finish(&components, PNI_OBJECT, arena);
}

pni_value ed_file_entry(const char* path, pni_arena* arena)
{
    const maker* kind = maker_of(path);
    if (!kind) {
        return (pni_value){0};
    }
    const char* name = pni_path_on_shelf(&pni_reader_of(kind->kind)->shelf, path);
    pni_values members = {0};
    pni_values_put(&members, "name", stem_of(pni_path_name(path), arena));
    if (kind->component) {
        pni_values_put(&members, "components", components_of(kind, name ? name : path, arena));
    } else {
        pni_values_put(&members, "template", name ? stem_of(name, arena) : kept_text(path, arena));
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static void put_at(ed_actor* actor, pn_vec3 position)
{
    const pn_world* world = actor->scene->world;
    const pn_transform* own = pn_get(world, actor->entity, &pn_transform_type);
    if (own) {
        pn_matrix to_parent = PN_IDENTITY;
        if (own->relative) {
            pn_matrix_invert(pn_transform_world_matrix(world, pn_actor_parent(world, actor->entity)),
                             &to_parent);
        }
        ed_actor_set_pose(actor, (pn_pose){pn_matrix_point(to_parent, position), own->rotation, own->scale});
    }
}

ed_actor* ed_files_place(ed_scene* scene, ed_spot spot, const char* paths, const pn_vec3* position)
{
    ed_begin(scene->project, "Add Actor");
    ed_actors made = {0};
    for (; *paths; paths += strlen(paths) + 1) {
        ed_actor* actor = ed_file_place(scene, spot, paths, position);
        if (actor) {
            pni_push(made, actor);
        }
    }
    for (size_t i = 0; i < made.count; i++) {
        ed_select(made.items[i], true);
    }
    ed_finish(scene->project);
    ed_actor* first = made.count > 0 ? made.items[0] : NULL;
    free(made.items);
    return first;
}

ed_actor* ed_file_place(ed_scene* scene, ed_spot spot, const char* path, const pn_vec3* position)
{
    if (!ed_file_is_placeable(path)) {
        ed_log(scene->project, PN_LOG_WARNING, "%s: this file makes no actor", path);
        return NULL;
    }
    pni_arena arena = {0};
    pni_value entry = ed_file_entry(path, &arena);
    ed_begin(scene->project, "Add Actor");
    ed_actor* actor = ed_actor_add(scene, spot, &entry);
    if (actor) {
        if (position) {
            put_at(actor, *position);
        }
        ed_select_only(actor);
    }
    ed_finish(scene->project);
    pni_arena_free(&arena);
    return actor;
}
