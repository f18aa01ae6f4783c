// Opening a game, and its orderly end.
#include "app/game.h"

#include "app/online.h"
#include "base/json.h"
#include "base/system.h"
#include "ecs/world.h"
#include "pinion/pinion.h"
#include "render/renderer.h"
#include "render/settings.h"

#include <math.h>
#include <stdio.h>

static const char* setting(const char* name)
{
    const char* value = getenv(name);
    return value && value[0] ? value : NULL;
}

pn_game_def pn_game_defaults(void)
{
    pn_game_def def = {.world = pn_world_defaults(),
                       .window = pn_window_defaults(),
                       .frames = -1,
                       .screenshot = setting("PINION_SCREENSHOT"),
                       .record = setting("PINION_RECORD"),
                       .replay = setting("PINION_REPLAY"),
                       .password = setting("PINION_PASSWORD"),
                       .port = -1};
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

static bool has_code(const pn_game_def* def)
{
    return def->plugins || def->setup || def->update;
}

static bool open_screen(pn_game* game, pn_error* error)
{
    bool opened = pni_screen_open(&game->screen, error);
    if (opened && game->replay) {
        pn_system_set_enabled(game->world, "render", false); // it runs many frames for each that it shows
    }
    return opened;
}

static bool open_devices(pn_game* game, pn_error* error)
{
    if (!open_screen(game, error)) {
        return false;
    }
    if (!pni_screen_is_seen(&game->screen) && !game->replay && game->def.frames < 0 &&
        pni_settings_of(game->world)->frame_limit == 0) {
        return pni_fail(error, "there is no display, so the game would run unseen for ever; "
                               "give --frames N, perhaps with --screenshot F.png, or --headless");
    }
    pn_audio_open(game->world, PN_AUDIO_SPEAKERS);
    return true;
}

static void choose_first_scene(const pn_game* game, const pni_game_config* config)
{
    const char* scene = game->def.scene ? game->def.scene : config->initial_scene;
    if (!game->def.scene && (scene || !has_code(&game->def))) {
        pni_config_check_scene(game->world, config);
    }
    if (scene) {
        pn_scene_load(game->world, scene);
    }
}

static void configure(pn_game* game)
{
    pn_world* world = game->world;
    pn_window_set(world, &game->def.window);
    const pni_game_config* config = pni_config_load(world, !has_code(&game->def));
    if (!config->game_title && game->def.window.title) {
        pn_save_set_game(world, game->def.window.title);
    }
    choose_first_scene(game, config);
    pni_online_configure(world, &game->def, config);
    pn_window_settings settings = pn_window_get(world);
    settings.stats |= game->def.stats;
    settings.debug_draw |= game->def.debug_draw;
    pn_window_set(world, &settings);
}

static void call_update(pn_world* world, void* game)
{
    ((const pn_game*)game)->def.update(world, pn_world_delta(world));
}

static void add_code(pn_game* game)
{
    const pn_game_def* def = &game->def;
    for (size_t i = 0; def->plugins && def->plugins[i] && !pn_world_stopped(game->world); i++) {
        pn_plugin_add(game->world, def->plugins[i]);
    }
    if (def->update) {
        pn_system_add(game->world, &(pn_system){"game_update", PN_PHASE_FRAME, call_update, game});
    }
    if (def->setup && !pn_world_stopped(game->world)) {
        def->setup(game->world);
    }
}

static bool read_recording(pn_game* game, pn_error* error)
{
    if (game->def.record && game->def.replay) {
        return pni_fail(error, "a run can be recorded or replayed, but not both");
    }
    if (!game->def.replay && !game->is_test) {
        return true;
    }
    game->replay = pni_replay_open(&game->def, game->is_test, error);
    game->controls = (pni_controls){game->replay, game->def.take_over};
    game->screen.controls = game->replay ? &game->controls : NULL;
    return game->replay != NULL;
}

static const pn_type launch_type = {PN_TYPE(const pn_game_def*, "Launch")};

const char* pn_game_argument(const pn_world* world, size_t index)
{
    const pn_game_def* const* def = pn_resource(world, &launch_type);
    return def && (*def)->argument_count > 0 && index < (size_t)(*def)->argument_count
               ? (*def)->arguments[index]
               : NULL;
}

static void create_world(pn_game* game)
{
    const pn_game_def* def = &game->def;
    pn_world* world = pn_world_create(&def->world);
    game->world = game->screen.world = world;
    game->pace.period = 1.0 / pn_world_settings(world)->tick_rate;

    // First, so that input is latched before any other system of a frame reads it.
    pn_plugin_add(world, &pn_input_plugin);
    if (def->folder) {
        pn_project_set(world, def->folder);
    }
    pn_plugin_add(world, &pn_script_plugin);
    pn_script_arguments(world, def->argument_count, def->arguments);
    *(const pn_game_def**)pn_resource_add(world, &launch_type) = def;
}

// All that lies outside the game. The recorder comes last, so that a game which cannot open replaces no file.
static bool connect(pn_game* game, pn_error* error)
{
    const pn_game_def* def = &game->def;
    if ((def->input && !pn_input_play(game->world, def->input, error)) ||
        (!def->headless && !open_devices(game, error))) {
        return false;
    }
    if (def->record) {
        game->recorder = pni_recorder_open(game->world, def, error);
        return game->recorder != NULL;
    }
    return !game->replay || pni_replay_begin(game->replay, game->world, error);
}

static pn_game* open_game(const pn_game_def* def, bool is_test)
{
    pn_game* game = pni_alloc(sizeof *game);
    game->def = *def;
    game->is_test = is_test;
    game->screen = (pni_screen){.hidden = def->headless, .never_waits = def->frames >= 0};
    pn_error error;
    bool is_sound = read_recording(game, &error);
    create_world(game);
    if (is_sound) {
        configure(game);
    }
    if (!is_sound || (!pn_world_stopped(game->world) && !connect(game, &error))) {
        pni_report_error(game->world, PN_LOG_ERROR, &error);
    }
    add_code(game);
    if (!pn_world_stopped(game->world)) {
        pni_online_start(game->world, &game->def);
    }
    game->began = !pn_world_stopped(game->world);
    if (game->recorder) {
        pni_recorder_opened(game->recorder);
    } else if (game->replay) {
        pni_replay_opened(game->replay);
    }
    return game;
}

pn_game* pn_game_open(const pn_game_def* def)
{
    return open_game(def, false);
}

pn_game* pni_game_open_for_test(const pn_game_def* def)
{
    return open_game(def, true);
}

pn_world* pn_game_world(const pn_game* game)
{
    return game->world;
}

static const char* screenshot_path(const pn_game* game)
{
    return game->def.screenshot ? game->def.screenshot : pni_settings_of(game->world)->screenshot;
}

bool pni_game_picture(pn_game* game, pni_image* picture, pn_error* error)
{
    if (!game->screen.window && !open_screen(game, error)) {
        return false;
    }
    pni_world_set_blend(game->world, 1);
    pni_renderer_expect(game->world, (pni_size){0});
    pni_renderer_draw(game->world);
    *picture = pni_renderer_read(game->world);
    return true;
}

static bool save_screenshot(pn_game* game, pn_error* error)
{
    // A render hook could change the settings.
    char* path = pni_copy_text(screenshot_path(game));
    pni_image picture = {0};
    bool saved = pni_game_picture(game, &picture, error) && pni_image_write_png(&picture, path, error);
    free(picture.pixels);
    free(path);
    return saved;
}

int pn_game_close(pn_game* game)
{
    if (game->recorder) {
        pni_recorder_close(game->recorder);
    } else if (game->replay) {
        pni_replay_end(game->replay);
    }
    pn_error error;
    if (game->began && !game->is_test && screenshot_path(game) && !save_screenshot(game, &error)) {
        pni_report_error(game->world, PN_LOG_ERROR, &error);
    }
    fflush(stdout);
    if (game->began && !game->is_test && (game->def.stats || pni_settings_of(game->world)->stats)) {
        pni_stats_print(&game->stats, game->world);
    }
    int status = pn_world_status(game->world);
    pn_world_destroy(game->world);
    pni_agones_close(game->agones);
    pni_window_close(game->screen.window);
    pni_replay_free(game->replay);
    free(game);
    return status;
}
