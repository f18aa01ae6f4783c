#include "app/config.h"

#include "assets/document.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "pinion/draw.h"

static const pn_field game_fields[] = {
    {PN_FIELD(pni_game_config, game_title, PN_TEXT), .doc = "The title of the window."},
    {PN_FIELD(pni_game_config, initial_scene, PN_TEXT), .doc = "The scene that the game starts in."},
    {0},
};

static void free_config(pn_world* world, pn_entity entity, void* config)
{
    (void)world, (void)entity;
    free(((pni_game_config*)config)->path);
}

static const pn_type game_type = {
    .name = "game.config", .size = sizeof(pni_game_config), .fields = game_fields, .on_remove = free_config};

// Returns the line of the member `key`, 0 if there is none, or -1 if the file cannot be read.
static int load_file(pn_world* world, const char* path, const pn_type* type, const char* key)
{
    static const char* const other_keys[] = {"version", NULL};
    pn_error error;
    pni_document* document = pni_asset_decode(world, &pni_config_reader, path, &error);
    if (!document) {
        pni_report_error(world, PN_LOG_ERROR, &error);
        return -1;
    }
    pni_fields_load(world, type, pn_resource(world, type), &document->root, path, other_keys);
    const pni_value* member = pni_value_member(&document->root, key);
    int line = member ? member->line : 0;
    pni_config_reader.release(document);
    return line;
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
    pni_game_config* config = pn_resource_add(world, &game_type);
    config->path = pni_project_resolve(project, "resources/game.config");
    if (config->path) {
        config->scene_line = load_file(world, config->path, &game_type, "initial_scene");
    } else if (required) {
        report_no_game(world);
    }

    char* path = pni_project_resolve(project, "resources/rendering.config");
    if (path) {
        load_file(world, path, &pn_canvas_type, "");
    }
    free(path);
    pn_camera_set_zoom(world, ((const pn_canvas*)pn_resource(world, &pn_canvas_type))->zoom_factor);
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
