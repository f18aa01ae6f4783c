// A game's frames: when they come, and what runs in them.
#include "app/game.h"
#include "base/system.h"
#include "ecs/world.h"
#include "platform/interrupt.h"
#include "render/renderer.h"
#include "render/settings.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

#define LONGEST_STALL 0.25 // seconds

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
    float blend;
} frame;

// Whether the loop follows a recording, or waits for a player to take over from one.
static bool is_replaying(const pn_game* game)
{
    return pni_screen_is_seen(&game->screen) ? game->replay && !game->controls.has_player
                                             : pni_replay_is_playing(game->replay);
}

// In whole microseconds, which a recording stores in few bytes.
static double frame_length(const pn_game* game, double now)
{
    double elapsed = fmin(now - game->frame_start, game->pace.frame_period + LONGEST_STALL);
    return game->stats.frames == 0 ? game->pace.period : round(elapsed * 1e6) / 1e6;
}

static bool has_live_peers(const pn_game* game)
{
    return !game->replay && pn_net_role_of(game->world) != PN_NET_OFFLINE;
}

// Each frame is still one tick, so those that are late follow each other at once.
static void keep_time_with_peers(pn_game* game)
{
    double now = pni_now();
    game->next_tick = now - game->next_tick > LONGEST_STALL ? now : game->next_tick;
    if (game->next_tick > now) {
        pni_sleep(game->next_tick - now);
    }
    game->next_tick += game->pace.period;
}

static void report_to_fleet(pn_game* game)
{
    if (!game->has_listened && has_live_peers(game) && pn_net_port(game->world) != 0) {
        game->has_listened = true;
        game->agones = pni_agones_open();
    }
    pni_agones_tick(game->agones);
}

static frame begin_frame(pn_game* game)
{
    pni_pace* pace = &game->pace;
    if (game->def.frames >= 0 || (is_replaying(game) && !pni_screen_is_seen(&game->screen))) {
        if (has_live_peers(game)) {
            keep_time_with_peers(game);
        }
        game->frame_start = pni_now();
        return (frame){1, pace->period, 1};
    }
    wait_for_frame(game);
    double now = pni_now();
    double elapsed = frame_length(game, now);
    game->frame_start = now;
    double fixed = pni_settings_of(game->world)->frame_time;
    if (fixed > 0) {
        int ticks = pni_pace_take_fixed(pace, fixed);
        return (frame){ticks, fixed, pni_pace_blend_fixed(pace)};
    }
    int ticks = pni_pace_take(pace, now);
    return (frame){ticks, elapsed, pni_pace_blend(pace, now)};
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
    if (is_replaying(game) && pni_screen_is_seen(&game->screen) && pni_controls_caption(&game->controls)) {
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
    if (pni_screen_is_seen(&game->screen)) {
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
    pni_world_set_blend(world, is_replaying(game) ? 1 : next.blend);
    is_replaying(game) ? replay_frame(game, next) : play_frame(game, next);
    if (!pni_replay_shows_progress(game->replay)) {
        fflush(stdout);
    }
    if (next.ticks > 0) {
        report_to_fleet(game);
    }
    game->stats.frames++;
    game->stats.busy_seconds += pni_now() - game->frame_start;
    if (game->screen.window && !game->is_test && !pn_world_stopped(world)) {
        present(game);
    }
    return !pn_world_stopped(world);
}

int pn_run(const pn_game_def* def)
{

    unsigned caught = pni_interrupts_catch();
    pn_game* game = pn_game_open(def);
    while (pn_game_step(game)) {
        int interrupt = pni_interrupts_heed();
        if (interrupt) {
            bool is_expected = interrupt == SIGTERM && pn_net_role_of(game->world) == PN_NET_SERVER;
            pn_world_stop(game->world, is_expected ? 0 : PNI_SIGNAL_STATUS + interrupt);
        }
    }
    int status = pn_game_close(game);
    fflush(stdout);
    pni_interrupts_release(caught);
    return status;
}
