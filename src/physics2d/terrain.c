// Solid tiles as static bodies, one for each chunk that a dynamic body could reach in the next step.
//
// A body is *covered* within a box whose chunks are all there, and costs nothing until it nears that box's
// edge. A *survey* covers every body afresh and drops the chunks that none asked for. There is one whenever a
// map changes, and otherwise every two seconds.
#include "base/numbers.h"
#include "physics2d/physics.h"
#include "tilemap/solids.h"

// In one step, with what contacts add as they push it out.
static const float reach = PNI_B2_MAX_TRANSLATION + 0.5f;
static const float slack = 0.5f;
static const float least_edge = 1e-4f;

// Turning a map rounds its axes, which is no reason to build it again.
static const float rounding = 1e-5f;

enum {
    STEPS_BETWEEN_SURVEYS = 120,
};

typedef struct patch {
    pn_cell chunk;
    uint64_t version;
    uint64_t survey;    ///< The last in which it was asked for.
    pni_b2_body* box2d; ///< NULL if it has no edges.
} patch;

/// What a patch is built with, besides its tiles.
typedef struct recipe {
    pni_affine stretch; ///< What is left of the map's transform without its pose.
    float friction, bounciness;
} recipe;

typedef struct pni_terrain {
    pni_body owner; ///< Of its fixtures. Contacts read its actor, its serial and its traits.
    pn_entity holder;
    bool present;
    pni_tiles* tiles; ///< Good until a script runs.
    uint64_t version;
    pni_affine to_map;
    pni_pose pose;
    recipe recipe;
    pni_map by_chunk;
    PNI_ARRAY(patch*) patches;
} terrain;

static void clear_patch(patch* self)
{
    if (self->box2d) {
        pni_b2_body_destroy(self->box2d);
    }
    self->box2d = NULL;
}

static bool shape_of(const pni_solid_edge* edge, const pni_affine* stretch, pni_b2_shape* shape)
{
    bool mirrored = pn_vec2_cross(stretch->x, stretch->y) < 0;
    const pn_vec2 points[] = {edge->before, edge->from, edge->to, edge->after};
    *shape = (pni_b2_shape){.kind = PNI_B2_EDGE};
    for (size_t i = 0; i < PNI_COUNT(points); i++) {
        shape->points[i] = pni_affine_vector(stretch, points[mirrored ? PNI_COUNT(points) - 1 - i : i]);
        if (!pni_within(shape->points[i], PNI_PHYSICS_LIMIT)) {
            return false;
        }
    }
    return !pni_within(pn_vec2_subtract(shape->points[1], shape->points[2]), least_edge);
}

static void build_patch(terrain* self, patch* part)
{
    clear_patch(part);
    const pni_solid_edges* edges = pni_solids_edges(self->tiles, part->chunk);
    if (edges->count == 0) {
        return;
    }
    part->box2d = pni_b2_body_create(self->owner.physics->box2d,
                                     (pni_b2_body_def){&self->owner, PN_BODY_STATIC, self->pose});
    pni_b2_fixture_def def = {
        .friction = self->recipe.friction,
        .restitution = self->recipe.bounciness,
        .piece = true,
        .tile = true,
        .category = PNI_CATEGORY_TILE,
        .mask = PNI_CATEGORY_COLLIDER,
    };
    for (size_t i = 0; i < edges->count; i++) {
        pni_b2_shape shape;
        if (shape_of(&edges->items[i], &self->recipe.stretch, &shape)) {
            def.one_way = edges->items[i].one_way;
            pni_b2_body_add_fixture(part->box2d, &shape, def);
        }
    }
}

static bool ask_for(void* context, pni_tiles* tiles, pn_cell chunk)
{
    terrain* self = context;
    pni_terrains* all = &self->owner.physics->terrains;
    patch* part = pni_map_find(&self->by_chunk, &chunk, sizeof chunk);
    if (!part) {
        part = pni_alloc(sizeof *part);
        part->chunk = chunk;
        pni_map_insert(&self->by_chunk, &chunk, sizeof chunk, part);
        pni_push(self->patches, part);
    }
    if (part->survey != all->survey) {
        part->survey = all->survey;
        uint64_t version = pni_solids_version(tiles, chunk);
        if (part->version != version) {
            part->version = version;
            build_patch(self, part);
        }
    }
    return true;
}

// Surveys count from 1, so 0 drops all.
static void drop_patches_not_of(terrain* self, uint64_t survey)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->patches.count; i++) {
        patch* part = self->patches.items[i];
        if (part->survey == survey) {
            self->patches.items[kept++] = part;
        } else {
            clear_patch(part);
            pni_map_erase(&self->by_chunk, &part->chunk, sizeof part->chunk);
            free(part);
        }
    }
    self->patches.count = kept;
}

static void free_terrain(terrain* self)
{
    pni_map_free(&self->by_chunk, free);
    free(self->patches.items);
    free(self);
}

// Following the maps

static terrain* terrain_of(pni_physics* physics, pn_entity holder)
{
    pni_terrains* all = &physics->terrains;
    for (size_t i = 0; i < all->maps.count; i++) {
        if (all->maps.items[i]->holder == holder) {
            return all->maps.items[i];
        }
    }
    terrain* self = pni_alloc(sizeof *self);
    self->owner.physics = physics;
    self->owner.actor = pn_actor_of(physics->world, holder);
    self->owner.serial = physics->next_serial++;
    self->holder = holder;
    pni_push(all->maps, self);
    return self;
}

static bool is_about(pn_vec2 a, pn_vec2 b)
{
    return pni_within(pn_vec2_subtract(a, b), rounding * (fabsf(a.x) + fabsf(a.y)));
}

static bool builds_alike(const recipe* a, const recipe* b)
{
    return is_about(a->stretch.x, b->stretch.x) && is_about(a->stretch.y, b->stretch.y) &&
           a->friction == b->friction && a->bounciness == b->bounciness;
}

// NaN gives 0.
static float up_to(float number, float most)
{
    return number > 0 ? fminf(number, most) : 0;
}

// Returns whether anything is different.
static bool place(terrain* self, pni_pose pose, int32_t layer, uint32_t mask)
{
    pni_traits* traits = &self->owner.traits;
    if (pose.position.x == self->pose.position.x && pose.position.y == self->pose.position.y &&
        pose.angle == self->pose.angle && layer == traits->layer && mask == traits->mask) {
        return false;
    }
    self->pose = pose;
    traits->layer = layer;
    traits->mask = mask;
    for (size_t i = 0; i < self->patches.count; i++) {
        pni_b2_body* body = self->patches.items[i]->box2d;
        if (body) {
            pni_b2_body_wake_all_near(body);
            pni_b2_body_set_pose(body, pose);
            pni_b2_body_refilter(body);
        }
    }
    return true;
}

// Returns whether a survey is due. A map that is flattened, or out of range, is not solid.
static bool follow_map(pni_physics* physics, pn_entity holder, pn_tilemap* tilemap)
{
    pn_world* world = physics->world;
    pni_tiles* tiles = tilemap->internal.disabled ? NULL : pni_tiles_of(world, tilemap);
    pni_affine to_world = pni_affine_of_entity(world, holder);
    float degrees = pn_transform_world_rotation(world, pn_actor_of(world, holder)).z;
    pni_affine to_map;
    if (!tiles || !pni_affine_invert(&to_world, &to_map) || !pni_within(to_world.origin, PNI_PHYSICS_LIMIT) ||
        !isfinite(degrees)) {
        return false;
    }
    terrain* self = terrain_of(physics, holder);
    self->present = true;
    self->tiles = tiles;
    self->to_map = to_map;

    bool changed = self->version != pni_tiles_version(tiles);
    self->version = pni_tiles_version(tiles);
    degrees = fmodf(degrees, 360);
    recipe now = {{pn_vec2_rotate(to_world.x, -degrees), pn_vec2_rotate(to_world.y, -degrees)},
                  up_to(tilemap->friction, PNI_PHYSICS_LIMIT),
                  up_to(tilemap->bounciness, PNI_MAX_BOUNCINESS)};
    if (!builds_alike(&now, &self->recipe)) {
        self->recipe = now;
        drop_patches_not_of(self, 0);
        changed = true;
    }
    pni_pose pose = {to_world.origin, pni_radians(degrees)};
    return place(self, pose, PNI_CLAMP(tilemap->layer, 0, PNI_LAST_LAYER), (uint32_t)tilemap->mask) ||
           changed;
}

static bool follow_maps(pni_physics* physics)
{
    bool changed = false;
    PN_FOR_EACH (it, physics->world, .with = {&pn_tilemap_type}) {
        changed |= follow_map(physics, it.entity, it.components[0]);
    }
    pni_terrains* all = &physics->terrains;
    size_t kept = 0;
    for (size_t i = 0; i < all->maps.count; i++) {
        terrain* self = all->maps.items[i];
        if (self->present) {
            self->present = false;
            all->maps.items[kept++] = self;
        } else {
            drop_patches_not_of(self, 0);
            free_terrain(self);
        }
    }
    all->maps.count = kept;
    return changed;
}

// Following the bodies

static pni_box box_around(pn_vec2 center, float radius)
{
    return (pni_box){{center.x - radius, center.y - radius}, {center.x + radius, center.y + radius}};
}

// Even one that sleeps, since it may be woken in the step.
static void cover(pni_terrains* all, pni_body* body)
{
    if (body->traits.type != PN_BODY_DYNAMIC || !body->simulated || body->radius == 0) {
        return;
    }
    pn_vec2 center = pni_b2_body_world_point(body->box2d, body->bulk.mass.center);
    if (body->survey == all->survey && pni_within(pn_vec2_subtract(center, body->covered_at), slack)) {
        return;
    }
    body->survey = all->survey;
    body->covered_at = center;
    pni_box box = box_around(center, body->radius + reach + slack);
    for (size_t i = 0; i < all->maps.count; i++) {
        terrain* self = all->maps.items[i];
        pni_solids_visit(self->tiles, pni_box_map(&self->to_map, box), ask_for, self);
    }
}

void pni_terrains_before_step(pni_physics* physics)
{
    pni_terrains* all = &physics->terrains;
    if (physics->bodies.count == 0 && all->maps.count == 0) {
        return;
    }
    bool surveys = follow_maps(physics) || ++all->steps_since_survey > STEPS_BETWEEN_SURVEYS;
    all->survey += surveys;
    for (size_t i = 0; all->maps.count > 0 && i < physics->bodies.count; i++) {
        cover(all, physics->bodies.items[i]);
    }
    if (surveys) {
        for (size_t i = 0; i < all->maps.count; i++) {
            drop_patches_not_of(all->maps.items[i], all->survey);
        }
        all->steps_since_survey = 0;
    }
}

void pni_terrains_forget(pni_terrains* all)
{
    for (size_t i = 0; i < all->maps.count; i++) {
        drop_patches_not_of(all->maps.items[i], 0);
    }
    all->survey++;
}

size_t pni_terrains_chunk_count(const pni_terrains* all)
{
    size_t count = 0;
    for (size_t i = 0; i < all->maps.count; i++) {
        count += all->maps.items[i]->patches.count;
    }
    return count;
}

void pni_terrains_free(pni_terrains* all)
{
    for (size_t i = 0; i < all->maps.count; i++) {
        free_terrain(all->maps.items[i]);
    }
    free(all->maps.items);
}
