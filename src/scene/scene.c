// The scene plugin, and the change from one scene to the next.
#include "assets/document.h"
#include "pinion/shape.h"
#include "pinion/signals.h"
#include "scene/save_slots.h"
#include "scene/stage.h"
#include "scene/timers.h"
#include "scene/transforms.h"

typedef struct built_scene {
    void (*build)(pn_world* world);
} built_scene;

static void free_parts(pni_parts* parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        free(parts->items[i]);
    }
    free(parts->items);
}

// Each part is in exactly one of the first four lists, even one that has ended.
static void free_stage(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_stage* stage = data;
    free_parts(&stage->added);
    free_parts(&stage->waiting);
    free_parts(&stage->running);
    free_parts(&stage->resting);
    free(stage->has_parent.items);
    free(stage->awakened.items);
    free(stage->doomed.items);
    free(stage->ended.items);
    free(stage->destroyed.items);
    pni_kinds_free(stage);
    pni_map_free(&stage->namesakes, free);
    pni_map_free(&stage->template_names, free);
    pni_map_free(&stage->built_scenes, free);
    free(stage->scene);
    free(stage->next_scene);
}

static const pn_type stage_type = {PN_TYPE(pni_stage, "Stage"), .on_remove = free_stage};

pni_stage* pni_stage_of(const pn_world* world)
{
    return pni_plugin_resource(world, &stage_type, "pn_scene_plugin");
}

void pn_project_set(pn_world* world, const char* folder)
{
    pn_plugin_add(world, &pni_assets_plugin);
    pni_project* project = pni_project_of(world);
    pni_project_free(project);
    project->root = pni_copy_text(folder);
}

char* pn_project_read(pn_world* world, const char* path, size_t* size, pn_error* error)
{
    char* spelling = pni_project_follow(pni_project_of(world), "file", path);
    pni_project_witness(world, PNI_USE_READ, spelling);
    pn_error cause;
    pni_bytes bytes = {0};
    bool is_read = pni_project_read(pni_project_of(world), spelling, PNI_DOCUMENT_LIMIT, &bytes, &cause);
    free(spelling);
    if (size) {
        *size = bytes.size;
    }
    return pni_outcome(world, is_read, &cause, error) ? bytes.data : NULL;
}

void pn_scene_register(pn_world* world, const char* name, void (*build)(pn_world* world))
{
    pni_map* scenes = &pni_stage_of(world)->built_scenes;
    if (!pni_map_get(scenes, name)) {
        pni_map_set(scenes, name, pni_alloc(sizeof(built_scene)));
    }
    ((built_scene*)pni_map_get(scenes, name))->build = build;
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

// The caller frees it. NULL if there is no such file.
static char* find_scene_file(pn_world* world, const char* name, pn_error* error)
{
    pni_project* project = pni_project_of(world);
    char* path = pni_project_find(project, &pni_scene_reader.shelf, name);
    if (!path && (pni_has_suffix(name, ".scene") || pni_has_suffix(name, ".bscene"))) {
        path = pni_project_resolve(project, name);
        path = path || pni_project_stamp(project, name).kind == PNI_FILE_ABSENT ? path : pni_copy_text(name);
        if (pni_is_saved_scene(path ? path : name)) {
            pni_project_witness(world, PNI_USE_SCENE, path ? path : name);
        }
    }
    if (!path) {
        pni_project_missing(project, &pni_scene_reader.shelf, name, error);
    }
    return path;
}

static bool spawn_file(pni_stage* stage, const char* path, pn_entity parent, pn_error* error)
{
    pn_error unreadable;
    pni_document* document = pni_asset_decode(stage->world, &pni_scene_reader, path, &unreadable);
    if (!document) {
        error ? (void)(*error = unreadable) : pni_report_error(stage->world, PN_LOG_ERROR, &unreadable);
        return false;
    }
    bool whole = pni_spawn_scene(stage, (pni_source){&document->root, path}, parent, error);
    pni_scene_reader.release(document);
    return whole;
}

void pni_scene_spawn(pni_stage* stage, const char* path)
{
    spawn_file(stage, path, 0, NULL);
}

static void build_scene(pn_world* world, const built_scene* scene, pn_entity parent)
{
    int64_t first_id = pni_stage_of(world)->next_actor_id;
    pni_scene_scope_set(world, true);
    scene->build(world);
    pni_scene_scope_set(world, false);
    for (pn_entity actor = pn_actor_first_child(world, 0), next; parent && actor; actor = next) {
        next = pn_actor_next_sibling(world, actor);
        if (pn_actor_id(world, actor) >= first_id) {
            pn_actor_set_parent(world, actor, parent, false);
        }
    }
}

static bool add_scene(pn_world* world, const char* name, pn_entity parent, pn_error* error)
{
    pni_stage* stage = pni_stage_of(world);
    if (parent && (!pn_get(world, parent, &pn_transform_type) || !pni_actor_promote(world, parent))) {
        return pni_fail(error, "a scene cannot be added below an actor that is dead or has no transform");
    }
    const built_scene* scene = pni_map_get(&stage->built_scenes, name);
    if (scene) {
        build_scene(world, scene, parent);
        return true;
    }
    if (pni_project_of(world)->is_confined && !pni_scene_is_in_project(world, name)) {
        return pni_project_missing(pni_project_of(world), &pni_scene_reader.shelf, name, error);
    }
    char* path = find_scene_file(world, name, error);
    bool added = path && spawn_file(stage, path, parent, error);
    free(path);
    return added;
}

bool pn_scene_add(pn_world* world, const char* name, pn_entity parent, pn_error* error)
{
    pn_error cause;
    return pni_outcome(world, add_scene(world, name, parent, &cause), &cause, error);
}

// The actors stay findable through each other's destroy callbacks, which often look for a manager.
static void doom_unkept(pni_stage* stage)
{
    pn_world* world = stage->world;
    pni_entities kept = {0};
    pni_entities going = {0};
    for (pn_entity actor = pn_actor_first_child(world, 0); actor;) {
        bool stays = pni_actor_get(world, actor)->kept;
        pni_entities* list = stays ? &kept : &going;
        pni_push(*list, actor);
        actor = pni_actor_after(world, 0, actor, !stays);
    }
    for (size_t i = 0; i < kept.count; i++) {
        if (pn_actor_parent(world, kept.items[i])) {
            pn_actor_set_parent(world, kept.items[i], 0, true);
        }
    }
    for (size_t i = 0; i < going.count; i++) {
        pni_actor_doom(stage, going.items[i]);
    }
    free(kept.items);
    free(going.items);
}

static void unload(pni_stage* stage)
{
    pn_world* world = stage->world;
    pni_entities entities = pni_world_entities(world);
    doom_unkept(stage);
    pni_turns_end_doomed(stage);
    pni_alarms_end_scene(world); // also those that the ends have just set
    for (size_t i = 0; i < entities.count; i++) {
        pn_entity entity = entities.items[i];
        if (!pn_get(world, entity, &pni_actor_type) && pn_actor_of(world, entity) == entity) {
            pni_entity_discard(world, entity);
        }
    }
    free(entities.items);
    pni_scene_scope_clear(world);
    pni_assets_scene_changed(world);
}

// A saved scene holds the kept actors too, and loading it must not double them.
static void replace_kept(pni_stage* stage, int64_t first_new_id)
{
    pn_world* world = stage->world;
    pni_map loaded = {0};
    for (pn_entity entity = pn_actor_first_child(world, 0); entity;
         entity = pni_actor_after(world, 0, entity, true)) {
        const pni_actor* actor = pni_actor_get(world, entity);
        if (actor->kept && actor->id >= first_new_id) {
            pni_map_set(&loaded, pn_actor_name(world, entity), stage);
        }
    }
    for (pn_entity entity = pn_actor_first_child(world, 0), next; entity && loaded.count > 0; entity = next) {
        next = pn_actor_next_sibling(world, entity);
        const pni_actor* actor = pni_actor_get(world, entity);
        if (actor->kept && actor->id < first_new_id && pni_map_get(&loaded, pn_actor_name(world, entity))) {
            pni_actor_destroy(world, entity);
        }
    }
    if (loaded.count > 0) {
        pni_turns_end_doomed(stage);
    }
    pni_map_free(&loaded, NULL);
}

static void enter_file(pni_stage* stage, const char* path)
{
    bool has_survivors = pn_actor_first_child(stage->world, 0) != 0;
    int64_t first_new_id = stage->next_actor_id;
    pni_scene_spawn(stage, path);
    if (has_survivors) {
        replace_kept(stage, first_new_id);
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

    pn_error error;
    const built_scene* scene = pni_map_get(&stage->built_scenes, name);
    char* path = scene ? NULL : find_scene_file(world, name, &error);
    if (!scene && !path) {
        pn_log_at(world, PN_LOG_ERROR, stage->next_scene_place.file, stage->next_scene_place.line, "%s",
                  error.message);
        free(name);
        return;
    }
    if ((pn_world_ticks(world) > 0 && !stage->is_late) || stage->unplayed) {
        unload(stage);
    }
    free(stage->scene);
    stage->scene = name;
    stage->is_late = false;
    int64_t first_id = stage->next_actor_id;
    if (!pn_world_stopped(world)) {
        scene ? build_scene(world, scene, 0) : enter_file(stage, path);
    }
    if (stage->entered && !pn_world_stopped(world)) {
        stage->entered(world, first_id);
    }
    free(path);
}

bool pni_scene_is_in_project(pn_world* world, const char* name)
{
    pni_project* project = pni_project_of(world);
    char* path = pni_project_find(project, &pni_scene_reader.shelf, name);
    if (!path && (pni_has_suffix(name, ".scene") || pni_has_suffix(name, ".bscene"))) {
        path = pni_project_resolve(project, name);
    }
    bool is_known = path || pni_map_get(&pni_stage_of(world)->built_scenes, name);
    free(path);
    return is_known;
}

void pni_scene_change_now(pn_world* world)
{
    pni_stage* stage = pni_stage_of(world);
    change_scene(world, stage);
    stage->unplayed = pn_world_ticks(world) == 0 && stage->scene;
}

static void destroy_actor(void* context, pn_entity actor)
{
    pni_stage* stage = context;
    pni_actor_destroy(stage->world, actor);
    if (pni_world_phase(stage->world) == PNI_PHASE_COUNT) {
        pni_turns_end_doomed(stage);
    }
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pni_assets_plugin);
    pni_stage* stage = pn_resource_add(world, &stage_type);
    stage->world = world;
    pni_world_oversee(world, &(pni_overseer){stage, &pni_actor_type, destroy_actor, pni_actors_settle,
                                             pni_behaviour_added, pni_behaviour_removing});
    pn_register(world, &pn_signals_type);
    pn_register(world, &pn_shape_type);
    pn_system_add(
        world,
        &(pn_system){.name = "load_scene", .phase = PN_PHASE_LOAD, .run = change_scene, .context = stage});
    pni_turns_build(stage);
    pni_transforms_build(stage);
    pni_timers_build(world);
}

const pn_plugin pn_scene_plugin = {"scene", build};
