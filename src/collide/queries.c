#include "collide/queries.h"

#include "collide/space.h"

// The first query of a system looks at every collider, and the rest only at those that have been edited.
static pni_space* current_space(pn_world* world)
{
    pni_space* space = pn_resource(world, &pni_space_type);
    pni_edits* edits = pni_world_edits(world);
    if (!space) {
        return NULL;
    }
    if (!edits->watched) {
        pni_space_read_all(space);
        pni_space_index(space);
    } else {
        for (size_t i = 0; i < edits->entities.count; i++) {
            pni_space_read_family(space, pn_actor_of(world, edits->entities.items[i]));
        }
        pni_space_read_maps(space);
        for (size_t i = 0; i < space->maps.count; i++) {
            pni_space_index_one(space, &space->proxies.items[space->maps.items[i]]);
        }
    }
    edits->entities.count = 0;
    edits->watched = true;
    return space;
}

static bool passes(const pni_space* space, const pni_proxy* proxy, const pni_collider_filter* filter)
{
    return proxy->role != PNI_ROLE_NONE && (filter->mask >> proxy->layer & 1) &&
           proxy->actor != filter->ignored && !(filter->skips_triggers && proxy->role == PNI_ROLE_TRIGGER) &&
           (proxy->is_map || (pni_proxy_find(space, proxy->holder) == proxy &&
                              pni_holder_works(space->world, proxy->holder, false)));
}

static pni_collider_hit hit_of(const pni_proxy* proxy)
{
    return (pni_collider_hit){proxy->actor, proxy->holder, proxy->role == PNI_ROLE_TRIGGER};
}

typedef struct area {
    pni_convex convex;
    bool overlaps;
} area;

static bool test_piece(void* context, const pni_solid* solid)
{
    area* self = context;
    self->overlaps = pni_convex_gap(&self->convex, &solid->convex).distance <= 0;
    return !self->overlaps;
}

static void find_in(pn_world* world, pni_convex convex, const pni_collider_filter* filter,
                    pni_collider_hits* hits)
{
    pni_box box = pni_convex_bounds(&convex);
    pni_space* space =
        isfinite(box.min.x + box.min.y) && isfinite(box.max.x + box.max.y) ? current_space(world) : NULL;
    if (!space) {
        return;
    }
    pni_space_find(space, box, filter->mask, PNI_MARK_PRESENT, &space->found);
    for (size_t i = 0; i < space->found.count; i++) {
        const pni_proxy* proxy = &space->proxies.items[space->found.items[i]];
        area self = {convex};
        if (passes(space, proxy, filter)) {
            pni_proxy_visit(proxy, box, test_piece, &self);
        }
        if (self.overlaps) {
            pni_push(*hits, hit_of(proxy));
        }
    }
}

static const pni_corner only_corner = {{0, 0}};

void pni_colliders_at_point(pn_world* world, pn_vec2 point, pni_collider_filter filter,
                            pni_collider_hits* hits)
{
    pni_colliders_in_circle(world, point, 0, filter, hits);
}

void pni_colliders_in_circle(pn_world* world, pn_vec2 center, float radius, pni_collider_filter filter,
                             pni_collider_hits* hits)
{
    if (radius >= 0) {
        find_in(world, (pni_convex){&only_corner, 1, radius, center}, &filter, hits);
    }
}

// The normals come from the angle, so a box of no width or height still has all four.
void pni_colliders_in_box(pn_world* world, pn_vec2 center, pn_vec2 size, float degrees,
                          pni_collider_filter filter, pni_collider_hits* hits)
{
    pn_vec2 right = pn_vec2_rotate((pn_vec2){1, 0}, degrees);
    pn_vec2 down = {-right.y, right.x};
    pn_vec2 falling = pni_along(pn_vec2_scale(right, fabsf(size.x) / 2), down, fabsf(size.y) / 2);
    pn_vec2 rising = pni_along(pn_vec2_scale(right, fabsf(size.x) / 2), down, -fabsf(size.y) / 2);
    const pni_corner corners[] = {{pni_opposite(falling), pni_opposite(down)},
                                  {rising, right},
                                  {falling, down},
                                  {pni_opposite(rising), pni_opposite(right)}};
    find_in(world, (pni_convex){corners, PNI_COUNT(corners), 0, center}, &filter, hits);
}

typedef struct strike {
    double distance; // infinite for none
    pn_vec2 normal;
} strike;

static strike strike_form(const pni_proxy* proxy, const pni_ray* ray)
{
    pni_convex origin = {&only_corner, 1, 0, ray->origin};
    strike nearest = {INFINITY};
    for (size_t i = 0; i < proxy->form->count; i++) {
        pni_convex piece = pni_piece_at(&proxy->form->pieces[i], proxy->map.origin);
        pni_impact impact;
        if (pni_convex_gap(&origin, &piece).distance < 0) {
            return (strike){INFINITY};
        }
        if (pni_convex_ray(ray->origin, ray->direction, &piece, &impact) && impact.time < nearest.distance &&
            (!proxy->one_way || pni_faces_up(proxy, impact.normal))) {
            nearest = (strike){impact.time, impact.normal};
        }
    }
    return nearest;
}

/// A ray in the space of a Tilemap. Its direction is scaled, so distances are still the world's.
typedef struct tile_ray {
    pni_ray ray;
    strike nearest;
} tile_ray;

// The outline is used, since a ray that starts in a tile would hit the next one's inner side.
static bool strike_chunk(void* context, pni_tiles* tiles, pn_cell chunk)
{
    const double joint = 1e-6; // of an edge; no ray slips between two
    tile_ray* self = context;
    const pni_solid_edges* edges = pni_solids_edges(tiles, chunk);
    for (size_t i = 0; i < edges->count; i++) {
        pn_vec2 along = pn_vec2_subtract(edges->items[i].to, edges->items[i].from);
        double x = (double)edges->items[i].from.x - self->ray.origin.x;
        double y = (double)edges->items[i].from.y - self->ray.origin.y;
        double facing = (double)self->ray.direction.x * along.y - (double)self->ray.direction.y * along.x;
        if (facing >= 0) {
            continue;
        }
        double distance = (x * along.y - y * along.x) / facing;
        double share = (x * self->ray.direction.y - y * self->ray.direction.x) / facing;
        if (distance >= 0 && distance < self->nearest.distance && share >= -joint && share <= 1 + joint) {
            self->nearest = (strike){distance, {along.y, -along.x}};
        }
    }
    return true;
}

static strike strike_tiles(const pni_proxy* proxy, const pni_ray* ray)
{
    pni_affine inverse = PNI_AFFINE_IDENTITY;
    pni_affine_invert(&proxy->map, &inverse);
    tile_ray self = {{pni_affine_point(&inverse, ray->origin), pni_affine_vector(&inverse, ray->direction)},
                     {INFINITY}};
    pn_vec2 cell = pni_tiles_cell_size(proxy->tiles);
    double stride = PNI_SOLID_CHUNK_CELLS * fminf(cell.x, cell.y) / pn_vec2_length(self.ray.direction);
    double from = 0;
    double to = ray->length;
    bool enters = pni_ray_clip(&self.ray, pni_box_grow(pni_tiles_bounds(proxy->tiles), cell.x), &from, &to);
    while (enters && from <= to && from < self.nearest.distance && from + stride > from) {
        pn_vec2 start = pni_along(self.ray.origin, self.ray.direction, from);
        pn_vec2 end = pni_along(self.ray.origin, self.ray.direction, fmin(from + stride, to));
        pni_solids_visit(proxy->tiles, pni_box_add((pni_box){start, start}, end), strike_chunk, &self);
        from += stride;
    }
    pn_vec2 normal = {pn_vec2_dot(self.nearest.normal, inverse.x) + 0,
                      pn_vec2_dot(self.nearest.normal, inverse.y) + 0};
    return (strike){self.nearest.distance, pn_vec2_normalize(normal)};
}

typedef struct ranked_hit {
    pni_collider_hit hit;
    uint32_t proxy;
} ranked_hit;

typedef struct casting {
    pni_space* space;
    pni_ray ray;
    pni_collider_filter filter;
    bool nearest_only;
    PNI_ARRAY(ranked_hit) hits;
} casting;

static void cast_at(void* context, uint32_t index)
{
    casting* self = context;
    const pni_proxy* proxy = &self->space->proxies.items[index];
    if (!passes(self->space, proxy, &self->filter)) {
        return;
    }
    strike found = proxy->is_map ? strike_tiles(proxy, &self->ray) : strike_form(proxy, &self->ray);
    if (isfinite(found.distance) && (float)found.distance <= self->ray.length) {
        pni_collider_hit hit = hit_of(proxy);
        hit.point = pni_along(self->ray.origin, self->ray.direction, found.distance);
        hit.normal = found.normal;
        hit.distance = (float)found.distance;
        pni_push(self->hits, ((ranked_hit){hit, index}));
        self->ray.length = self->nearest_only ? hit.distance : self->ray.length;
    }
}

static int compare_hits(const void* left, const void* right)
{
    const ranked_hit* a = left;
    const ranked_hit* b = right;
    if (a->hit.distance != b->hit.distance) {
        return a->hit.distance < b->hit.distance ? -1 : 1;
    }
    return (a->proxy > b->proxy) - (a->proxy < b->proxy);
}

void pni_colliders_ray(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance, bool nearest_only,
                       pni_collider_filter filter, pni_collider_hits* hits)
{
    bool is_ray =
        isfinite(origin.x + origin.y) && isnormal(pn_vec2_dot(direction, direction)) && distance >= 0;
    casting self = {
        is_ray ? current_space(world) : NULL, {origin, direction, distance}, filter, nearest_only};
    if (!self.space) {
        return;
    }
    pni_tree_trace(&self.space->tree, &self.ray, filter.mask, cast_at, &self);
    for (size_t i = 0; i < self.space->strays.count; i++) {
        uint32_t stray = self.space->strays.items[i];
        double from = 0;
        double to = self.ray.length;
        if (pni_ray_clip(&self.ray, pni_proxy_box(&self.space->proxies.items[stray]), &from, &to)) {
            cast_at(&self, stray);
        }
    }
    pni_sort(self.hits.items, self.hits.count, sizeof(ranked_hit), compare_hits);
    for (size_t i = 0; i < self.hits.count && !(nearest_only && i > 0); i++) {
        pni_push(*hits, self.hits.items[i].hit);
    }
    free(self.hits.items);
}
