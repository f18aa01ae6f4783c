// Movers: first each alone among what is fixed, and then against each other.
#include "collide/walker.h"

#define NEVER 2.0f // as a share of the tick

enum {
    MOST_ROUNDS = 8,
};

/// Two movers that may push each other.
typedef struct rivals {
    pni_pair pair;
    float time;   ///< When they meet.
    float height; ///< Of the lower.
    bool have_met;
} rivals;

typedef struct solver {
    pni_space* space;
    pni_indices members;
    PNI_ARRAY(pni_body) bodies;
    PNI_ARRAY(rivals) rivals;
    pni_walker walker;
} solver;

static void free_solver(solver* self)
{
    free(self->members.items);
    free(self->bodies.items);
    free(self->rivals.items);
    free(self->walker.obstacles.items);
}

static void add_member(pni_space* space, pn_entity holder, void* context)
{
    solver* self = context;
    pni_proxy* proxy = pni_proxy_find(space, holder);
    if (!proxy || proxy->role != PNI_ROLE_MOVER || proxy->body != PNI_NO_INDEX) {
        return;
    }
    pni_body* body = &self->bodies.items[self->bodies.count - 1];
    proxy->body = (uint32_t)self->bodies.count - 1;
    self->members.items[self->members.count++] = pni_proxy_index(space, proxy);
    body->count++;
    body->lead = proxy->form->size > body->lead->form->size ? proxy : body->lead;
    body->bounds = pni_box_join(body->bounds, proxy->bounds);
    body->mask |= proxy->mask;
    body->slop = PNI_MIN(body->slop, proxy->slop);
}

static void add_body(solver* self, pni_proxy* first)
{
    pni_push(self->bodies,
             ((pni_body){self->members.items + self->members.count, .lead = first, .at = first->map.origin,
                         .asked = first->map.origin, .bounds = PNI_EMPTY_BOX, .slop = INFINITY}));
    add_member(self->space, first->holder, self);
    pni_colliders_each(self->space, first->actor, add_member, self);
    pni_body* body = &self->bodies.items[self->bodies.count - 1];
    float degrees = body->lead->max_slope > 0 ? PNI_MIN(body->lead->max_slope, PNI_STEEPEST_SLOPE) : 0;
    body->steepest = pn_vec2_rotate((pn_vec2){0, 1}, -degrees);
    float share = degrees > 0 && body->lead->max_step > 0 ? PNI_MIN(body->lead->max_step, 1) : 0;
    body->step = share * (body->bounds.max.y - body->bounds.min.y);
}

static solver solver_from(pni_space* space, size_t first)
{
    solver self = {space, .walker = {space}};
    for (size_t i = 0; i < space->movers.count; i++) {
        space->proxies.items[space->movers.items[i]].body = PNI_NO_INDEX;
    }
    pni_reserve(self.members, space->movers.count);
    for (size_t i = 0; i < space->movers.count; i++) {
        pni_proxy* proxy = &space->proxies.items[space->movers.items[i]];
        if (space->movers.items[i] >= first && proxy->role == PNI_ROLE_MOVER && proxy->body == PNI_NO_INDEX) {
            add_body(&self, proxy);
        }
    }
    return self;
}

static void place_members(pni_space* space, const pni_body* body)
{
    for (size_t i = 0; i < body->count; i++) {
        pni_proxy* member = &space->proxies.items[body->members[i]];
        member->restless |= !pni_vec2_same(member->map.origin, body->at);
        member->map.origin = body->at;
        member->start = body->lead->start;
    }
}

// Returns how far it has got along the normal.
static float shove(solver* self, pni_body* body, pn_vec2 normal, float distance)
{
    pn_vec2 from = body->at;
    pni_walker_begin(&self->walker, body, PNI_MARK_FIXED);
    pni_walker_shift(&self->walker, pn_vec2_scale(normal, distance));
    place_members(self->space, body);
    return pn_vec2_dot(pn_vec2_subtract(body->at, from), normal);
}

// What one cannot give way by, the other does.
static void share_push(solver* self, pni_body* a, pni_body* b, pn_vec2 normal, float depth, float share_of_a)
{
    depth -= shove(self, a, normal, depth * share_of_a);
    depth -= shove(self, b, pni_opposite(normal), depth);
    if (depth > a->slop / 2) {
        shove(self, a, normal, depth);
    }
}

// One that stands on another is lifted, so that a pile neither sinks nor spreads.
static bool lift(solver* self, pni_body* upper, pni_body* lower, pn_vec2 normal, float depth)
{
    if (!pni_is_ground(upper, normal) || !lower->lead->footing.grounded || lower->lead->placed) {
        return false;
    }
    depth -= shove(self, upper, (pn_vec2){0, -1}, depth / -normal.y) * -normal.y;
    if (depth > lower->slop / 2) {
        shove(self, lower, pni_opposite(normal), depth);
    }
    return true;
}

// A push is shared equally. But one that is deeper than either is long is a bullet, which would fling the
// other far, and there each takes back its own part of the approach.
static float share_of(const pni_proxy* a, const pni_proxy* b, pn_vec2 normal, float depth)
{
    float of_a = PNI_MAX(-pn_vec2_dot(pni_proxy_move(a), normal), 0);
    float of_b = PNI_MAX(pn_vec2_dot(pni_proxy_move(b), normal), 0);
    bool is_bullet = depth > PNI_MIN(a->form->size, b->form->size) && of_a + of_b > depth / 2;
    return is_bullet ? of_a / (of_a + of_b) : 0.5f;
}

// The move of `a` that would part them: back out of the surface that it came through, or else the nearest
// way.
static pn_vec2 parting_of(solver* self, rivals* pair, pni_body* body, const pni_body* other_body)
{
    const pni_proxy* a = &self->space->proxies.items[pair->pair.first];
    const pni_proxy* b = &self->space->proxies.items[pair->pair.second];
    pni_impact impact;
    pn_vec2 point;
    if (pni_proxies_cast(a, b, true, &impact, &point)) {
        if (!pair->have_met) {
            pni_space_block(self->space, a, b, point, impact.normal, (float)impact.touch);
            pni_space_stop(self->space, body, impact.normal);
            pni_space_stop(self->space, other_body, pni_opposite(impact.normal));
            pair->have_met = true;
        }
        float closing = -pn_vec2_dot(pn_vec2_subtract(pni_proxy_move(a), pni_proxy_move(b)), impact.normal);
        return pn_vec2_scale(impact.normal, closing * (float)(1 - impact.touch) + impact.depth);
    }
    pni_walker_begin(&self->walker, body, 0);
    self->walker.only = b;
    return a->one_way ? (pn_vec2){0} : pni_walker_escape(&self->walker);
}

// Returns whether they had to be parted.
static bool part(solver* self, rivals* pair)
{
    const pni_proxy* a = &self->space->proxies.items[pair->pair.first];
    const pni_proxy* b = &self->space->proxies.items[pair->pair.second];
    pni_body* first = &self->bodies.items[a->body];
    pni_body* second = &self->bodies.items[b->body];
    pn_vec2 parting = parting_of(self, pair, first, second);
    float depth = pn_vec2_length(parting);
    if (depth < PNI_MIN(a->slop, b->slop) / 4) {
        return false;
    }
    pn_vec2 normal = pn_vec2_normalize(parting);
    if (!lift(self, first, second, normal, depth) &&
        !lift(self, second, first, pni_opposite(normal), depth)) {
        share_push(self, first, second, normal, depth, share_of(a, b, normal, depth));
    }
    return true;
}

// The earliest come first, so that what stands on a row of crates is lifted before it can catch on the next.
// Then the lowest, so that a pile is built from the ground up.
static int compare_rivals(const void* left, const void* right)
{
    const rivals* a = left;
    const rivals* b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    if (a->height != b->height) {
        return a->height > b->height ? -1 : 1;
    }
    uint64_t first = pni_pair_key(a->pair);
    uint64_t second = pni_pair_key(b->pair);
    return (first > second) - (first < second);
}

static void list_rivals(solver* self)
{
    const float at_once = 1.0f / 64; // of the tick
    pni_space* space = self->space;
    space->pairs.count = 0;
    pni_tree_pairs(&space->tree, PNI_MARK_RESTLESS, PNI_MARK_MOVER, &space->pairs);
    for (size_t i = 0; i < space->pairs.count; i++) {
        const pni_proxy* a = &space->proxies.items[space->pairs.items[i].first];
        const pni_proxy* b = &space->proxies.items[space->pairs.items[i].second];
        if (a->actor == b->actor || pni_proxies_are_kin(space->world, a, b)) {
            continue;
        }
        pni_impact impact;
        pn_vec2 point;
        float time = pni_proxies_cast(a, b, true, &impact, &point) ? (float)impact.touch : NEVER;
        float height = PNI_MAX(pni_proxy_box(a).max.y, pni_proxy_box(b).max.y);
        pni_push(self->rivals, ((rivals){space->pairs.items[i], time < at_once ? 0 : time, height}));
    }
    pni_sort(self->rivals.items, self->rivals.count, sizeof(rivals), compare_rivals);
}

static void index_members(const solver* self)
{
    for (size_t i = 0; i < self->members.count; i++) {
        pni_space_index_one(self->space, &self->space->proxies.items[self->members.items[i]]);
    }
}

static void part_all(solver* self)
{
    index_members(self);
    list_rivals(self);
    bool has_pushed = true;
    for (int round = 0; round < MOST_ROUNDS && has_pushed; round++) {
        has_pushed = false;
        for (size_t i = 0; i < self->rivals.count; i++) {
            has_pushed |= part(self, &self->rivals.items[i]);
        }
    }
}

static void write_transform(pn_world* world, const pni_body* body)
{
    pn_transform* transform = pn_get(world, body->lead->actor, &pn_transform_type);
    pn_vec2 shift = pn_vec2_subtract(body->at, body->asked);
    if (body->lead->has_leader) {
        pn_transform_translate_by(world, body->lead->actor, (pn_vec3){shift.x, shift.y, 0}, PN_WORLD);
    } else if (transform) {
        transform->position.x = body->at.x;
        transform->position.y = body->at.y;
    }
}

// An actor takes its triggers and its children with it.
static void write_transforms(solver* self)
{
    pni_entities moved = {0};
    for (size_t i = 0; i < self->bodies.count; i++) {
        const pni_body* body = &self->bodies.items[i];
        if (!pni_vec2_same(body->at, body->asked)) {
            write_transform(self->space->world, body);
            pni_push(moved, body->lead->actor);
        }
    }
    for (size_t i = 0; i < moved.count; i++) {
        pni_space_read_family(self->space, moved.items[i]);
    }
    free(moved.items);
}

void pni_movers_solve(pni_space* space)
{
    solver self = solver_from(space, 0);
    for (size_t i = 0; i < self.bodies.count; i++) {
        pni_walker_begin(&self.walker, &self.bodies.items[i], PNI_MARK_FIXED);
        pni_walker_walk(&self.walker);
        place_members(space, &self.bodies.items[i]);
    }
    if (self.bodies.count > 1) {
        part_all(&self);
    }
    write_transforms(&self);
    index_members(&self);
    free_solver(&self);
}

void pni_movers_feel(pni_space* space, size_t first)
{
    solver self = solver_from(space, first);
    for (size_t i = 0; i < self.bodies.count; i++) {
        pni_walker_begin(&self.walker, &self.bodies.items[i], PNI_MARK_FIXED | PNI_MARK_MOVER);

        pni_walker_feel(&self.walker);
    }
    free_solver(&self);
}

static void find_mover(pni_space* space, pn_entity holder, void* first)
{
    pni_proxy* proxy = pni_proxy_find(space, holder);
    if (proxy && proxy->role == PNI_ROLE_MOVER) {
        proxy->body = PNI_NO_INDEX;
        *(pni_proxy**)first = *(pni_proxy**)first ? *(pni_proxy**)first : proxy;
    }
}

void pni_mover_solve_alone(pni_space* space, pn_entity actor, bool walks)
{
    pni_proxy* first = NULL;
    pni_colliders_each(space, actor, find_mover, &first);
    if (!first) {
        return;
    }
    solver self = {space, .walker = {space}};
    pni_reserve(self.members, pni_actor_get(space->world, actor)->parts.count + 1);
    add_body(&self, first);
    if (walks) {
        pni_walker_begin(&self.walker, self.bodies.items, PNI_MARK_FIXED | PNI_MARK_MOVER);
        pni_walker_walk(&self.walker);
        place_members(space, self.bodies.items);
        write_transforms(&self);
    }
    pni_walker_begin(&self.walker, self.bodies.items, PNI_MARK_FIXED | PNI_MARK_MOVER);
    pni_walker_feel(&self.walker);
    free_solver(&self);
}
