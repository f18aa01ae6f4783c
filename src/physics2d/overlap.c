// Points and areas against bodies, Colliders and tiles.
#include "physics2d/physics.h"

typedef struct pni_find {
    int64_t id;
    pn_entity actor;
} find;

typedef struct search {
    pni_physics* physics;
    uint32_t mask;
} search;

static void add_find(pni_physics* physics, pn_entity actor)
{
    pni_push(physics->finds, ((find){pn_actor_id(physics->world, actor), actor}));
}

static void on_body(void* context, void* owner)
{
    const search* self = context;
    const pni_body* body = owner;
    if (pni_body_is_seen(body, self->mask)) {
        add_find(self->physics, body->actor);
    }
}

// Entities that are no actors all have one id.
static int compare_finds(const void* left, const void* right)
{
    const find* a = left;
    const find* b = right;
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    return (a->actor > b->actor) - (a->actor < b->actor);
}

static pni_physics* begin(pn_world* world, size_t* count)
{
    pni_physics* physics = pni_physics_of(world);
    physics->collider_hits.count = physics->finds.count = physics->actors.count = 0;
    *count = 0;
    return physics;
}

// Adds the bodies to the Colliders that have been found.
static const pn_entity* finish(pni_physics* physics, pni_b2_area area, uint32_t mask, size_t* count)
{
    for (size_t i = 0; i < physics->collider_hits.count; i++) {
        add_find(physics, physics->collider_hits.items[i].actor);
    }
    pni_b2_world_overlap(physics->box2d, &area, PNI_CATEGORY_SEEN, on_body, &(search){physics, mask});
    pni_sort(physics->finds.items, physics->finds.count, sizeof(find), compare_finds);
    for (size_t i = 0; i < physics->finds.count; i++) {
        if (i == 0 || physics->finds.items[i].actor != physics->finds.items[i - 1].actor) {
            pni_push(physics->actors, physics->finds.items[i].actor);
        }
    }
    *count = physics->actors.count;
    return physics->actors.items;
}

static bool accepts(pn_world* world, const char* what, pn_vec2 value)
{
    return pni_physics_accepts(world, what, value, PNI_PHYSICS_LIMIT);
}

static bool accepts_extent(pn_world* world, const char* what, pn_vec2 value)
{
    if (value.x < 0 || value.y < 0) {
        pn_log(world, PN_LOG_WARNING, "%s must not be negative; it is ignored", what);
        return false;
    }
    return accepts(world, what, value);
}

const pn_entity* pn_overlap_point(pn_world* world, pn_vec2 point, uint32_t mask, size_t* count)
{
    pni_physics* physics = begin(world, count);
    if (!accepts(world, "the point given to OverlapPoint", point)) {
        return NULL;
    }
    pni_colliders_at_point(world, point, (pni_collider_filter){.mask = mask}, &physics->collider_hits);
    return finish(physics, (pni_b2_area){1, {point}}, mask, count);
}

const pn_entity* pn_overlap_circle(pn_world* world, pn_vec2 center, float radius, uint32_t mask,
                                   size_t* count)
{
    pni_physics* physics = begin(world, count);
    if (!accepts(world, "the centre given to OverlapCircle", center) ||
        !accepts_extent(world, "the radius given to OverlapCircle", (pn_vec2){radius, 0})) {
        return NULL;
    }
    pni_colliders_in_circle(world, center, radius, (pni_collider_filter){.mask = mask},
                            &physics->collider_hits);
    return finish(physics, (pni_b2_area){1, {center}, radius}, mask, count);
}

const pn_entity* pn_overlap_box(pn_world* world, pn_vec2 center, pn_vec2 size, float degrees, uint32_t mask,
                                size_t* count)
{
    static const pn_vec2 corners[] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
    pni_physics* physics = begin(world, count);
    if (!accepts(world, "the centre given to OverlapBox", center) ||
        !accepts_extent(world, "the size given to OverlapBox", size) ||
        !accepts(world, "the angle given to OverlapBox", (pn_vec2){degrees, 0})) {
        return NULL;
    }
    pni_colliders_in_box(world, center, size, degrees, (pni_collider_filter){.mask = mask},
                         &physics->collider_hits);
    pni_b2_area area = {.count = PNI_COUNT(corners)};
    for (int i = 0; i < area.count; i++) {
        pn_vec2 corner = {corners[i].x * size.x, corners[i].y * size.y};
        area.corners[i] = pn_vec2_add(center, pn_vec2_rotate(corner, degrees));
    }
    return finish(physics, area, mask, count);
}
