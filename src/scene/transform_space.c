// Between an entity's local values and the world's. Each walks up the chain of parents, and keeps nothing.
#include "scene/matrix.h"
#include "scene/transforms.h"

/// A place in a walk up through the transforms that an entity follows. It ends with a NULL transform.
typedef struct link {
    pn_entity entity;
    const pn_transform* transform;
} link;

pn_entity pni_transform_leader(const pn_world* world, pn_entity entity, const pn_transform* transform)
{
    return transform->relative ? pn_actor_parent(world, entity) : 0;
}

static link link_at(const pn_world* world, pn_entity entity)
{
    return (link){entity, entity ? pn_get(world, entity, &pn_transform_type) : NULL};
}

static link link_above(const pn_world* world, link below)
{
    return link_at(world, pni_transform_leader(world, below.entity, below.transform));
}

static pn_matrix matrix_of(const pn_transform* transform)
{
    return pn_matrix_from_pose(pni_pose_of(transform));
}

pn_matrix pn_transform_local_matrix(const pn_world* world, pn_entity entity)
{
    const pn_transform* transform = link_at(world, entity).transform;
    return transform ? matrix_of(transform) : PN_IDENTITY;
}

pn_matrix pn_transform_world_matrix(const pn_world* world, pn_entity entity)
{
    link own = link_at(world, entity);
    if (!own.transform) {
        return PN_IDENTITY;
    }
    pn_matrix matrix = matrix_of(own.transform);
    for (link at = link_above(world, own); at.transform; at = link_above(world, at)) {
        matrix = pn_matrix_multiply(matrix_of(at.transform), matrix);
    }
    return matrix;
}

bool pn_transform_visible(const pn_world* world, pn_entity entity)
{
    for (link at = link_at(world, entity); at.transform;
         at = link_at(world, pn_actor_parent(world, at.entity))) {
        if (!at.transform->visible) {
            return false;
        }
    }
    return true;
}

pn_vec3 pni_position_above(const pn_world* world, pn_entity leader, pn_vec3 position)
{
    for (link at = link_at(world, leader); at.transform; at = link_above(world, at)) {
        position = pn_matrix_point(matrix_of(at.transform), position);
    }
    return position;
}

pn_vec3 pni_rotation_above(const pn_world* world, pn_entity leader, pn_vec3 rotation)
{
    for (link at = link_at(world, leader); at.transform; at = link_above(world, at)) {
        rotation = pni_rotation_mirror(rotation, pni_vec3_signs(at.transform->scale));
        rotation = pni_rotation_combine(at.transform->rotation, rotation);
    }
    return rotation;
}

// Which of the entity's axes are mirrored in the world.
static pn_vec3 world_signs(const pn_world* world, pn_entity entity)
{
    pn_vec3 signs = {1, 1, 1};
    for (link at = link_at(world, entity); at.transform; at = link_above(world, at)) {
        signs = pni_vec3_multiply(signs, pni_vec3_signs(at.transform->scale));
    }
    return signs;
}

// Each level's factor is a ratio of lengths, so rounding in its rotation cannot turn a 1 into 0.99999994.
static float stretch_along(const pn_world* world, pn_entity leader, pn_vec3 direction)
{
    double stretch = 1;
    for (link at = link_at(world, leader); at.transform && stretch != 0; at = link_above(world, at)) {
        pn_vec3 scale = at.transform->scale;
        double x = (double)direction.x * scale.x;
        double y = (double)direction.y * scale.y;
        double z = (double)direction.z * scale.z;
        stretch *= sqrt(x * x + y * y + z * z) / pni_vec3_length(direction);
        direction = pn_vec3_normalize(pn_matrix_vector(matrix_of(at.transform), direction));
    }
    return (float)stretch;
}

// What the ancestors multiply the scale by, for a follower with this local rotation.
static pn_vec3 scale_factors(const pn_world* world, pn_entity leader, pn_vec3 rotation)
{
    pn_matrix axes = pni_rotation_matrix(rotation);
    pn_vec3 stretch = {stretch_along(world, leader, axes.x), stretch_along(world, leader, axes.y),
                       stretch_along(world, leader, axes.z)};
    return pni_vec3_multiply(stretch, world_signs(world, leader));
}

pn_vec3 pn_transform_world_position(const pn_world* world, pn_entity entity)
{
    const pn_transform* transform = link_at(world, entity).transform;
    if (!transform) {
        return (pn_vec3){0};
    }
    return pni_position_above(world, pni_transform_leader(world, entity, transform), transform->position);
}

pn_vec3 pn_transform_world_rotation(const pn_world* world, pn_entity entity)
{
    return pni_rotation_above(world, entity, (pn_vec3){0});
}

pn_vec3 pn_transform_world_scale(const pn_world* world, pn_entity entity)
{
    const pn_transform* transform = link_at(world, entity).transform;
    if (!transform) {
        return (pn_vec3){1, 1, 1};
    }
    pn_entity leader = pni_transform_leader(world, entity, transform);
    return pni_vec3_multiply(transform->scale, scale_factors(world, leader, transform->rotation));
}

pn_pose pn_transform_world_pose(const pn_world* world, pn_entity entity)
{
    return (pn_pose){pn_transform_world_position(world, entity), pn_transform_world_rotation(world, entity),
                     pn_transform_world_scale(world, entity)};
}

// The origin is taken away before the inverse is applied: far out, the other order would lose digits.
static bool matrix_below(const pn_world* world, pn_entity leader, pn_matrix* matrix)
{
    if (!leader) {
        return true;
    }
    pn_matrix space = pni_matrix_inflate(pn_transform_world_matrix(world, leader));
    pn_matrix inverse;
    if (!pn_matrix_invert(space, &inverse)) {
        return false;
    }
    inverse.origin = (pn_vec3){0};
    matrix->origin = pn_vec3_subtract(matrix->origin, space.origin);
    *matrix = pn_matrix_multiply(inverse, *matrix);
    return true;
}

pn_vec3 pni_position_below(const pn_world* world, pn_entity leader, pn_vec3 point, pn_vec3 otherwise)
{
    pn_matrix matrix = {.origin = point};
    return matrix_below(world, leader, &matrix) ? matrix.origin : otherwise;
}

pn_vec3 pni_rotation_below(const pn_world* world, pn_entity leader, pn_vec3 rotation)
{
    rotation = pni_rotation_remainder(pn_transform_world_rotation(world, leader), rotation);
    return pni_rotation_mirror(rotation, world_signs(world, leader));
}

static float quotient_or(float dividend, float divisor, float otherwise)
{
    return divisor != 0 ? dividend / divisor : otherwise;
}

void pn_transform_scale_to(pn_world* world, pn_entity entity, pn_vec3 scale, pn_space space)
{
    pn_transform* transform = pni_transform_edit(world, entity);
    if (transform) {
        pn_entity leader = space == PN_WORLD ? pni_transform_leader(world, entity, transform) : 0;
        pn_vec3 factors = scale_factors(world, leader, transform->rotation);
        transform->scale = (pn_vec3){quotient_or(scale.x, factors.x, transform->scale.x),
                                     quotient_or(scale.y, factors.y, transform->scale.y),
                                     quotient_or(scale.z, factors.z, transform->scale.z)};
    }
}

void pn_transform_set_world_matrix(pn_world* world, pn_entity entity, pn_matrix matrix)
{
    pn_transform* transform = pni_transform_edit(world, entity);
    if (transform && matrix_below(world, pni_transform_leader(world, entity, transform), &matrix)) {
        pn_pose pose = pni_matrix_to_pose_near(matrix, pni_pose_of(transform));
        transform->position = pose.position;
        transform->rotation = pose.rotation;
        transform->scale = pose.scale;
    }
}
