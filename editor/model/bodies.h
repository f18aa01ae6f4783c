// Where a view shows things, and how large they are. What is on the game's screen is shown in the 2D world,
// within the frame that the game's camera sees.
#pragma once

#include "pinion/actor.h"
#include "pinion/mesh.h"

#include <math.h>

/// One of the two sides of a world. It is good until the world changes.
typedef struct ed_stage {
    pn_world* world;
    bool is_3d;
    pn_matrix canvas; ///< From its pixels to the 2D world.
} ed_stage;

ed_stage ed_stage_of(pn_world* world, bool is_3d);
bool ed_world_is_3d(pn_world* world);

/// How many pixels make a unit of a 2D game that counts in pixels; or 0 for one that counts in metres.
float ed_world_pixel_scale(pn_world* world);

/// From the entity's space to the stage's. A widget's origin is its centre.
pn_matrix ed_stage_place(const ed_stage* stage, pn_entity entity);

/// The same for the space that its transform is in.
pn_matrix ed_stage_above(const ed_stage* stage, pn_entity entity);

/// A box around something that is drawn.
typedef struct ed_body {
    pn_entity entity;
    const pn_type* type;
    bool is_on_screen; ///< Of the game.
    pn_matrix place;
    pn_bounds box;
    const struct pni_mesh* mesh; ///< In the same space, or NULL.
    int32_t sorting_order;
} ed_body;

typedef void ed_body_fn(const ed_body* body, void* context);

/// Visits all that are visible.
void ed_bodies_each(const ed_stage* stage, ed_body_fn* visit, void* context);

/// Whether it has a component that is drawn, on either side.
bool ed_entity_draws(const pn_world* world, pn_entity entity);

/// Inside out, and grows to hold what it is joined with.
#define ED_NO_BOUNDS ((pn_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/// Around the actor and what is below it, in its own space; but a widget's is its own rectangle. It looks at
/// no more than `*budget` entities, and counts that down. False if they draw nothing.
bool ed_actor_box(const ed_stage* stage, pn_entity actor, size_t* budget, pn_bounds* box);

/// Around all bodies. False if there is none.
bool ed_stage_box(const ed_stage* stage, pn_bounds* box);

/// The same without the few that reach far beyond the rest, such as a sea or clouds.
bool ed_stage_heart(const ed_stage* stage, pn_bounds* box);

/// Corner 0 to 7: the bits choose the greater x, y and z.
pn_vec3 ed_box_corner(pn_bounds box, int index);
