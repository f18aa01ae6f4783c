// Opening a game, its loop, and its orderly end.
#include "app/game.h"

#include "app/config.h"
#include "app/pace.h"
#include "app/recorder.h"
#include "app/screen.h"
#include "app/stats.h"
#include "base/json.h"
#include "base/system.h"
#include "ecs/world.h"
#include "pinion/pinion.h"
#include "platform/interrupt.h"
#include "render/renderer.h"
#include "render/settings.h"

#include <math.h>
#include <stdio.h>

struct pn_game {
    pn_game_def def;
    pn_world* world;
    pni_screen screen;
    bool began; // it opened without a fault
    double frame_start;
    pni_pace pace;
    pni_stats stats;
    pni_recorder* recorder; // or NULL
    pni_replay* replay;     // or NULL
    pni_controls controls;
    bool is_test;
};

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
                       .replay = setting("PINION_REPLAY")};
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

static bool is_seen(const pn_game* game)
{
    return game->screen.window && pni_window_is_seen(game->screen.window);
}

static bool open_screen(pn_game* game, pn_error* error)
{
    bool opened = pni_screen_open(&game->screen, error);
    if (opened && game->replay) {
        pn_system_enable(game->world, "render", false); // it runs many frames for each that it shows
    }
    return opened;
}

static bool open_devices(pn_game* game, pn_error* error)
{
    if (!open_screen(game, error)) {
        return false;
    }
    if (!is_seen(game) && !game->replay && game->def.frames < 0 &&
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
    pn_window_settings settings = pn_window_get(world);
    settings.stats |= game->def.stats;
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

pni_replay* pni_game_replay(const pn_game* game)
{
    return game->replay;
}

pn_world* pn_game_world(const pn_game* game)
{
    return game->world;
}

// A window that is covered, or a driver that ignores vsync, does not hold frames back. So the loop does, at a
// little over the display's rate, which a vsync that works never notices.
static double frame_period(const pn_game* game)
{
    const double headroom = 1.05;
    const pn_window_settings* settings = pni_settings_of(game->world);
    double period = settings->frame_cap > 0 ? 1.0 / settings->frame_cap : 0;
    if (game->screen.window && settings->vsync) {
        period = fmax(period, 1 / (headroom * pni_window_refresh_rate(game->screen.window)));
    }
    return period;
}

static void wait_for_frame(pn_game* game)
{
    pni_pace* pace = &game->pace;
    pace->frame_period = frame_period(game);
    bool follows_ticks =
        !game->screen.window && pace->frame_period == 0 && pni_settings_of(game->world)->frame_time == 0;
    double wait = follows_ticks ? pni_pace_wait(pace, pni_now()) : pni_pace_book_frame(pace, pni_now());
    if (wait > 0) {
        pni_sleep(wait);
    }
}

typedef struct frame {
    int ticks;
    double seconds;
} frame;

// Whether the loop follows a recording, or waits for a player to take over from one.
static bool is_replaying(const pn_game* game)
{
    return is_seen(game) ? game->replay && !game->controls.has_player : pni_replay_is_playing(game->replay);
}

// In whole microseconds, which a recording stores in few bytes.
static double frame_length(const pn_game* game, double now)
{
    const double longest_stall = 0.25;
    double elapsed = fmin(now - game->frame_start, game->pace.frame_period + longest_stall);
    return game->stats.frames == 0 ? game->pace.period : round(elapsed * 1e6) / 1e6;
}

static frame begin_frame(pn_game* game)
{
    pni_pace* pace = &game->pace;
    if (game->def.frames >= 0 || (is_replaying(game) && !is_seen(game))) {
        game->frame_start = pni_now();
        return (frame){1, pace->period};
    }
    wait_for_frame(game);
    double now = pni_now();
    double elapsed = frame_length(game, now);
    game->frame_start = now;
    double fixed = pni_settings_of(game->world)->frame_time;
    if (fixed > 0) {
        return (frame){pni_pace_take_fixed(pace, fixed), fixed};
    }
    return (frame){pni_pace_take(pace, now), elapsed};
}

static bool is_over(const pn_game* game)
{
    if (pn_world_stopped(game->world)) {
        return true;
    }
    if (game->def.frames >= 0) {
        return (game->replay ? pn_world_ticks(game->world) : game->stats.frames) >= game->def.frames;
    }
    int32_t limit = pni_settings_of(game->world)->frame_limit;
    return !game->replay && limit > 0 && game->stats.frames >= limit;
}

static void present(pn_game* game)
{
    if (game->replay) {
        pni_renderer_draw(game->world);
    }
    if (pni_settings_of(game->world)->stats) {
        pni_renderer_overlay(game->world, pni_stats_overlay(&game->stats, game->world), false);
    }
    if (is_replaying(game) && is_seen(game) && pni_controls_caption(&game->controls)) {
        pni_renderer_overlay(game->world, pni_controls_caption(&game->controls), true);
    }
    pni_screen_present(&game->screen);
}

static void play_frame(const pn_game* game, frame next)
{
    for (int i = 0; i < next.ticks && !pn_world_stopped(game->world); i++) {
        game->recorder ? pni_recorder_tick(game->recorder) : (void)pn_world_tick(game->world);
    }
    if (game->recorder && !pn_world_stopped(game->world)) {
        pni_recorder_frame(game->recorder, (float)next.seconds);
    } else {
        pn_world_frame(game->world, (float)next.seconds);
    }
}

static void replay_frame(pn_game* game, frame next)
{
    if (is_seen(game)) {
        pni_controls_run(&game->controls, game->world, next.ticks, game->def.frames);
    } else {
        pni_replay_tick(game->replay, game->is_test ? PNI_PLAYER : PNI_NOBODY);
    }
}

bool pn_game_step(pn_game* game)
{
    if (is_over(game)) {
        return false;
    }
    pn_world* world = game->world;
    frame next = begin_frame(game);
    if (game->screen.window) {
        pni_screen_poll(&game->screen);
    }
    is_replaying(game) ? replay_frame(game, next) : play_frame(game, next);
    if (!pni_replay_shows_progress(game->replay)) {
        fflush(stdout);
    }
    game->stats.frames++;
    game->stats.busy_seconds += pni_now() - game->frame_start;
    if (game->screen.window && !game->is_test && !pn_world_stopped(world)) {
        present(game);
    }
    return !pn_world_stopped(world);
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
    pni_window_close(game->screen.window);
    pni_replay_free(game->replay);
    free(game);
    return status;
}

int pn_run(const pn_game_def* def)
{

    unsigned caught = pni_interrupts_catch();
    pn_game* game = pn_game_open(def);
    while (pn_game_step(game)) {
        int interrupt = pni_interrupts_heed();
        if (interrupt) {
            pn_world_stop(game->world, PNI_SIGNAL_STATUS + interrupt);
        }
    }
    int status = pn_game_close(game);
    fflush(stdout);
    pni_interrupts_release(caught);
    return status;
}
