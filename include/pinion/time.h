// Game time. Ticks always come at the same rate, and scripts and systems run in each. The scale says how much
// game time passes in one, and so what pn_world_delta gives.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// The most seconds of game time in one of real time.
#define PN_MAX_TIME_SCALE 100

/// From the next tick. One that is not from 0 to PN_MAX_TIME_SCALE is refused with a warning.
void pn_time_set_scale(pn_world* world, float scale);
float pn_time_scale(const pn_world* world);

/// From the next tick no game time passes, whatever the scale.
void pn_time_set_paused(pn_world* world, bool paused);
bool pn_time_paused(const pn_world* world);

/// pn_world_delta as if there were no scale and no pause, for menus.
float pn_time_unscaled_delta(const pn_world* world);

/// The seconds of game time in all completed ticks.
double pn_time_elapsed(const pn_world* world);

// Timers come with pn_scene_plugin. They go off in the tick nearest to their time, between the updates and
// the late updates, and as often as they are due, up to 100 times in one tick.

/// Raises "OnTimeout" after a while, and is saved with its scene.
typedef struct pn_timer {
    float seconds; ///< 1.
    bool repeating;
    bool running;  ///< True. It is false once a timer that does not repeat has gone off.
    bool unscaled; ///< It ignores the scale and the pause.
    float elapsed;

    struct {
        bool disabled;
    } internal;
} pn_timer;

/// The component "Timer".
extern const pn_type pn_timer_type;

/// Never zero, and never used again by its world.
typedef uint64_t pn_alarm;

/// `context` is that of the alarm's definition.
typedef void pn_alarm_fn(pn_world* world, pn_alarm alarm, void* context);

/// A call after a delay. It is not saved.
typedef struct pn_alarm_def {
    float seconds;
    pn_alarm_fn* call;
    void* context;
    bool repeating;
    bool unscaled;

    /// It waits while this actor is inactive, and ends with it. Without one it ends with the scene.
    pn_entity owner;

    /// If set, it is called once the alarm has ended, for whatever reason.
    pn_alarm_fn* end;
} pn_alarm_def;

/// Alarms that are due in one tick go off in the order in which they were set.
pn_alarm pn_alarm_set(pn_world* world, const pn_alarm_def* def);

/// False if it has ended already.
bool pn_alarm_cancel(pn_world* world, pn_alarm alarm);

PN_END_C
