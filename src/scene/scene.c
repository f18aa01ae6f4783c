// The scene plugin, and the change from one scene to the next.
#include "assets/document.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "scene/stage.h"

static void free_parts(pni_parts* parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        free(parts->items[i]);
    }
    free(parts->items);
}

static void free_stage(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_stage* stage = data;
    free_parts(&stage->added);
    free_parts(&stage->waiting);
    free_parts(&stage->running);
    free(stage->doomed.items);
    free(stage->destroyed.items);
    pni_kinds_free(stage);
    pni_map_free(&stage->namesakes, free);
    free(stage->scene);
    free(stage->next_scene);
}

static const pn_type stage_type = {.name = "Stage", .size = sizeof(pni_stage), .on_remove = free_stage};

pni_stage* pni_stage_of(const pn_world* world)
{
    return pn_resource(world, &stage_type);
}

void pn_project_set(pn_world* world, const char* folder)
{
    pn_plugin_add(world, &pni_assets_plugin);
    pni_project* project = pni_project_of(world);
    pni_project_free(project);
    project->root = pni_copy_text(folder);
}

void pn_scene_load(pn_world* world, const char* name)
{
    pni_stage* stage = pni_stage_of(world);
    char* copy = pni_copy_text(name);
    free(stage->next_scene);
    stage->next_scene = copy;
    stage->next_scene_place = (pn_error){0};
    pni_log* log = pni_world_log(world);
    if (log->locate) {
        log->locate(log->locate_context, &stage->next_scene_place);
    }
}

const char* pn_scene_current(const pn_world* world)
{
    const char* name = pni_stage_of(world)->scene;
    return name ? name : "";
}

void pni_scene_spawn(pni_stage* stage, const char* path)
{
    static const pn_type scene_type = {.name = "a scene"};
    static const char* const keys[] = {"actors", "version", NULL};
    pn_error error;
    pni_document* document = pni_asset_decode(stage->world, &pni_scene_reader, path, &error);
    if (!document) {
        pni_report_error(stage->world, PN_LOG_ERROR, &error);
        return;
    }
    pni_fields_load(stage->world, &scene_type, NULL, &document->root, path, keys);
    const pni_value* actors = pni_value_member(&document->root, "actors");
    if (actors && actors->kind != PNI_LIST) {
        pn_log_at(stage->world, PN_LOG_ERROR, path, actors->line, "\"actors\" must be a list, not %s",
                  pni_value_noun(actors->kind));
    }
    for (size_t i = 0; actors && actors->kind == PNI_LIST && i < actors->count; i++) {
        pni_spawn(stage, (pni_source){&actors->items[i], path}, PN_LOG_ERROR, NULL);
    }
    pni_scene_reader.release(document);
}

// The actors stay findable through each other's destroy callbacks, which often look for a manager.
static void doom_unkept(pn_world* world, const pn_chunk* chunk, void* stage)
{
    (void)world;
    const pni_actor* actors = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        if (!actors[i].kept) {
            pni_actor_doom(stage, chunk->entities[i]);
        }
    }
}

static void change_scene(pn_world* world, void* context)
{
    pni_stage* stage = context;
    char* name = stage->next_scene;
    if (!name) {
        return;
    }
    stage->next_scene = NULL;

    char* path = pni_project_find(pni_project_of(world), &pni_scene_reader.shelf, name);
    if (path) {
        pn_each(world, &(pn_query){.with = {&pni_actor_type}}, doom_unkept, stage);
        pni_turns_end_doomed(stage);
    } else {
        pn_error error;
        pni_project_missing(pni_project_of(world), &pni_scene_reader.shelf, name, &error);
        pn_log_at(world, PN_LOG_ERROR, stage->next_scene_place.file, stage->next_scene_place.line, "%s",
                  error.message);
    }
    free(stage->scene);
    stage->scene = name;
    if (!pn_world_stopped(world)) {
        pni_scene_spawn(stage, path);
    }
    free(path);
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pni_assets_plugin);
    pni_stage* stage = pn_resource_add(world, &stage_type);
    stage->world = world;
    pn_system_add(world, &(pn_system){"load_scene", PN_PHASE_LOAD, change_scene, stage});
    pni_turns_build(stage);
}

const pn_plugin pn_scene_plugin = {"scene", build};
