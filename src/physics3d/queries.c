// Rays, casts and overlaps. Jolt reports hits in the order of its trees, so they are sorted here.
#include "physics3d/physics.h"

static const float longest_cast = 1e5f;

typedef struct pni_find3d {
    pn_hit3d hit;
    int64_t id;       ///< Of the hit's actor.
    pn_entity holder; ///< Of the collider.
} find;

typedef struct search {
    pni_physics3d* physics;
    pn_filter3d filter;
    float distance;
} search;

// Jolt keeps what has been destroyed or disabled until the next step.
static bool is_seen(const search* self, const pni_jolt_hit* hit)
{
    const pn_world* world = self->physics->world;
    pn_entity actor = hit->piece->actor;
    pn_entity ignored = self->filter.ignore;
    if ((hit->trigger && self->filter.skip_triggers) || !pni_is_present(world, actor) ||
        !pn_actor_active(world, actor) ||
        (ignored && (actor == ignored || pn_actor_is_below(world, actor, ignored)))) {
        return false;
    }
    const pn_collider3d* collider = pn_get(world, hit->piece->holder, &pn_collider3d_type);
    return !hit->piece->holder || (collider && collider->internal.record && !collider->internal.disabled);
}

static bool take(void* context, const pni_jolt_hit* hit)
{
    search* self = context;
    if (!is_seen(self, hit)) {
        return false;
    }
    find found = {
        {hit->actor, hit->piece->actor, hit->point, hit->normal, hit->fraction * self->distance,
         hit->trigger},
        pn_actor_id(self->physics->world, hit->actor),
        hit->piece->holder ? hit->piece->holder : hit->actor,
    };
    pni_push(self->physics->finds, found);
    return true;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

// On an edge between two triangles, even the same collider is hit twice at one distance.
static int compare_distances(const void* left, const void* right)
{
    const find* a = left;
    const find* b = right;
    if (a->hit.distance != b->hit.distance) {
        return ORDER(a->hit.distance, b->hit.distance);
    }
    if (a->id != b->id) {
        return ORDER(a->id, b->id);
    }
    return a->holder != b->holder
               ? ORDER(a->holder, b->holder)
               : memcmp((const char*)&a->hit.point, (const char*)&b->hit.point, 2 * sizeof(pn_vec3));
}

static int compare_holders(const void* left, const void* right)
{
    const find* a = left;
    const find* b = right;
    return a->holder != b->holder ? ORDER(a->holder, b->holder) : compare_distances(a, b);
}

static void keep_nearest_of_each(pni_physics3d* physics)
{
    find* finds = physics->finds.items;
    pni_sort(finds, physics->finds.count, sizeof *finds, compare_holders);
    size_t kept = 0;
    for (size_t i = 0; i < physics->finds.count; i++) {
        if (kept == 0 || finds[kept - 1].holder != finds[i].holder) {
            finds[kept++] = finds[i];
        }
    }
    physics->finds.count = kept;
    pni_sort(finds, kept, sizeof *finds, compare_distances);
}

static bool is_probe_good(pn_world* world, pn_probe3d* probe)
{
    if (probe->shape == PN_SHAPE3D_SPHERE) {
        probe->size.y = probe->size.x;
    }
    if (probe->shape != PN_SHAPE3D_BOX) {
        probe->size.z = probe->size.x;
    }
    pn_vec3 size = probe->size;
    if ((unsigned)probe->shape > PN_SHAPE3D_CYLINDER) {
        pn_log(world, PN_LOG_WARNING, "a 3D query takes a point, a box, a sphere, a capsule or a cylinder");
    } else if (!pni_within3d(probe->position, PNI_MAX_POSITION3D) ||
               !pni_within3d(probe->rotation, PNI_MAX_AMOUNT3D)) {
        pn_log(world, PN_LOG_WARNING, "a 3D query needs a finite rotation, and a position within %g m",
               PNI_MAX_POSITION3D);
    } else if (!pni_within3d(size, PNI_MAX_SIZE3D) || size.x < 0 || size.y < 0 || size.z < 0) {
        pn_log(world, PN_LOG_WARNING, "the size of a 3D query must be from 0 to %g m", PNI_MAX_SIZE3D);
    } else {
        probe->size = (pn_vec3){fmaxf(size.x, PNI_MIN_SIZE3D), fmaxf(size.y, PNI_MIN_SIZE3D),
                                fmaxf(size.z, PNI_MIN_SIZE3D)};
        return true;
    }
    return false;
}

// Leaves what it finds in the simulation's list, nearest first.
static void run(search self, pn_probe3d probe, pn_vec3 direction, bool nearest)
{
    pni_physics3d* physics = self.physics;
    if (!is_probe_good(physics->world, &probe) || !pni_physics3d_admit(physics)) {
        return;
    }
    pni_jolt_query query = {
        .pose = {probe.position, pni_quaternion_of(probe.rotation)},
        .travel = pn_vec3_scale(direction, self.distance),
        .mask = ~self.filter.skip_layers,
        .nearest = nearest,
        .take = take,
        .context = &self,
    };
    if (probe.shape != PN_SHAPE3D_AUTO) {
        query.shape = physics->jolt->shape->primitive((pni_jolt_primitive)(probe.shape - PN_SHAPE3D_BOX),
                                                      probe.size, false);
    }
    physics->jolt->query->find(physics->space, &query);
    if (query.shape) {
        physics->jolt->shape->release(query.shape);
    }
    keep_nearest_of_each(physics);
}

static search begin(pn_world* world, const pn_filter3d* filter)
{
    search self = {pni_physics3d_of(world), filter ? *filter : (pn_filter3d){0}};
    self.physics->finds.count = 0;
    return self;
}

static pni_physics3d* cast(pn_world* world, pn_probe3d probe, pn_vec3 direction, float distance,
                           const pn_filter3d* filter, bool nearest)
{
    search self = begin(world, filter);
    self.distance = fminf(distance, longest_cast);
    direction = pn_vec3_normalize(direction);
    if (!(distance > 0) || !(pn_vec3_length(direction) > 0.5f)) {
        pn_log(world, PN_LOG_WARNING,
               "a 3D cast needs a finite direction other than zero, and a distance above 0");
    } else {
        self.distance = fmaxf(self.distance, 1e-6f);
        run(self, probe, direction, nearest);
    }
    return self.physics;
}

bool pn_cast3d(pn_world* world, pn_probe3d probe, pn_vec3 direction, float distance,
               const pn_filter3d* filter, pn_hit3d* hit)
{
    const pni_physics3d* physics = cast(world, probe, direction, distance, filter, true);
    if (hit && physics->finds.count > 0) {
        *hit = physics->finds.items[0].hit;
    }
    return physics->finds.count > 0;
}

bool pn_raycast3d(pn_world* world, pn_vec3 origin, pn_vec3 direction, float distance,
                  const pn_filter3d* filter, pn_hit3d* hit)
{
    return pn_cast3d(world, (pn_probe3d){origin}, direction, distance, filter, hit);
}

const pn_hit3d* pn_cast3d_all(pn_world* world, pn_probe3d probe, pn_vec3 direction, float distance,
                              const pn_filter3d* filter, size_t* count)
{
    pni_physics3d* physics = cast(world, probe, direction, distance, filter, false);
    physics->hits.count = 0;
    for (size_t i = 0; i < physics->finds.count; i++) {
        pni_push(physics->hits, physics->finds.items[i].hit);
    }
    *count = physics->hits.count;
    return physics->hits.items;
}

// All lie at no distance, so they come sorted by their actors.
const pn_entity* pn_overlap3d(pn_world* world, pn_probe3d probe, const pn_filter3d* filter, size_t* count)
{
    search self = begin(world, filter);
    run(self, probe, (pn_vec3){0}, false);
    pni_entities* actors = &self.physics->actors;
    actors->count = 0;
    for (size_t i = 0; i < self.physics->finds.count; i++) {
        pn_entity actor = self.physics->finds.items[i].hit.actor;
        if (actors->count == 0 || actors->items[actors->count - 1] != actor) {
            pni_push(*actors, actor);
        }
    }
    *count = actors->count;
    return actors->items;
}
