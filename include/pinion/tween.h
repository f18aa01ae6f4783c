// Tweens move a number, a vector, a rotation or a colour to another value over time. They run in each tick,
// after the updates and the timers and before the late updates.
//
//     pn_tween_start(world, &(pn_tween_def){door, .field = "y", .to = PN_AMOUNT(-2), .seconds = 0.5f});
//
// They follow game time, except on actors that are drawn on the screen, so that menus move in a pause.
#pragma once

#include "pinion/easing.h"
#include "pinion/world.h"

PN_BEGIN_C

/// Runs tweens, and registers Tween and Animation.
extern const pn_plugin pn_anim_plugin;

/// The value of a field, or none if `count` is 0. One number stands for every axis of a vector, and for a
/// rotation about Z. Two leave a z alone. A colour has three or four, from 0 to 255.
typedef struct pn_amount {
    int count;
    double numbers[4];
} pn_amount;

/// Initialises a pn_amount: `.to = PN_AMOUNT(3, 4)`.
#define PN_AMOUNT(...)                                           \
    {                                                            \
        (int)(sizeof((double[]){__VA_ARGS__}) / sizeof(double)), \
        {                                                        \
            __VA_ARGS__                                          \
        }                                                        \
    }

/// An easing of the game's own. `progress` lies between 0 and 1.
typedef double pn_easing_fn(pn_world* world, double progress, void* context);

/// One step of a tween.
typedef struct pn_tween_def {
    pn_entity entity;    ///< That holds the component. Null for a resource.
    const pn_type* type; ///< NULL for the transform.
    const char* field;   ///< Such as "scale", or "color.a" for one axis. NULL for a step that only waits.

    /// Give `from`, or one of `to` and `by`, or both. The end that is left out is the value that the field
    /// has when the step begins.
    pn_amount from, to, by;

    float seconds;
    float delay; ///< Seconds. That of a tween's first step does not repeat.
    pn_easing easing;
    pn_easing_fn* custom_easing; ///< If set, it takes the place of `easing`.
    void* context;               ///< For `custom_easing`.
    bool direct; ///< A rotation passes through all the degrees between its ends, not the short way.
} pn_tween_def;

/// Never used again by its world. Every function ignores zero, and the id of a tween that has ended.
typedef uint64_t pn_tween_id;

/// A step that begins takes its field from any other tween that is driving it. The tween waits while the
/// actor of its first step is inactive, and stops with that actor, or else with the scene. It is not saved.
/// A definition that cannot work is a fault, and gives zero.
pn_tween_id pn_tween_start(pn_world* world, const pn_tween_def* def);

/// These add a step after all the others, or beside the last. They return `tween`.
pn_tween_id pn_tween_then(pn_world* world, pn_tween_id tween, const pn_tween_def* def);
pn_tween_id pn_tween_also(pn_world* world, pn_tween_id tween, const pn_tween_def* def);

/// `context` is that of the tween's settings.
typedef void pn_tween_fn(pn_world* world, void* context);

/// How a whole tween plays.
typedef struct pn_tween_settings {
    int times;   ///< 1. How often it plays; 0 for ever.
    float speed; ///< 1. A negative one runs back toward the start, and ends there.
    bool yoyo;   ///< Each time is there and back.
    bool paused;
    bool unscaled;       ///< It ignores the time scale and the pause wherever it is.
    pn_tween_fn* on_end; ///< Called when it has run to its end, and not if it stops before.
    void* context;
} pn_tween_settings;

/// Write them freely. NULL once the tween has ended, and good until then.
pn_tween_settings* pn_tween_settings_of(pn_world* world, pn_tween_id tween);

/// Leaves the fields where they are.
void pn_tween_stop(pn_world* world, pn_tween_id tween);

/// Sets the fields to their last values, and calls `on_end`.
void pn_tween_finish(pn_world* world, pn_tween_id tween);

/// One step that a scene can hold, and that is saved. It raises "OnTweenEnd".
typedef struct pn_tween {
    pn_entity target; ///< Null for its own actor.
    char* component;  ///< A key or the name of a type, which may be a script's. NULL for the transform.
    char* field;
    pn_list from, to; ///< Of floats, as in a pn_amount. An empty one is the value that the field starts with.
    bool relative;    ///< `to` is added to the start.
    float duration;   ///< 1 second.
    float delay;
    float speed; ///< 1.
    pn_easing easing;
    pn_easing_fn* custom_easing; ///< If set, it takes the place of `easing`. It is neither saved nor cloned.
    void* context;
    bool loop, yoyo;
    bool shortest; ///< True: a rotation takes the short way.
    bool unscaled;
    char* next;   ///< The key of a Tween on the same actor, which plays after this one.
    bool playing; ///< True. It is false once the tween has ended.
    float elapsed;
    pn_list origin; ///< Of floats: what the field was when it started.

    struct {
        bool disabled;
        double elapsed;
        struct pni_tween_link* link;
    } internal;
} pn_tween;

/// The component "Tween".
extern const pn_type pn_tween_type;

PN_END_C
