// Rays against colliders and triggers.
#include "physics2d/physics.h"

#include <float.h>

typedef struct pni_crossing {
    pn_ray_hit hit;
    float fraction;
    size_t order; ///< Breaks ties, as between the collider and the trigger of one body.
} crossing;

typedef struct ray {
    pni_physics* physics;
    float length;
    bool nearest_only;
    float reach; ///< The fraction of the ray that can still hold a hit of interest.
} ray;

// Rounds exactly as Box2D's own Normalize, except that this takes a vector however short.
static pn_vec2 normalize(pn_vec2 vector)
{
    if (pni_within(vector, FLT_EPSILON)) {
        const float exact_boost = 0x1p86f;
        vector = (pn_vec2){vector.x * exact_boost, vector.y * exact_boost};
    }
    float length = sqrtf(vector.x * vector.x + vector.y * vector.y);
    float inverse = length > 0 ? 1.0f / length : 0;
    return (pn_vec2){vector.x * inverse, vector.y * inverse};
}

static bool find_end(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance, pn_vec2* end)
{
    if (!pni_physics_accepts(world, "the origin of a ray", origin, PNI_PHYSICS_LIMIT) ||
        !pni_physics_accepts(world, "the direction of a ray", direction, PNI_PHYSICS_LIMIT) ||
        !pni_physics_accepts(world, "the distance of a ray", (pn_vec2){distance, 0}, PNI_PHYSICS_LIMIT)) {
        return false;
    }
    pn_vec2 unit = normalize(direction);
    *end = (pn_vec2){origin.x + distance * unit.x, origin.y + distance * unit.y};

    // Box2D's own test: far from the origin, a short ray rounds to a point.
    pn_vec2 span = {end->x - origin.x, end->y - origin.y};
    if (distance > 0 && span.x * span.x + span.y * span.y > 0) {
        return true;
    }
    const char* cause = distance > 0 ? "its distance is too small" : "its distance must be more than 0";
    pn_log(world, PN_LOG_WARNING, "a ray with no length hits nothing: %s",
           direction.x == 0 && direction.y == 0 ? "its direction is (0, 0)" : cause);
    return false;
}

static float on_hit(void* context, const pni_b2_hit* hit)
{
    ray* self = context;
    const pni_body* body = hit->owner;
    if (body->orphaned || !body->active || !pn_entity_alive(self->physics->world, body->actor)) {
        return self->reach;
    }
    crossing found = {
        .hit = {body->actor, hit->point, hit->normal, hit->fraction * self->length,
                hit->category == PNI_CATEGORY_TRIGGER},
        .fraction = hit->fraction,
        .order = self->physics->crossings.count,
    };
    pni_push(self->physics->crossings, found);
    if (self->nearest_only) {
        self->reach = PNI_MIN(self->reach, hit->fraction);
    }
    return self->reach;
}

static int compare_crossings(const void* left, const void* right)
{
    const crossing* a = left;
    const crossing* b = right;
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

// Leaves what it finds in `crossings`, nearest first.
static void cast(pni_physics* physics, pn_vec2 origin, pn_vec2 direction, float distance, bool nearest_only)
{
    physics->crossings.count = 0;
    distance = distance > PNI_PHYSICS_LIMIT ? PNI_PHYSICS_LIMIT : distance; // a way to say "any distance"
    pn_vec2 end;
    if (find_end(physics->world, origin, direction, distance, &end)) {
        ray self = {.physics = physics, .length = distance, .nearest_only = nearest_only, .reach = 1};
        pni_b2_world_cast(physics->box2d, origin, end, PNI_CATEGORY_COLLIDER | PNI_CATEGORY_TRIGGER, on_hit,
                          &self);
        pni_sort(physics->crossings.items, physics->crossings.count, sizeof(crossing), compare_crossings);
    }
}

const pn_ray_hit* pn_raycast_all(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance,
                                 size_t* count)
{
    pni_physics* physics = pni_physics_of(world);
    cast(physics, origin, direction, distance, false);
    physics->hits.count = 0;
    for (size_t i = 0; i < physics->crossings.count; i++) {
        pni_push(physics->hits, physics->crossings.items[i].hit);
    }
    *count = physics->hits.count;
    return physics->hits.items;
}

bool pn_raycast(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance, pn_ray_hit* hit)
{
    pni_physics* physics = pni_physics_of(world);
    cast(physics, origin, direction, distance, true);
    if (hit && physics->crossings.count > 0) {
        *hit = physics->crossings.items[0].hit;
    }
    return physics->crossings.count > 0;
}
