#include "model/scene.h"

#include "app/config.h"
#include "model/native_types.h"
#include "pinion/script.h"
#include "pinion/time.h"
#include "scene/stage.h"

// The world

// The engine knows nothing of C that has yet to be built, and would guess at a misspelling.
static void pass_to_log(void* project, pn_log_level level, const char* text)
{
    const char* type = strstr(text, "there is no component type \"");
    if (!type || !ed_native_types_are_stale(project)) {
        ed_log(project, level, "%s", text);
        return;
    }
    const char* place_end = strstr(text, ": ");
    type = strchr(type, '"') + 1;
    ed_log(project, PN_LOG_NOTE, "%.*s\"%.*s\" is not known yet; press Ctrl+B to build the project's C",
           place_end && place_end < type ? (int)(place_end + 2 - text) : 0, text, (int)strcspn(type, "\""),
           type);
}

// A script's file is enough to make it a type. Its parts, which maps and levels bring, have no instance.

static bool accept_script(void* context, pni_kind* kind, pn_error* error)
{
    (void)context, (void)error;
    kind->handle = 1;
    return true;
}

static void create_nothing(void* context, pni_part* part)
{
    (void)context, (void)part;
}

static void assign_nothing(void* context, pni_part* part, const pni_value* member)
{
    (void)context, (void)part, (void)member;
}

static size_t call_nothing(void* context, pni_part* const* parts, size_t count, pni_callback callback,
                           const pn_contact* contact)
{
    (void)context, (void)parts, (void)count, (void)callback, (void)contact;
    return 1;
}

// It claims to have had the method, so that none is reported as missing.
static bool invoke_nothing(void* context, pni_part* part, const char* method, pn_entity emitter,
                           pn_entity other)
{
    (void)context, (void)part, (void)method, (void)emitter, (void)other;
    return true;
}

static bool simulates(const pn_system* system)
{
    static const char* const names[] = {"players",       "health_starts",  "collider_starts",
                                        "place_cameras", "move_cameras",   "aim_cameras",
                                        "audio_sources", "place_listener", "reload_scripts"};
    pn_phase phase = system->phase;
    bool found = phase < PN_PHASE_START || phase == PN_PHASE_UPDATE || phase == PN_PHASE_LATE ||
                 phase == PN_PHASE_PHYSICS || strncmp(system->name, "net_", 4) == 0;
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        found |= strcmp(system->name, names[i]) == 0;
    }
    return found;
}

static void stop_time(pn_world* world)
{
    pn_time_set_paused(world, true);
    for (pn_phase phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        const pni_timed_system* timed;
        for (size_t i = 0; (timed = pni_world_system(world, phase, i)); i++) {
            if (simulates(&timed->system)) {
                pn_system_set_enabled(world, timed->system.name, false);
            }
        }
    }
}

pn_world* ed_world_create(ed_project* project)
{
    pn_world_def def = pn_world_defaults();
    def.log = pass_to_log;
    def.log_context = project;
    pn_world* world = pn_world_create(&def);
    pni_world_log(world)->forgiving = true;
    pn_project_set(world, project->folder);
    pn_plugin_add(world, &pn_script_plugin);
    pni_stage_of(world)->host = (pni_script_host){.load = accept_script,
                                                  .create = create_nothing,
                                                  .assign = assign_nothing,
                                                  .call = call_nothing,
                                                  .invoke = invoke_nothing};
    pni_config_load(world, false);
    if (project->prepare) {
        project->prepare(project, world);
    }
    stop_time(world);
    return world;
}

// Opening and closing

ed_scene* ed_scene_open(ed_project* project, const char* path)
{
    ed_document* document = ed_document_open(project, path);
    for (size_t i = 0; i < project->scenes.count; i++) {
        if (project->scenes.items[i]->document == document) {
            return project->scenes.items[i];
        }
    }
    ed_scene* scene = pni_alloc(sizeof *scene);
    *scene = (ed_scene){project, document, ed_world_create(project)};
    pni_push(project->scenes, scene);
    ed_scene_sync(scene);
    return scene;
}

static void drop_world(ed_scene* scene)
{
    for (size_t i = 0; i < scene->by_entity.count; i++) {
        ed_actor* actor = scene->by_entity.items[i];
        if (actor) {
            actor->entity = 0;
            pn_text_set(&actor->id, NULL);
        }
    }
    pn_world_destroy(scene->world);
    pni_map_free(&scene->by_id, NULL);
    scene->by_entity.count = 0;
    scene->root = NULL;
}

void ed_scene_close(ed_scene* scene)
{
    ed_project* project = scene->project;
    drop_world(scene);
    ed_selection_prune(project);
    size_t kept = 0;
    for (size_t i = 0; i < project->scenes.count; i++) {
        project->scenes.items[kept] = project->scenes.items[i];
        kept += project->scenes.items[i] != scene;
    }
    project->scenes.count = kept;
    free(scene->by_entity.items);
    free(scene);
}

void ed_scene_rebuild(ed_scene* scene)
{
    drop_world(scene);
    scene->world = ed_world_create(scene->project);
    scene->world_version++;
    ed_scene_sync(scene);
}

// Finding actors

ed_actor* ed_actor_of(const ed_scene* scene, pn_entity entity)
{
    ed_actor* actor =
        (uint32_t)entity < scene->by_entity.count ? scene->by_entity.items[(uint32_t)entity] : NULL;
    return actor && actor->entity == entity && !actor->is_hidden ? actor : NULL;
}

ed_actor* ed_actor_above(const ed_scene* scene, pn_entity entity)
{
    entity = ed_actor_of(scene, entity) ? entity : pn_actor_of(scene->world, entity);
    while (entity && !ed_actor_of(scene, entity)) {
        entity = pn_actor_parent(scene->world, entity);
    }
    return ed_actor_of(scene, entity);
}

ed_actor* ed_actor_with_id(const ed_scene* scene, const char* id)
{
    const pn_entity* entity = pni_map_get(&scene->by_id, id);
    return entity ? ed_actor_of(scene, *entity) : NULL;
}

const char** ed_actor_path(const ed_actor* actor, ed_path path)
{
    size_t length = ed_path_length(path);
    const char** keys = pni_alloc((actor->place.count + length + 1) * sizeof *keys);
    for (size_t i = 0; i < actor->place.count + length; i++) {
        keys[i] = i < actor->place.count ? actor->place.items[i] : path[i - actor->place.count];
    }
    return keys;
}
