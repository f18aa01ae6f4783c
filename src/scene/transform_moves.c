// Moving, turning and aiming an entity.
#include "scene/matrix.h"
#include "scene/transforms.h"

static pn_matrix world_axes(const pn_world* world, pn_entity entity)
{
    return pni_rotation_matrix(pn_transform_world_rotation(world, entity));
}

// Taken from zero or added to it, no part of an axis is -0.

pn_vec3 pn_transform_forward(const pn_world* world, pn_entity entity)
{
    return pn_vec3_subtract((pn_vec3){0}, world_axes(world, entity).z);
}

pn_vec3 pn_transform_right(const pn_world* world, pn_entity entity)
{
    return pn_vec3_add((pn_vec3){0}, world_axes(world, entity).x);
}

pn_vec3 pn_transform_up(const pn_world* world, pn_entity entity)
{
    return pn_vec3_add((pn_vec3){0}, world_axes(world, entity).y);
}

void pn_transform_translate_to(pn_world* world, pn_entity entity, pn_vec3 position, pn_space space)
{
    pn_transform* transform = pni_transform_edit(world, entity);
    if (transform) {
        pn_entity leader = space == PN_WORLD ? pni_transform_leader(world, entity, transform) : 0;
        transform->position = pni_position_below(world, leader, position, transform->position);
    }
}

// The offset is brought into the parent's space, not the position into the world's: that would round it
// twice.
void pn_transform_translate_by(pn_world* world, pn_entity entity, pn_vec3 offset, pn_space space)
{
    pn_transform* transform = pni_transform_edit(world, entity);
    if (!transform) {
        return;
    }
    if (space == PN_LOCAL) {
        offset = pn_matrix_vector(world_axes(world, entity), offset);
    }
    pn_entity leader = pni_transform_leader(world, entity, transform);
    pn_matrix inverse = PN_IDENTITY;
    if (!leader || pn_matrix_invert(pni_matrix_inflate(pn_transform_world_matrix(world, leader)), &inverse)) {
        transform->position = pn_vec3_add(transform->position, pn_matrix_vector(inverse, offset));
    }
}

void pn_transform_rotate_to(pn_world* world, pn_entity entity, pn_vec3 rotation, pn_space space)
{
    pn_transform* transform = pni_transform_edit(world, entity);
    if (transform) {
        pn_entity leader = space == PN_WORLD ? pni_transform_leader(world, entity, transform) : 0;
        transform->rotation = pni_rotation_below(world, leader, rotation);
    }
}

void pn_transform_rotate_by(pn_world* world, pn_entity entity, pn_vec3 turn, pn_space space)
{
    pn_transform* transform = pni_transform_edit(world, entity);
    if (transform && space == PN_LOCAL) {
        transform->rotation = pni_rotation_combine(transform->rotation, turn);
    } else if (transform) {
        pn_vec3 rotation = pni_rotation_combine(turn, pn_transform_world_rotation(world, entity));
        pn_transform_rotate_to(world, entity, rotation, PN_WORLD);
    }
}

void pn_transform_scale_by(pn_world* world, pn_entity entity, pn_vec3 factors)
{
    pn_transform* transform = pni_transform_edit(world, entity);
    if (transform) {
        transform->scale = pni_vec3_multiply(transform->scale, factors);
    }
}

// The scale comes last, since how the ancestors stretch an axis depends on where it points.
void pn_transform_set_world_pose(pn_world* world, pn_entity entity, pn_pose pose)
{
    pn_transform_translate_to(world, entity, pose.position, PN_WORLD);
    pn_transform_rotate_to(world, entity, pose.rotation, PN_WORLD);
    pn_transform_scale_to(world, entity, pose.scale, PN_WORLD);
}

// When the view is along `up`, any right will do. This is the one that a camera has after tipping over.
static pn_vec3 right_of_view(pn_vec3 back, pn_vec3 up)
{
    const float least_sine = 1e-5f;
    pn_vec3 right = pn_vec3_cross(pn_vec3_normalize(up), back);
    if (pn_vec3_length(right) < least_sine) {
        right = pn_vec3_cross((pn_vec3){0, 1, 0}, back);
    }
    return pn_vec3_length(right) < least_sine ? (pn_vec3){1, 0, 0} : right;
}

void pn_transform_look_at(pn_world* world, pn_entity entity, pn_vec3 target, pn_vec3 up)
{
    pn_vec3 away = pn_vec3_subtract(pn_transform_world_position(world, entity), target);
    if (pni_vec3_is_zero(away)) {
        return;
    }
    pn_matrix axes = {.z = pn_vec3_normalize(away)};
    axes.y = pn_vec3_normalize(pn_vec3_cross(axes.z, right_of_view(axes.z, up)));
    axes.x = pn_vec3_cross(axes.y, axes.z);
    pn_transform_rotate_to(world, entity, pni_rotation_of_axes(axes), PN_WORLD);
}

void pn_transform_look_at_2d(pn_world* world, pn_entity entity, pn_vec2 target)
{
    pn_vec3 position = pn_transform_world_position(world, entity);
    if (target.x == position.x && target.y == position.y) {
        return;
    }
    float angle = pni_angle_of((double)target.x - position.x, (double)target.y - position.y);
    angle = pni_angle_near(angle, pn_transform_world_rotation(world, entity).z);
    pn_transform_rotate_to(world, entity, (pn_vec3){0, 0, angle}, PN_WORLD);
}

void pn_transform_teleport(pn_world* world, pn_entity entity, pn_vec3 position)
{
    pn_transform_translate_to(world, entity, position, PN_WORLD);
    pn_transform* transform = pni_transform_edit(world, entity);
    if (transform) {
        transform->internal.jumps++;
    }
}
