// Opening a game, its loop, and its orderly end.
#include "app/config.h"
#include "app/pace.h"
#include "app/stats.h"
#include "base/json.h"
#include "base/system.h"
#include "ecs/world.h"
#include "lua/host.h"
#include "pinion/pinion.h"
#include "render/renderer.h"

#include <math.h>
#include <stdio.h>

struct pn_game {
    pn_game_def def;
    pn_world* world;
    pni_window* window;
    bool began; // it opened without a fault
    bool cursor_hidden;
    pni_pace pace;
    pni_stats stats;
};

static const char* setting(const char* name)
{
    const char* value = getenv(name);
    return value && value[0] ? value : NULL;
}

pn_game_def pn_game_defaults(void)
{
    pn_game_def def = {
        .world = pn_world_defaults(), .frames = -1, .screenshot = setting("PINION_SCREENSHOT")};
    def.world.seed = pni_fresh_seed();
    const char* limit = setting("PINION_MAX_FRAMES");
    double frames = 0;
    if (limit && pni_parse_number(limit, &frames) && frames >= 0 && frames < 1e18 &&
        frames == floor(frames)) {
        def.frames = (int64_t)frames;
    } else if (limit) {
        fprintf(stderr, "pinion: warning: PINION_MAX_FRAMES is not a whole number, so it is ignored\n");
    }
    return def;
}

static bool open_window(pn_game* game, const char* title, pn_error* error)
{
    const pn_canvas* canvas = pn_resource(game->world, &pn_canvas_type);
    pni_window_def def = {
        .title = title && title[0] ? title : "Pinion",
        .width = canvas->x_resolution,
        .height = canvas->y_resolution,
        .hidden = game->def.headless,
        .vsync = game->def.frames < 0,
    };
    game->window = pni_window_open(&def, error);
    return game->window && pni_renderer_open(game->world, error);
}

static bool open_devices(pn_game* game, const char* title, pn_error* error)
{
    if (!open_window(game, title, error)) {
        return false;
    }
    if (pni_window_is_seen(game->window)) {
        pni_lua_allow_urls(game->world);
    } else if (game->def.frames < 0) {
        return pni_fail(error, "there is no display, so the game would run unseen for ever; "
                               "give --frames N, perhaps with --screenshot F.png, or --headless");
    }
    pn_audio_open(game->world, PN_AUDIO_SPEAKERS);
    return true;
}

static void choose_first_scene(const pn_game* game, const pni_game_config* config)
{
    const char* scene = game->def.scene ? game->def.scene : config->initial_scene;
    if (!game->def.scene && (scene || !game->def.plugins)) {
        pni_config_check_scene(game->world, config);
    }
    if (scene) {
        pn_scene_load(game->world, scene);
    }
}

pn_game* pn_game_open(const pn_game_def* def)
{
    pn_game* game = pni_alloc(sizeof *game);
    pn_world* world = pn_world_create(&def->world);
    *game = (pn_game){.def = *def, .world = world, .pace.period = 1.0 / pn_world_settings(world)->tick_rate};
    if (def->folder) {
        pn_project_set(world, def->folder);
    }
    pn_plugin_add(world, &pn_script_plugin);
    pn_script_arguments(world, def->argument_count, def->arguments);
    const pni_game_config* config = pni_config_load(world, !def->plugins);
    choose_first_scene(game, config);

    pn_error error;
    if (!pn_world_stopped(world) && ((def->input && !pn_input_play(world, def->input, &error)) ||
                                     (!def->headless && !open_devices(game, config->game_title, &error)))) {
        pni_report_error(world, PN_LOG_ERROR, &error);
    }
    for (size_t i = 0; def->plugins && def->plugins[i] && !pn_world_stopped(world); i++) {
        pn_plugin_add(world, def->plugins[i]);
    }
    game->began = !pn_world_stopped(world);
    return game;
}

pn_world* pn_game_world(const pn_game* game)
{
    return game->world;
}

static void poll_window(pn_game* game)
{
    pn_input_event event;
    while (pni_window_poll(game->window, &event)) {
        if (event.kind == PN_INPUT_MOUSE_MOVE || event.kind == PN_INPUT_TOUCH_DOWN) {
            event.position =
                pni_surface_to_canvas(game->world, pni_window_size(game->window), event.position);
        }
        pn_input_send(game->world, &event);
    }
    if (pni_window_closing(game->window)) {
        pn_world_stop(game->world, 0);
    }
}

static void present(pn_game* game)
{
    if (game->cursor_hidden == pn_cursor_visible(game->world)) {
        game->cursor_hidden = !game->cursor_hidden;
        pni_window_show_cursor(game->window, !game->cursor_hidden);
    }
    if (game->def.stats) {
        pni_renderer_overlay(game->world, pni_stats_overlay(&game->stats, game->world));
    }
    pni_renderer_show(game->world, pni_window_size(game->window));
    pni_window_present(game->window);
}

static int wait_for_ticks(pn_game* game)
{
    if (game->def.frames >= 0) {
        return 1;
    }
    double wait = pni_pace_wait(&game->pace, pni_now());
    if (wait > 0) {
        pni_sleep(wait);
    }
    return pni_pace_take(&game->pace, pni_now());
}

bool pn_game_step(pn_game* game)
{
    pn_world* world = game->world;
    if (pn_world_stopped(world) || pn_world_ticks(world) == game->def.frames) {
        return false;
    }
    int ticks = wait_for_ticks(game);
    double start = pni_now();
    if (game->window) {
        poll_window(game);
    }
    while (ticks > 0 && pn_world_tick(world)) {
        ticks--;
    }
    fflush(stdout);
    pn_world_frame(world, 1.0f / 60);
    game->stats.frames++;
    game->stats.busy_seconds += pni_now() - start;
    if (game->window && !pn_world_stopped(world)) {
        present(game);
    }
    return !pn_world_stopped(world);
}

static bool save_screenshot(pn_game* game, pn_error* error)
{
    if (!game->window && !open_window(game, NULL, error)) {
        return false;
    }
    pni_renderer_draw(game->world);
    pni_image picture = pni_renderer_read(game->world);
    bool saved = pni_image_write_png(&picture, game->def.screenshot, error);
    free(picture.pixels);
    return saved;
}

int pn_game_close(pn_game* game)
{
    pn_error error;
    if (game->began && game->def.screenshot && !save_screenshot(game, &error)) {
        pni_report_error(game->world, PN_LOG_ERROR, &error);
    }
    fflush(stdout);
    if (game->began && game->def.stats) {
        pni_stats_print(&game->stats, game->world);
    }
    int status = pn_world_status(game->world);
    pn_world_destroy(game->world);
    if (game->window) {
        pni_window_close(game->window);
    }
    free(game);
    return status;
}

int pn_run(const pn_game_def* def)
{
    pn_game* game = pn_game_open(def);
    while (pn_game_step(game)) {
    }
    return pn_game_close(game);
}
