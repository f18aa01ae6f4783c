// Keeping the proxies in step with the components.
#include "collide/space.h"

#include "collide/layers.h"
#include "pinion/signals.h"
#include "scene/matrix.h"
#include "scene/transforms.h"

#define FARTHEST 1e15f // metres; squares of lengths still fit a float

static pni_proxy* add_proxy(pni_space* space, pn_entity holder)
{
    pni_proxy proxy = {.holder = holder, .ground = PNI_NO_INDEX, .is_seen = true};
    pni_push(space->proxies, proxy);
    return &space->proxies.items[space->proxies.count - 1];
}

// The number may have come with a copy of another collider, or name a proxy that has been dropped.
static pni_proxy* linked_proxy(const pni_space* space, pn_entity holder, const pn_collider* collider)
{
    uint32_t index = collider->internal.proxy - 1;
    pni_proxy* proxy = index < space->proxies.count ? &space->proxies.items[index] : NULL;
    return proxy && proxy->holder == holder && !proxy->is_map ? proxy : NULL;
}

pni_proxy* pni_proxy_of(pni_space* space, pn_entity holder, pn_collider* collider)
{
    pni_proxy* proxy = linked_proxy(space, holder, collider);
    if (!proxy) {
        proxy = add_proxy(space, holder);
        collider->internal.proxy = (uint32_t)space->proxies.count;
    }
    return proxy;
}

pni_proxy* pni_proxy_find(const pni_space* space, pn_entity holder)
{
    const pn_collider* collider = space ? pn_get(space->world, holder, &pn_collider_type) : NULL;
    return collider ? linked_proxy(space, holder, collider) : NULL;
}

void pni_colliders_each(pni_space* space, pn_entity actor, void (*visit)(pni_space*, pn_entity, void*),
                        void* context)
{
    if (pn_has(space->world, actor, &pn_collider_type)) {
        visit(space, actor, context);
    }
    const pni_actor* record = pni_actor_get(space->world, actor);
    for (size_t i = 0; record && i < record->parts.count; i++) {
        const pni_part* part = record->parts.items[i];
        if (part->kind->type == &pn_collider_type && part->holder && part->holder != actor) {
            visit(space, part->holder, context);
        }
    }
}

bool pni_holder_works(const pn_world* world, pn_entity holder, bool is_map)
{
    const void* data = pn_get(world, holder, is_map ? &pn_tilemap_type : &pn_collider_type);
    if (!data || (is_map ? ((const pn_tilemap*)data)->internal.disabled
                         : ((const pn_collider*)data)->internal.disabled)) {
        return false;
    }
    const pni_actor* actor = pni_actor_get(world, pn_actor_of(world, holder));
    return !actor || !(actor->destroyed || actor->inactive);
}

/// What a proxy takes from its actor.
typedef struct owner {
    pn_entity entity;
    const pni_actor* actor; ///< Each of these may be NULL.
    const pn_transform* transform;
    pn_shape* shape;
    bool has_signals;
} owner;

static owner owner_of(const pn_world* world, pn_entity holder)
{
    pn_entity entity = pn_actor_of(world, holder);
    return (owner){entity, pni_actor_get(world, entity), pn_get(world, entity, &pn_transform_type),
                   pn_get(world, entity, &pn_shape_type), pn_has(world, entity, &pn_signals_type)};
}

static uint16_t jumps_above(const pn_world* world, pn_entity entity, const pn_transform* transform)
{
    unsigned jumps = 0;
    while (transform && (entity = pni_transform_leader(world, entity, transform))) {
        transform = pn_get(world, entity, &pn_transform_type);
        jumps += transform ? transform->internal.jumps : 0;
    }
    return (uint16_t)jumps;
}

// Returns whether the axes have changed.
static inline bool read_place(const pn_world* world, pni_proxy* proxy, const owner* from)
{
    const pn_transform* transform = from->transform;
    pni_affine map = PNI_AFFINE_IDENTITY;
    proxy->actor = from->entity;
    proxy->listens = from->has_signals || (from->actor && from->actor->may_listen);
    proxy->has_leader = transform && transform->relative && from->actor && from->actor->parent;
    proxy->jumps = transform ? transform->internal.jumps : 0;
    if (proxy->has_leader) {
        map = pni_affine_of(pn_transform_world_matrix(world, from->entity));
        proxy->jumps += jumps_above(world, from->entity, transform);
    } else if (transform && transform->rotation.x == 0 && transform->rotation.y == 0 &&
               transform->rotation.z == 0) {
        map = (pni_affine){
            {transform->scale.x, 0}, {0, transform->scale.y}, {transform->position.x, transform->position.y}};
    } else if (transform) {
        map = pni_affine_of(pn_matrix_from_pose(pni_pose_of(transform)));
    }
    bool has_turned = !pni_vec2_same(map.x, proxy->map.x) || !pni_vec2_same(map.y, proxy->map.y);
    proxy->restless |= has_turned || !pni_vec2_same(map.origin, proxy->map.origin);
    proxy->map = map;
    return has_turned;
}

static inline void assign(pni_proxy* proxy, pni_role role, int32_t layer, uint32_t mask, bool one_way)
{
    pni_box box = pni_proxy_box(proxy);
    if (!(box.min.x > -FARTHEST && box.min.y > -FARTHEST && box.max.x < FARTHEST && box.max.y < FARTHEST)) {
        role = PNI_ROLE_NONE;
    }
    layer = PNI_CLAMP(layer, 0, PNI_LAST_LAYER);
    proxy->restless |=
        role != proxy->role || layer != proxy->layer || mask != proxy->mask || one_way != proxy->one_way;
    proxy->role = (uint8_t)role;
    proxy->layer = (uint8_t)layer;
    proxy->mask = mask;
    proxy->one_way = one_way;
    proxy->is_seen = true;
}

// It follows the figure's size, so games in metres and in pixels feel alike. Far from the origin it must also
// exceed the rounding of a float.
static inline float slop_of(const pni_proxy* proxy)
{
    const float share_of_girth = 0x1p-11f;
    const float rounding = 0x1p-22f;
    const float most_of_girth = 0x1p-4f;
    float place = PNI_MAX(fabsf(proxy->map.origin.x), fabsf(proxy->map.origin.y)) + proxy->form->size;
    return PNI_CLAMP(place * rounding, proxy->form->girth * share_of_girth,
                     proxy->form->girth * most_of_girth);
}

// One at rest is read without its contour and its form, each of which would be a cache miss.
static inline void read_collider(pn_world* world, pni_proxy* proxy, const pn_collider* collider,
                                 const owner* from)
{
    bool has_turned = read_place(world, proxy, from);
    if (has_turned || pni_outline_hash(collider, from->shape) != proxy->source ||
        !pni_vec2_same(collider->offset, proxy->offset)) {
        pni_outline outline = pni_outline_of(world, proxy->holder, collider, from->shape, &proxy->contour);
        proxy->form = pni_form_make(proxy->form, &outline, &proxy->map);
        proxy->bounds = proxy->form ? proxy->form->bounds : PNI_EMPTY_BOX;
        proxy->source = outline.contour->source;
        proxy->offset = outline.offset;
        proxy->restless = true;
    }
    pni_role role = collider->is_static ? PNI_ROLE_FIXED : PNI_ROLE_MOVER;
    role = collider->trigger ? PNI_ROLE_TRIGGER : role;
    bool is_out = from->actor && (from->actor->destroyed || from->actor->inactive);
    if (collider->internal.disabled || is_out || !proxy->form) {
        role = PNI_ROLE_NONE;
    }
    assign(proxy, role, pni_layer_bit(collider->layer), pni_layer_mask(collider->layer, collider->mask),
           collider->one_way && !collider->trigger);
    if (proxy->restless && proxy->role != PNI_ROLE_NONE) {
        proxy->slop = slop_of(proxy);
    }
    proxy->sweep = (uint8_t)collider->sweep;
    proxy->bounciness = collider->bounciness > 0 ? PNI_MIN(collider->bounciness, 1) : 0;
    proxy->max_slope = proxy->bounciness > 0 ? 0 : collider->max_slope;
    proxy->max_step = collider->max_step;
}

pni_proxy* pni_space_read_one(pni_space* space, pn_entity holder)
{
    pn_collider* collider = pn_get(space->world, holder, &pn_collider_type);
    if (!collider) {
        return NULL;
    }
    pni_proxy* proxy = pni_proxy_of(space, holder, collider);
    owner from = owner_of(space->world, holder);
    read_collider(space->world, proxy, collider, &from);
    return proxy;
}

static void read_chunk(pn_world* world, const pn_chunk* chunk, void* space)
{
    pn_collider* colliders = chunk->columns[0];
    const pn_transform* transforms = chunk->optional[0];
    const pni_actor* actors = chunk->optional[1];
    pn_shape* shapes = chunk->optional[2];
    for (size_t i = 0; i < chunk->count; i++) {
        pn_entity entity = chunk->entities[i];
        owner from = transforms ? (owner){entity, actors ? &actors[i] : NULL, &transforms[i],
                                          shapes ? &shapes[i] : NULL, chunk->optional[3] != NULL}
                                : owner_of(world, entity);
        read_collider(world, pni_proxy_of(space, entity, &colliders[i]), &colliders[i], &from);
    }
}

// Maps come in much the same order each time, so the search starts where the last one ended.
static pni_proxy* proxy_of_map(pni_space* space, pn_entity holder, size_t* next)
{
    for (size_t tried = 0; tried < space->maps.count; tried++) {
        pni_proxy* proxy = &space->proxies.items[space->maps.items[(*next)++ % space->maps.count]];
        if (proxy->holder == holder) {
            return proxy;
        }
    }
    pni_push(space->maps, (uint32_t)space->proxies.count);
    pni_proxy* proxy = add_proxy(space, holder);
    proxy->is_map = true;
    proxy->slop = INFINITY;
    return proxy;
}

static void read_map(pn_world* world, pni_proxy* proxy, pn_tilemap* tilemap)
{
    owner from = owner_of(world, proxy->holder);
    read_place(world, proxy, &from);
    proxy->tiles = pni_holder_works(world, proxy->holder, true) ? pni_tiles_of(world, tilemap) : NULL;
    pni_box bounds = proxy->tiles ? pni_tiles_bounds(proxy->tiles) : PNI_EMPTY_BOX;
    pni_affine inverse;
    bool is_solid = bounds.min.x <= bounds.max.x && pni_affine_invert(&proxy->map, &inverse);
    if (is_solid) {
        proxy->bounds = pni_box_map(&(pni_affine){proxy->map.x, proxy->map.y}, bounds);
        proxy->restless |= proxy->source != pni_tiles_version(proxy->tiles);
        proxy->source = pni_tiles_version(proxy->tiles);
    }
    assign(proxy, is_solid ? PNI_ROLE_FIXED : PNI_ROLE_NONE, tilemap->layer, (uint32_t)tilemap->mask, false);
}

static void retire_if_unseen(pni_proxy* proxy)
{
    if (!proxy->is_seen) {
        proxy->restless |= proxy->role != PNI_ROLE_NONE;
        proxy->role = PNI_ROLE_NONE;
    }
}

void pni_space_read_maps(pni_space* space)
{
    for (size_t i = 0; i < space->maps.count; i++) {
        space->proxies.items[space->maps.items[i]].is_seen = false;
    }
    size_t next = 0;
    PN_FOR_EACH (it, space->world, .with = {&pn_tilemap_type}) {
        read_map(space->world, proxy_of_map(space, it.entity, &next), it.components[0]);
    }
    for (size_t i = 0; i < space->maps.count; i++) {
        retire_if_unseen(&space->proxies.items[space->maps.items[i]]);
    }
}

void pni_space_read_all(pni_space* space)
{
    static const pn_query colliders = {
        .with = {&pn_collider_type},
        .optional = {&pn_transform_type, &pni_actor_type, &pn_shape_type, &pn_signals_type}};
    for (size_t i = 0; i < space->proxies.count; i++) {
        space->proxies.items[i].is_seen = false;
    }
    pn_each(space->world, &colliders, read_chunk, space);
    pni_space_read_maps(space);
    for (size_t i = 0; i < space->proxies.count; i++) {
        retire_if_unseen(&space->proxies.items[i]);
    }
}

static void read_and_index(pni_space* space, pn_entity holder, void* context)
{
    (void)context;
    const pni_proxy* proxy = pni_space_read_one(space, holder);
    if (proxy) {
        pni_space_index_one(space, proxy);
    }
}

void pni_space_read_family(pni_space* space, pn_entity actor)
{
    pni_colliders_each(space, actor, read_and_index, NULL);
    pn_entity below = pn_actor_first_child(space->world, actor);
    for (; below; below = pni_actor_after(space->world, actor, below, true)) {
        pni_colliders_each(space, below, read_and_index, NULL);
    }
}
