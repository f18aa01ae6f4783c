// Rays against bodies, Colliders and tiles.
#include "physics2d/physics.h"

#include <float.h>

typedef struct pni_crossing {
    pn_ray_hit hit;
    const pni_body* body; ///< NULL for a Collider or a tile.
    float fraction;
    size_t order; ///< Breaks ties, as between the collider and the trigger of one body.
} crossing;

typedef struct ray {
    pni_physics* physics;
    float length;
    uint32_t mask;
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

// Where the ray has met another piece of the same shape, or NULL.
static crossing* crossing_of_shape(pni_physics* physics, const crossing* found)
{
    for (size_t i = physics->crossings.count; i-- > 0;) {
        crossing* other = &physics->crossings.items[i];
        if (other->body == found->body && other->hit.is_trigger == found->hit.is_trigger) {
            return other;
        }
    }
    return NULL;
}

static float on_hit(void* context, const pni_b2_hit* hit)
{
    ray* self = context;
    const pni_body* body = hit->owner;
    if (!pni_body_is_seen(body, self->mask)) {
        return self->reach;
    }
    crossing found = {
        .hit = {body->actor, hit->point, hit->normal, hit->fraction * self->length,
                hit->category == PNI_CATEGORY_TRIGGER},
        .body = body,
        .fraction = hit->fraction,
        .order = self->physics->crossings.count,
    };
    crossing* rival = hit->of_piece ? crossing_of_shape(self->physics, &found) : NULL;
    if (!rival) {
        pni_push(self->physics->crossings, found);
    } else if (found.fraction < rival->fraction) {
        found.order = rival->order;
        *rival = found;
    }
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

static void add_colliders(const ray* self, pn_vec2 origin, pn_vec2 direction)
{
    pni_physics* physics = self->physics;
    physics->collider_hits.count = 0;
    pni_colliders_ray(physics->world, origin, direction, self->length * self->reach, self->nearest_only,
                      (pni_collider_filter){.mask = self->mask}, &physics->collider_hits);
    for (size_t i = 0; i < physics->collider_hits.count; i++) {
        const pni_collider_hit* hit = &physics->collider_hits.items[i];
        crossing found = {
            .hit = {hit->actor, hit->point, hit->normal, hit->distance, hit->trigger},
            .fraction = hit->distance / self->length,
            .order = physics->crossings.count,
        };
        pni_push(physics->crossings, found);
    }
}

// Leaves what it finds in `crossings`, nearest first.
static void cast(ray self, pn_vec2 origin, pn_vec2 direction, float distance)
{
    pni_physics* physics = self.physics;
    physics->crossings.count = 0;
    self.length = distance > PNI_PHYSICS_LIMIT ? PNI_PHYSICS_LIMIT : distance; // a way to say "any distance"
    self.reach = 1;
    pn_vec2 end;
    if (find_end(physics->world, origin, direction, self.length, &end)) {
        pni_b2_world_cast(physics->box2d, origin, end, PNI_CATEGORY_SEEN, on_hit, &self);
        add_colliders(&self, origin, normalize(direction));
        pni_sort(physics->crossings.items, physics->crossings.count, sizeof(crossing), compare_crossings);
    }
}

const pn_ray_hit* pn_raycast_all(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance,
                                 uint32_t mask, size_t* count)
{
    pni_physics* physics = pni_physics_of(world);
    cast((ray){physics, .mask = mask}, origin, direction, distance);
    physics->hits.count = 0;
    for (size_t i = 0; i < physics->crossings.count; i++) {
        pni_push(physics->hits, physics->crossings.items[i].hit);
    }
    *count = physics->hits.count;
    return physics->hits.items;
}

bool pn_raycast(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance, uint32_t mask,
                pn_ray_hit* hit)
{
    pni_physics* physics = pni_physics_of(world);
    cast((ray){physics, .mask = mask, .nearest_only = true}, origin, direction, distance);
    if (hit && physics->crossings.count > 0) {
        *hit = physics->crossings.items[0].hit;
    }
    return physics->crossings.count > 0;
}
