// What the plugin and `pinion check` need of the two components.
#pragma once

#include "anim/port.h"
#include "pinion/animation.h"

enum {
    PNI_MAX_PLAY_SPEED = 100
};

/// A field holds a time as a float, which would drift if ticks were added to it. So they are added to a
/// double, which counts for as long as nobody has written to the field.
static inline double pni_precise_time(float field, double kept)
{
    return (float)kept == field ? kept : field;
}

/// Until then, what a script makes in OnStart may be missing.
static inline bool pni_has_started(const pn_world* world, pn_entity actor)
{
    return pn_actor_id(world, actor) < pni_stage_of(world)->first_unstarted_id;
}

/// Tells the actor's Animations that the nodes of its Model have been made anew.
void pni_animations_forget(pn_world* world, pn_entity actor);

// Systems
void pni_animations_run(pn_world* world, void* context);
void pni_tween_components_run(pn_world* world, void* context);

/// The component that a Tween names.
bool pni_tween_find_subject(const pn_world* world, pn_entity entity, const pn_tween* tween,
                            pni_subject* subject, pn_error* error);

/// Opens its field, and sees that its values suit it.
bool pni_tween_open(pn_world* world, const pni_subject* subject, const pn_tween* tween, pni_port* port,
                    pn_error* error);

/// The entity that holds the Tween that `next` names.
bool pni_tween_find_next(const pn_world* world, pn_entity entity, const pn_tween* tween, pn_entity* next,
                         pn_error* error);

/// `file` may be NULL.
void pni_tween_report(pn_world* world, const char* file, pn_entity entity, const pn_error* error);
