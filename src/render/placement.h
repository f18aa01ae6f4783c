// Where an entity is shown in a frame, and what it has from its ancestors.
#pragma once

#include "pinion/sprite.h"
#include "render/trail.h"
#include "scene/plane.h"
#include "scene/stage.h"

typedef struct pni_placement {
    pni_affine frame; ///< From its own units to metres of the world, or to pixels if it is `on_screen`.
    float z;
    float opacity;
    float inherited_opacity; ///< What its children start from.
    pn_vec2 anchor;          ///< The origin of its ScreenSpace.
    bool visible;
    bool on_screen;
} pni_placement;

/// The components that place an entity. Any may be NULL.
typedef struct pni_placing {
    const pn_transform* transform;
    const pn_opacity* opacity;
    const pn_screen_space* space;
} pni_placing;

/// Starts as all zeros.
typedef struct pni_placer {
    pn_world* world;
    const pni_trails* trails; ///< NULL in a frame that shows the last tick as it is.
    uint32_t ticks;
    float blend;
    pn_vec2 canvas;
    float longest_glide[2]; ///< In the world and on the screen.

    uint32_t frame;
    PNI_ARRAY(struct pni_placed) parents; ///< By the index of their entity.
    pni_entities lineage;
} pni_placer;

#define PNI_TOP_PLACEMENT \
    ((pni_placement){PNI_AFFINE_IDENTITY, .opacity = 1, .inherited_opacity = 1, .visible = true})

/// Call it once a frame. `scale` is the pixels of the canvas in a metre.
void pni_placer_begin(pni_placer* placer, pn_world* world, float blend, float scale);
void pni_placer_free(pni_placer* placer);

/// Each actor is worked out once a frame. Good until the next call.
const pni_placement* pni_place_actor(pni_placer* placer, pn_entity actor);

/// From the space of a transform that has this pose to its parent's.
pni_affine pni_turned_frame(const pn_transform* transform, pni_flat_pose pose);

/// `parent` is NULL at the top level.
static inline pni_placement pni_place_below(const pni_placer* placer, const pni_placement* parent,
                                            pn_entity entity, pni_placing own)
{
    pni_placement placed = parent ? *parent : PNI_TOP_PLACEMENT;
    placed.opacity = placed.inherited_opacity;
    if (own.opacity && !own.opacity->internal.disabled) {
        placed.opacity *= own.opacity->alpha > 0 ? PNI_MIN(own.opacity->alpha, 1) : 0;
        placed.inherited_opacity = own.opacity->inherit ? placed.opacity : placed.inherited_opacity;
    }
    bool is_anchored = own.space && !own.space->internal.disabled;
    if (is_anchored) {
        placed.on_screen = true;
        placed.anchor =
            (pn_vec2){own.space->anchor.x * placer->canvas.x, own.space->anchor.y * placer->canvas.y};
    }
    const pn_transform* transform = own.transform;
    bool follows = parent && !is_anchored && (!transform || transform->relative);
    pni_affine local = PNI_AFFINE_IDENTITY;
    if (transform) {
        pni_flat_pose pose = pni_trail_pose(placer->trails, entity, transform, placer->ticks, placer->blend,
                                            placer->longest_glide[placed.on_screen]);
        bool is_turned = pose.rotation != 0 || transform->rotation.x != 0 || transform->rotation.y != 0;
        local = is_turned ? pni_turned_frame(transform, pose)
                          : (pni_affine){{pose.scale.x, 0}, {0, pose.scale.y}, pose.position};
        placed.z = transform->position.z + (follows ? parent->z : 0);
        placed.visible &= transform->visible;
    }
    if (follows) {
        placed.frame = pni_affine_multiply(&parent->frame, &local);
    } else {
        placed.frame = (pni_affine){local.x, local.y, pn_vec2_add(local.origin, placed.anchor)};
    }
    return placed;
}

/// The query whose chunks pni_place_row takes.
static inline pn_query pni_placed_query(const pn_type* type)
{
    return (pn_query){
        .with = {type},
        .optional = {&pn_transform_type, &pn_opacity_type, &pn_screen_space_type, &pni_actor_type}};
}

/// False if the entity cannot be seen.
static inline bool pni_place_row(pni_placer* placer, const pn_chunk* chunk, size_t row,
                                 pni_placement* placement)
{
    const pn_transform* transforms = chunk->optional[0];
    const pn_opacity* opacities = chunk->optional[1];
    const pn_screen_space* spaces = chunk->optional[2];
    const pni_actor* actors = chunk->optional[3];
    if (transforms) {
        pn_entity parent = actors ? actors[row].parent : 0;
        pni_placing own = {&transforms[row], opacities ? &opacities[row] : NULL,
                           spaces ? &spaces[row] : NULL};
        *placement = pni_place_below(placer, parent ? pni_place_actor(placer, parent) : NULL,
                                     chunk->entities[row], own);
    } else {
        *placement = *pni_place_actor(placer, pn_actor_of(placer->world, chunk->entities[row]));
    }
    return placement->visible && placement->opacity > 0;
}
