// What lies at a place in a view.
#pragma once

#include "model/bodies.h"
#include "model/eye.h"
#include "model/scene.h"

enum {
    /// In a scene with more actors, only those that are selected have icons and outlines; and no more of
    /// those.
    ED_MOST_DECORATED = 2000
};

typedef enum ed_badge {
    ED_NO_BADGE,
    ED_PLAIN_BADGE,
    ED_CAMERA_BADGE,
    ED_LIGHT_BADGE,
    ED_SOUND_BADGE,
    ED_PARTICLE_BADGE,
} ed_badge;

/// The icon that stands for an actor which draws nothing.
ed_badge ed_badge_of(const ed_stage* stage, pn_entity actor);

/// The last of the selection, up to the limit; none if it is another scene's. They are borrowed.
ed_actors ed_shown_selection(const ed_scene* scene);

/// Those that get icons and outlines. The caller frees the items.
ed_actors ed_decorated_actors(const ed_scene* scene);

typedef struct ed_hit {
    pn_entity entity; ///< Or null.
    pn_vec3 point;
} ed_hit;

/// The actor whose icon is within `reach` pixels, or else whose body is there; or NULL.
ed_actor* ed_pick(const ed_scene* scene, const ed_eye* eye, pn_vec2 pixel, float reach);

/// The instance that the actor has come with, or else itself.
ed_actor* ed_actor_whole(ed_actor* actor);

/// Adds to the selection each whole actor that has a body or an icon all within the box of two pixels.
void ed_select_within(const ed_scene* scene, const ed_eye* eye, pn_vec2 from, pn_vec2 to);

/// Whether the pixel of a 2D view lies in the box of a selected actor.
bool ed_selection_holds(const ed_scene* scene, const ed_eye* eye, pn_vec2 pixel);

/// Where a dropped file goes: in 3D, on what is there, or else on the ground.
pn_vec3 ed_drop_point(const ed_stage* stage, const ed_eye* eye, pn_vec2 pixel);
