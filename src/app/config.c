#include "app/config.h"

#include "assets/document.h"
#include "assets/languages.h"
#include "base/log.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "net/host.h"
#include "pinion/draw.h"
#include "pinion/physics2d.h"
#include "pinion/states.h"

#define FIELD(member) PN_FIELD(pni_game_config, member, PN_TEXT), .flags = PN_FIELD_COSMETIC

static const pn_field game_fields[] = {
    {FIELD(game_title), .doc = "The title of the window."},
    {FIELD(initial_scene), .doc = "The scene that the game starts in."},
    {FIELD(default_language), .doc = "The string table that the game starts with, and falls back to."},
    {PN_FIELD(pni_game_config, gravity, PN_VEC2), .min = -PN_MAX_GRAVITY, .max = PN_MAX_GRAVITY,
     .flags = PN_FIELD_COSMETIC, .unit = "m/s^2", .doc = "What pulls on each Rigidbody."},
    {0},
};

static void free_config(pn_world* world, pn_entity entity, void* config)
{
    (void)world, (void)entity;
    free(((pni_game_config*)config)->path);
    pn_struct_release(&pni_net_def_type, &((pni_game_config*)config)->network);
}

const pn_type pni_game_config_type = {
    .name = "game.config", .size = sizeof(pni_game_config), .fields = game_fields, .on_remove = free_config};

// NULL, and an error, for a file that cannot be read.
static pni_document* read_file(pn_world* world, const char* path)
{
    pn_error error;
    pni_document* document = pni_asset_decode(world, &pni_config_reader, path, &error);
    if (!document) {
        pni_report_error(world, PN_LOG_ERROR, &error);
    }
    return document;
}

static void load_network(pn_world* world, pni_game_config* config, const pni_value* network)
{
    pn_error error;
    if (network && network->kind == PNI_OBJECT && !pni_net_check_guards(network, &error)) {
        pn_log_at(world, PN_LOG_ERROR, config->path, error.line, "%s", error.message);
    } else if (network && network->kind == PNI_OBJECT) {
        pni_fields_load(world, &pni_net_def_type, &config->network, network, config->path,
                        (const char* const[]){NULL});
    } else if (network) {
        pn_log_at(world, PN_LOG_FAULT, config->path, network->line, "\"network\" must be an object, not %s",
                  pni_value_noun(network->kind));
    }
}

bool pni_config_check_group(const pni_value* group, pn_error* error)
{
    if (group->kind != PNI_LIST || group->count == 0) {
        return pni_fail_at(error, NULL, group->line,
                           "state group \"%.64s\" must be a list of at least one value", group->key);
    }
    for (const pni_value* value = group->items; value < group->items + group->count; value++) {
        if (value->kind != PNI_STRING) {
            return pni_fail_at(error, NULL, value->line,
                               "a value of state group \"%.64s\" must be a string, not %s", group->key,
                               pni_value_noun(value->kind));
        }
    }
    return true;
}

static void load_group(pn_world* world, const char* path, const pni_value* group)
{
    pn_error error;
    if (!pni_config_check_group(group, &error)) {
        pn_log_at(world, PN_LOG_FAULT, path, error.line, "%s", error.message);
        return;
    }
    for (size_t i = 0; i < group->count; i++) {
        pn_state_define(world, group->key, (const char*[]){group->items[i].string, NULL});
    }
}

static void load_states(pn_world* world, const char* path, const pni_value* states)
{
    if (states && states->kind != PNI_OBJECT) {
        pn_log_at(world, PN_LOG_FAULT, path, states->line, "\"states\" must be an object, not %s",
                  pni_value_noun(states->kind));
        return;
    }
    for (size_t i = 0; states && i < states->count; i++) {
        load_group(world, path, pni_value_member(states, states->items[i].key));
    }
}

static void load_game(pn_world* world, pni_game_config* config)
{
    static const char* const other_keys[] = {"network", "states", "version", NULL};
    pni_document* document = read_file(world, config->path);
    if (!document) {
        config->scene_line = -1;
        return;
    }
    config->gravity = pn_physics2d_gravity(world);
    pni_fields_load(world, &pni_game_config_type, config, &document->root, config->path, other_keys);
    if (pni_value_member(&document->root, "gravity")) {
        pn_physics2d_set_gravity(world, config->gravity);
    }
    load_network(world, config, pni_value_member(&document->root, "network"));
    load_states(world, config->path, pni_value_member(&document->root, "states"));
    const pni_value* scene = pni_value_member(&document->root, "initial_scene");
    config->scene_line = scene ? scene->line : 0;
    const pni_value* language = pni_value_member(&document->root, "default_language");
    if (language && config->default_language && config->default_language[0]) {
        pni_language_set_default(world, config->default_language, config->path, language->line);
    }
    pni_config_reader.release(document);
    if (config->game_title) {
        pn_window_settings settings = pn_window_get(world);
        settings.title = config->game_title;
        pn_window_set(world, &settings);
    }
}

// The background may also be given a channel at a time.
static void load_channel(pn_world* world, const pni_value* value, const char* path, uint8_t* channel)
{
    if (value) {
        int32_t number = *channel;
        pn_field field = {.name = value->key, .kind = PN_INT, .max = 255};
        pni_field_write(world, &pn_window_settings_type, &field, &number, value, path);
        *channel = (uint8_t)number;
    }
}

const char* const pni_rendering_other_keys[] = {"clear_color_r", "clear_color_g", "clear_color_b", "version",
                                                NULL};

void pni_config_read_rendering(pn_world* world, pn_window_settings* settings, const pni_value* root,
                               const char* path)
{
    pni_fields_load(world, &pn_window_settings_type, settings, root, path, pni_rendering_other_keys);
    uint8_t* channels[PNI_BACKGROUND_KEYS] = {&settings->background.r, &settings->background.g,
                                              &settings->background.b};
    for (size_t i = 0; i < PNI_COUNT(channels); i++) {
        load_channel(world, pni_value_member(root, pni_rendering_other_keys[i]), path, channels[i]);
    }
}

static void load_rendering(pn_world* world, const char* path)
{
    pni_document* document = read_file(world, path);
    if (document) {
        pni_config_read_rendering(world, pn_resource(world, &pn_window_settings_type), &document->root, path);
        pni_config_reader.release(document);
    }
}

static void report_no_game(pn_world* world)
{
    char* folder = pni_project_full_path(pni_project_of(world), "resources");
    char* absolute = pni_path_absolute(folder);
    pn_log(
        world, PN_LOG_ERROR,
        "there is no game.config in %s; give the folder that holds resources/, or make one with `pinion new`",
        absolute);
    free(absolute);
    free(folder);
}

const pni_game_config* pni_config_load(pn_world* world, bool required)
{
    pn_plugin_add(world, &pn_draw_plugin);
    pni_project* project = pni_project_of(world);
    pni_game_config* config = pn_resource_add(world, &pni_game_config_type);
    pni_fields_init(&pni_net_def_type, &config->network);
    config->path = pni_project_resolve(project, "resources/game.config");
    if (config->path) {
        load_game(world, config);
    } else if (required) {
        report_no_game(world);
    }

    char* path = pni_project_resolve(project, "resources/rendering.config");
    if (path) {
        load_rendering(world, path);
    }
    free(path);
    pn_camera_set_zoom(world, pn_window_get(world).zoom_factor);
    return config;
}

void pni_config_check_scene(pn_world* world, const pni_game_config* config)
{
    if (!config->path || config->scene_line < 0) {
        return;
    }
    if (!config->initial_scene || !config->initial_scene[0]) {
        pn_log_at(world, PN_LOG_ERROR, config->path, PNI_MAX(config->scene_line, 1),
                  "\"initial_scene\" must name a scene of %s", pni_scene_reader.shelf.folder);
        return;
    }
    char* path = pni_project_find(pni_project_of(world), &pni_scene_reader.shelf, config->initial_scene);
    if (!path) {
        pn_error error;
        pni_project_missing(pni_project_of(world), &pni_scene_reader.shelf, config->initial_scene, &error);
        pn_log_at(world, PN_LOG_ERROR, config->path, config->scene_line, "%s", error.message);
    }
    free(path);
}
