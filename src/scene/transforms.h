// What the rest of the engine may ask of transforms beyond the public API.
#pragma once

#include "scene/stage.h"

/// Adds the system that keeps every pn_world_transform.
void pni_transforms_build(pni_stage* stage);

/// The entity's transform, or NULL, for a function that will write to it.
static inline pn_transform* pni_transform_edit(pn_world* world, pn_entity entity)
{
    pni_note_edit(world, entity);
    return pn_get(world, entity, &pn_transform_type);
}

/// The parent that the entity follows, or null. `transform` is the entity's.
pn_entity pni_transform_leader(const pn_world* world, pn_entity entity, const pn_transform* transform);

/// The local position that puts a follower of `leader` at a world point. Where the leader's scale leaves no
/// way to get there, it is `otherwise`.
pn_vec3 pni_position_below(const pn_world* world, pn_entity leader, pn_vec3 point, pn_vec3 otherwise);

/// The local rotation that gives a follower of `leader` a world rotation.
pn_vec3 pni_rotation_below(const pn_world* world, pn_entity leader, pn_vec3 rotation);

/// The world values of a follower of `leader` that has these local ones.
pn_vec3 pni_position_above(const pn_world* world, pn_entity leader, pn_vec3 position);
pn_vec3 pni_rotation_above(const pn_world* world, pn_entity leader, pn_vec3 rotation);
