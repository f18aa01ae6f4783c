// From the name of a component type to its script or its built-in type.
#include "base/log.h"
#include "scene/stage.h"

const pni_shelf pni_script_shelf = {
    "component type", "resources/component_types", {".lua"}, 64 * PNI_MEBIBYTE};

static pni_kind* add_kind(pni_stage* stage, const char* name)
{
    pni_kind* kind = pni_alloc(sizeof *kind);
    kind->name = pni_copy_text(name);
    pni_push(stage->kinds, kind);
    return kind;
}

static pni_kind* built_in_kind(pni_stage* stage, const pn_type* type)
{
    for (size_t i = 0; i < stage->kinds.count; i++) {
        if (stage->kinds.items[i]->type == type) {
            return stage->kinds.items[i];
        }
    }
    pni_kind* kind = add_kind(stage, type->name);
    kind->type = type;
    const pni_kind* namesake = pni_map_get(&stage->kind_by_name, type->name);
    if (!namesake || (namesake->type && namesake->type->yields)) {
        pni_map_set(&stage->kind_by_name, type->name, kind);
    }
    return kind;
}

const pni_kind* pni_kind_of_type(pni_stage* stage, const pn_type* type)
{
    return built_in_kind(stage, type);
}

const pni_kind* pni_kind_find(const pni_stage* stage, const char* name, size_t length)
{
    return pni_map_find(&stage->kind_by_name, name, length);
}

// The name of the script as its file spells it. The caller frees it.
static char* spelling_on_disk(const char* path)
{
    const char* name = strchr(strchr(path, '/') + 1, '/') + 1;
    return pni_copy_span(name, (size_t)(strrchr(name, '.') - name));
}

static const pni_kind* load_script(pni_stage* stage, const char* name, const char* path, const char* spelling,
                                   pn_error* error)
{
    pni_kind* kind = pni_map_get(&stage->kind_by_path, path);
    if (!kind) {
        kind = add_kind(stage, name);
        kind->path = pni_copy_text(path);
        pni_map_set(&stage->kind_by_path, path, kind);
    }
    if (!kind->handle && !stage->host.load(stage->host.context, kind, error)) {
        return NULL;
    }
    pni_map_set(&stage->kind_by_name, name, kind);
    pni_map_set(&stage->kind_by_name, spelling, kind);
    return kind;
}

static void fail_unknown(const pni_stage* stage, const char* name, pn_error* error)
{
    if (pni_same_word(name, "Transform")) {
        pni_fail(error, "a transform is not among the components; it is the actor's own \"transform\"");
        return;
    }
    pni_nearest nearest = {.wanted = name};
    pni_project_suggest(pni_project_of(stage->world), &pni_script_shelf, &nearest);
    for (size_t i = 0; pn_registered(stage->world, i); i++) {
        pni_nearest_offer(&nearest, pn_registered(stage->world, i)->name);
    }
    pni_fail(error, "there is no component type \"%.200s\", built in or in %s%s", name,
             pni_script_shelf.folder, nearest.hint);
}

const pni_kind* pni_kind_load(pni_stage* stage, const char* name, pn_error* error)
{
    const pni_kind* kind = pni_map_get(&stage->kind_by_name, name);
    if (kind && (!kind->type || kind->uncontested)) {
        return kind;
    }
    const pn_type* type = pni_registered_named(stage->world, name);
    char* path =
        stage->host.load ? pni_project_find(pni_project_of(stage->world), &pni_script_shelf, name) : NULL;
    char* spelling = path ? spelling_on_disk(path) : NULL;
    if (path && (!type || strcmp(spelling, name) == 0)) {
        kind = load_script(stage, name, path, spelling, error);
    } else if (type) {
        pni_kind* built_in = built_in_kind(stage, type);
        built_in->uncontested = true;
        kind = built_in;
    } else {
        kind = NULL;
        fail_unknown(stage, name, error);
    }
    free(spelling);
    free(path);
    return kind;
}

void pni_kinds_free(pni_stage* stage)
{
    for (size_t i = 0; i < stage->kinds.count; i++) {
        free(stage->kinds.items[i]->name);
        free(stage->kinds.items[i]->path);
        free(stage->kinds.items[i]);
    }
    free(stage->kinds.items);
    pni_map_free(&stage->kind_by_name, NULL);
    pni_map_free(&stage->kind_by_path, NULL);
}
