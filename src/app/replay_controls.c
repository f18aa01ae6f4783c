#include "app/replay_controls.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>

enum {
    SLOWEST = -4,
    FASTEST = 5,
};

void pni_controls_handle(pni_controls* controls, const pn_input_event* event)
{
    switch (event->kind == PN_INPUT_KEY_DOWN ? event->code : PN_KEY_NONE) {
    case PN_KEY_SPACE:
        controls->is_paused = !controls->is_paused;
        break;
    case PN_KEY_RIGHT:
        controls->is_paused = true;
        controls->steps++;
        break;
    case PN_KEY_UP:
        controls->speed = PNI_MIN(controls->speed + 1, FASTEST);
        break;
    case PN_KEY_DOWN:
        controls->speed = PNI_MAX(controls->speed - 1, SLOWEST);
        break;
    case PN_KEY_RETURN:
        controls->has_player = !pni_replay_is_playing(controls->replay);
        controls->takes_over = !controls->takes_over;
        break;
    case PN_KEY_H:
        controls->is_hidden = !controls->is_hidden;
        break;
    case PN_KEY_ESCAPE:
        controls->wants_to_quit = true;
        break;
    default:
        break;
    }
}

void pni_controls_run(pni_controls* controls, pn_world* world, int ticks, int64_t last_tick)
{
    controls->ticks_due += controls->steps + (controls->is_paused ? 0 : ldexp(ticks, controls->speed));
    controls->steps = 0;
    if (controls->wants_to_quit) {
        pn_world_stop(world, 0);
    }
    while (controls->ticks_due >= 1 && pni_replay_is_playing(controls->replay) && !pn_world_stopped(world) &&
           pn_world_ticks(world) != last_tick) {
        pni_replay_tick(controls->replay, controls->takes_over ? PNI_PLAYER : PNI_WATCHER);
        controls->ticks_due -= 1;
    }
}

const char* pni_controls_caption(pni_controls* controls)
{
    if (!pni_replay_is_playing(controls->replay)) {
        return "The replay has ended. Press Enter to play on; nothing will be saved.\n";
    }
    pni_replay_progress progress = pni_replay_progress_of(controls->replay);
    char pace[16] = "paused";
    if (!controls->is_paused) {
        snprintf(pace, sizeof pace, "speed %s%d", controls->speed < 0 ? "1/" : "", 1 << abs(controls->speed));
    }
    snprintf(controls->caption, sizeof controls->caption,
             "Replay: tick %lld of %lld, %s%s\n"
             "Space pauses, → steps, ↑ ↓ change speed, H hides this\n"
             "Enter: %s\n",
             (long long)PNI_MAX(progress.tick - 1, 0), (long long)progress.ticks - 1, pace,
             progress.has_diverged ? ", diverged" : "",
             controls->takes_over ? "you will take over at the end" : "take over at the end");
    return controls->is_hidden ? NULL : controls->caption;
}
