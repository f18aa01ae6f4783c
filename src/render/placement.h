// Where an entity is shown in a frame, and what it has from its ancestors.
#pragma once

#include "pinion/sprite.h"
#include "render/drawing.h"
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

/// Starts as all zeros.
typedef struct pni_placer {
    pn_world* world;
    const pni_stage* stage;
    const pni_widget_host* widgets;
    const pni_trails* trails; ///< NULL in a frame that shows the last tick as it is.
    uint32_t ticks;
    float blend;
    pn_vec2 canvas;
    float longest_glide[2]; ///< In the world and on the screen.

    uint32_t frame;
    PNI_ARRAY(struct pni_placed) parents; ///< By the index of their entity.
    pni_entities lineage;
} pni_placer;

/// Call it once a frame. `scale` is the pixels of the canvas in a metre.
void pni_placer_begin(pni_placer* placer, pn_world* world, float blend, float scale);
void pni_placer_free(pni_placer* placer);

/// From the space of a transform that has this pose to its parent's.
pni_affine pni_turned_frame(const pn_transform* transform, pni_flat_pose pose);

/// From the entity's space to its parent's, as this frame shows it.
static inline pni_affine pni_local_frame(const pni_placer* placer, pn_entity entity,
                                         const pn_transform* transform, bool on_screen)
{
    pni_flat_pose pose = pni_trail_pose(placer->trails, entity, transform, placer->ticks, placer->blend,
                                        placer->longest_glide[on_screen]);
    if (pose.rotation != 0 || transform->rotation.x != 0 || transform->rotation.y != 0) {
        return pni_turned_frame(transform, pose);
    }
    return (pni_affine){{pose.scale.x, 0}, {0, pose.scale.y}, pose.position};
}

/// The query whose chunks pni_place_row takes.
static inline pn_query pni_placed_query(const pni_placer* placer, const pn_type* type)
{
    return (pn_query){.with = {type},
                      .optional = {&pn_transform_type, &pn_opacity_type, &pn_screen_space_type,
                                   &pni_actor_type, placer->widgets ? placer->widgets->marker : NULL}};
}

/// Whether the entity has only its own transform to go by, as most do.
static inline bool pni_stands_alone(const pni_placer* placer, const pn_chunk* chunk, size_t row)
{
    return chunk->optional[0] && !chunk->optional[1] && !chunk->optional[2] && !chunk->optional[4] &&
           !(chunk->optional[3] && pni_actor_has_parent(placer->stage, chunk->entities[row]));
}

/// False if the entity cannot be seen.
bool pni_place_row(pni_placer* placer, const pn_chunk* chunk, size_t row, pni_placement* placement);
