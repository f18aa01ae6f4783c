// Sweeping and sliding. A body is stopped at the first surface on its path, and so never gets far enough in
// to meet the joints behind it.
#include "collide/walker.h"

#include <string.h>

enum {
    MOST_SLIDES = 8,
    REACH = 16,  // slops, around a body's path
    TOEHOLD = 4, // slops; far enough onto a step to stand on it
    DROP = 12,   // slops; deep enough that a one-way platform no longer holds
};

bool pni_proxies_are_kin(const pn_world* world, const pni_proxy* mover, const pni_proxy* other)
{
    return (other->has_leader && pn_actor_is_below(world, other->actor, mover->actor)) ||
           (mover->has_leader && other->role == PNI_ROLE_MOVER &&
            pn_actor_is_below(world, mover->actor, other->actor));
}

void pni_walker_begin(pni_walker* walker, pni_body* body, uint32_t marks)
{
    *walker =
        (pni_walker){walker->space, body, marks, .known = PNI_EMPTY_BOX, .obstacles = walker->obstacles};
}

// Under the body's left, middle or right, for a side of 0, 0.5 or 1, before it moves.
static pn_vec2 foot_of(const pni_body* body, float side)
{
    float x = body->bounds.min.x + (body->bounds.max.x - body->bounds.min.x) * side;
    return pn_vec2_add(body->lead->start, (pn_vec2){x, body->bounds.max.y});
}

// What turns is taken to move straight, as it does under whichever side of the body it rises most. Moved back
// by that much, it is clear of a body that stood on it.
static pn_vec2 move_under(const pni_body* body, const pni_proxy* proxy)
{
    pn_vec2 left = pni_path_carry(proxy, foot_of(body, 0));
    pn_vec2 right = pni_path_carry(proxy, foot_of(body, 1));
    return left.y < right.y ? left : right;
}

typedef struct listing {
    pni_walker* walker;
    const pni_proxy* proxy;
    pn_vec2 move;
} listing;

static bool list_solid(void* context, const pni_solid* solid)
{
    const listing* self = context;
    pni_walker* walker = self->walker;
    pni_reserve(walker->obstacles, walker->obstacles.count + 1);
    pni_obstacle* obstacle = &walker->obstacles.items[walker->obstacles.count++];
    obstacle->convex = solid->convex;
    obstacle->bounds = solid->bounds;
    obstacle->proxy = self->proxy;
    obstacle->move = self->move;
    obstacle->one_way = solid->one_way;
    if (self->proxy->is_map) {
        memcpy(obstacle->corners, solid->convex.corners, (size_t)solid->convex.count * sizeof(pni_corner));
    }
    return true;
}

static void list_proxy(pni_walker* walker, const pni_proxy* proxy)
{
    const pni_proxy* lead = walker->body->lead;
    if (proxy->actor != lead->actor && !pni_proxies_are_kin(walker->space->world, lead, proxy)) {
        listing self = {walker, proxy, move_under(walker->body, proxy)};
        pni_proxy_visit(proxy, pni_box_sweep(walker->known, self.move), list_solid, &self);
    }
}

static bool holds_box(pni_box outer, pni_box inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.max.x >= inner.max.x &&
           outer.max.y >= inner.max.y;
}

// It looks a little farther than it is asked to, since a slide will ask again.
static void look(pni_walker* walker, pni_box box)
{
    const float ahead = 0.25f; // of its girth
    if (holds_box(walker->known, box)) {
        return;
    }
    pni_space* space = walker->space;
    walker->known = pni_box_grow(box, ahead * walker->body->lead->form->girth);
    walker->obstacles.count = 0;
    if (walker->only) {
        list_proxy(walker, walker->only);
        return;
    }
    pni_space_find(space, walker->known, walker->body->mask, walker->marks, &space->found);
    for (size_t i = 0; i < space->found.count; i++) {
        list_proxy(walker, &space->proxies.items[space->found.items[i]]);
    }
    for (size_t i = 0; i < walker->obstacles.count; i++) {
        pni_obstacle* obstacle = &walker->obstacles.items[i];
        obstacle->convex.corners = obstacle->proxy->is_map ? obstacle->corners : obstacle->convex.corners;
    }
}

static void visit_member(const pni_walker* walker, pni_encounter* encounter, pn_vec2 origin, pni_box reach,
                         pni_encounter_fn* visit, void* context)
{
    const pni_form* form = encounter->member->form;
    reach = pni_box_move(pni_box_grow(reach, REACH * walker->body->slop), pni_opposite(origin));
    for (size_t i = 0; i < form->count; i++) {
        if (pni_boxes_overlap(form->pieces[i].bounds, reach)) {
            encounter->piece = pni_piece_at(&form->pieces[i], origin);
            visit(context, encounter);
        }
    }
}

void pni_walker_visit(pni_walker* walker, pn_vec2 origin, pn_vec2 motion, pni_encounter_fn* visit,
                      void* context)
{
    const pni_body* body = walker->body;
    look(walker, pni_box_grow(pni_box_sweep(pni_box_move(body->bounds, origin), motion), REACH * body->slop));
    for (size_t i = 0; i < walker->obstacles.count; i++) {
        const pni_obstacle* obstacle = &walker->obstacles.items[i];
        pn_vec2 to_come = pn_vec2_scale(obstacle->move, walker->remaining);
        pni_box reach = pni_box_move(obstacle->bounds, pni_opposite(to_come));
        reach = pni_box_sweep(reach, pn_vec2_subtract(to_come, motion));
        pni_encounter encounter = {.obstacle = obstacle, .other = obstacle->convex};
        encounter.other.at = pn_vec2_subtract(encounter.other.at, to_come);
        for (size_t member = 0; member < body->count; member++) {
            encounter.member = &walker->space->proxies.items[body->members[member]];
            if (pni_proxies_meet(encounter.member, obstacle->proxy)) {
                visit_member(walker, &encounter, origin, reach, visit, context);
            }
        }
    }
}

/// The first surface on a path.
typedef struct surface {
    const pni_proxy *member, *proxy; ///< NULL if there is none.
    pni_impact impact;
    pn_vec2 point;
    pn_vec2 move; ///< Its own, in the whole tick.
} surface;

typedef struct casting {
    const pni_walker* walker;
    pn_vec2 motion;
    surface first;
} casting;

static void cast_at(void* context, const pni_encounter* encounter)
{
    casting* self = context;
    const pni_walker* walker = self->walker;
    const pni_obstacle* obstacle = encounter->obstacle;
    pn_vec2 its_motion = pn_vec2_scale(obstacle->move, walker->is_frozen ? 0 : walker->remaining);
    pn_vec2 motion = pn_vec2_subtract(self->motion, its_motion);
    pni_impact impact;
    if (!pni_convex_cast(&encounter->piece, &encounter->other, motion, walker->body->slop, &impact) ||
        (self->first.proxy && impact.time >= self->first.impact.time) ||
        (obstacle->one_way && (walker->passes_one_way || !pni_faces_up(obstacle->proxy, impact.normal)))) {
        return;
    }
    pni_convex piece = encounter->piece;
    piece.at = pni_along(piece.at, motion, impact.touch);
    pn_vec2 point = pni_convex_contact(&piece, &encounter->other, impact.normal, walker->body->slop);
    self->first =
        (surface){encounter->member, obstacle->proxy, impact, pni_along(point, its_motion, impact.touch),
                  walker->is_frozen ? (pn_vec2){0} : obstacle->move};
}

static surface cast(pni_walker* walker, pn_vec2 motion)
{
    casting self = {walker, motion};
    pni_walker_visit(walker, walker->body->at, motion, cast_at, &self);
    return self.first;
}

pn_vec2 pni_walker_probe(pni_walker* walker, pn_vec2 direction)
{
    return cast(walker, pn_vec2_scale(direction, 2 * PNI_PARTED * walker->body->slop)).impact.normal;
}

void pni_space_block(pni_space* space, const pni_proxy* member, const pni_proxy* other, pn_vec2 point,
                     pn_vec2 normal, float time)
{
    uint32_t a = pni_proxy_index(space, member);
    uint32_t b = pni_proxy_index(space, other);
    pni_touch block = {{PNI_MIN(a, b), PNI_MAX(a, b)}, point, a < b ? normal : pni_opposite(normal), time};
    pni_push(space->blocks, block);
    space->proxies.items[a].restless = true;
}

void pni_space_stop(pni_space* space, const pni_body* body, pn_vec2 normal)
{
    body->lead->was_held = true;
    normal = pni_is_ground(body, normal) ? (pn_vec2){0, -1} : normal;
    pni_push(space->stops, ((pni_stop){body->lead->actor, normal, body->lead->bounciness}));
}

// What it had sunk in by is made up, unless that is only rounding, which would have it creep down slopes.
static void advance(const pni_walker* walker, pn_vec2 motion, const surface* met)
{
    const float rounding = 0.25f; // slops
    pni_body* body = walker->body;
    body->at = pni_along(body->at, motion, met->impact.touch);
    if (met->impact.depth > rounding * body->slop) {
        body->at = pni_along(body->at, met->impact.normal, met->impact.depth);
    }
}

static void block(const pni_walker* walker, const surface* met, float time)
{
    if (walker->reports) {
        pni_space_block(walker->space, met->member, met->proxy, met->point, met->impact.normal, time);
    }
}

static void stop(const pni_walker* walker, pn_vec2 normal)
{
    if (walker->reports) {
        pni_space_stop(walker->space, walker->body, normal);
    }
}

static pn_vec2 along_surface(pn_vec2 motion, pn_vec2 normal)
{
    return pni_along(motion, normal, -pn_vec2_dot(motion, normal));
}

// Something that walks would otherwise get up any slope by pressing against it.
static bool would_climb(const pni_body* body, pn_vec2 motion, pn_vec2 normal)
{
    return body->lead->has_stood && body->steepest.x > 0 && normal.y < 0 &&
           along_surface(motion, normal).y < PNI_MIN(motion.y, 0);
}

// Both the wish and the result are as the surface sees them. On ground the speed across is kept, so that
// gravity is no cause to slide.
static pn_vec2 deflect(const pni_walker* walker, pn_vec2 wish, pn_vec2 normal)
{
    if (pni_is_ground(walker->body, normal)) {
        stop(walker, normal);
        return (pn_vec2){wish.x, -wish.x * normal.x / normal.y};
    }
    if (would_climb(walker->body, wish, normal)) {
        stop(walker, (pn_vec2){copysignf(1, normal.x), 0});
        wish.x = 0;
        if (wish.y < 0) {
            return wish;
        }
    }
    stop(walker, normal);
    return along_surface(wish, normal);
}

// The move that stays against both surfaces. There is none between two that close in on each other.
static bool follow_corner(const surface* a, const surface* b, float remaining, pn_vec2* motion)
{
    const float least_sine = 0.05f;
    pn_vec2 first = a->impact.normal;
    pn_vec2 second = b->impact.normal;
    float sine = pn_vec2_cross(first, second);
    float along_first = pn_vec2_dot(a->move, first) * remaining;
    float along_second = pn_vec2_dot(b->move, second) * remaining;
    if (fabsf(sine) < least_sine) {
        return pn_vec2_dot(first, second) > 0;
    }
    *motion = (pn_vec2){(along_first * second.y - along_second * first.y) / sine,
                        (along_second * first.x - along_first * second.x) / sine};
    return true;
}

static bool runs_into(const pni_walker* walker, pn_vec2 motion, const surface* met)
{
    const float rounding = 0.125f; // slops
    return pn_vec2_dot(pni_along(motion, met->move, -walker->remaining), met->impact.normal) <
           -rounding * walker->body->slop;
}

// Up by a step, across, and down again. The body stays where it was unless that sets it on higher ground.
static surface step_up(pni_walker* walker, float across)
{
    pni_body* body = walker->body;
    pn_vec2 from = body->at;
    pn_vec2 up = {0, -body->step - body->slop};
    walker->is_frozen = true;
    surface ceiling = cast(walker, up);
    up.y *= ceiling.proxy ? (float)ceiling.impact.touch : 1;
    body->at.y += up.y;
    surface tread = {0};
    if (!cast(walker, (pn_vec2){across, 0}).proxy) {
        body->at.x += across;
        tread = cast(walker, pni_opposite(up));
    }
    walker->is_frozen = false;
    if (!tread.proxy || !pni_is_ground(body, tread.impact.normal)) {
        body->at = from;
        return (surface){0};
    }
    advance(walker, pni_opposite(up), &tread);
    return tread;
}

static bool steps_over(pni_walker* walker, pn_vec2 normal)
{
    return walker->takes_steps && normal.x != 0 && !pni_is_ground(walker->body, normal) &&
           step_up(walker, copysignf(TOEHOLD * walker->body->slop, -normal.x)).proxy;
}

// Each surface deflects what is left of the first wish, and not of the last slide, which would carry a body
// off the top of a slope and up a wall.
static void slide(pni_walker* walker, pn_vec2 wish)
{
    pn_vec2 motion = wish;
    surface last = {0};
    float left = 1;
    for (int i = 0; i < MOST_SLIDES; i++) {
        surface met = cast(walker, motion);
        if (!met.proxy) {
            walker->body->at = pn_vec2_add(walker->body->at, motion);
            return;
        }
        float kept = (float)(1 - met.impact.touch);
        left *= kept;
        advance(walker, motion, &met);
        wish = pn_vec2_scale(wish, kept);
        walker->remaining *= walker->is_frozen ? 1 : kept;
        if (steps_over(walker, met.impact.normal)) {
            motion = wish;
            last = (surface){0};
            continue;
        }
        block(walker, &met, 1 - left);
        pn_vec2 its_motion = pn_vec2_scale(met.move, walker->remaining);
        motion =
            pn_vec2_add(deflect(walker, pn_vec2_subtract(wish, its_motion), met.impact.normal), its_motion);
        if (last.proxy && runs_into(walker, motion, &last) &&
            !follow_corner(&last, &met, walker->remaining, &motion)) {
            return;
        }
        last = met;
    }
}

void pni_walker_shift(pni_walker* walker, pn_vec2 motion)
{
    walker->is_frozen = true;
    slide(walker, motion);
    walker->is_frozen = false;
}

// Only a body that has just been put there may pass through other things on its way out.
static void get_clear(pni_walker* walker)
{
    pn_vec2 way_out = pni_walker_escape(walker);
    if (pni_vec2_same(way_out, (pn_vec2){0})) {
        return;
    }
    if (walker->body->lead->is_new_here) {
        walker->body->at = pn_vec2_add(walker->body->at, way_out);
        pni_space_stop(walker->space, walker->body, pn_vec2_normalize(way_out));
    } else {
        pni_walker_shift(walker, way_out);
    }
}

// It has been on the ground and is not leaving it, so it follows a slope that falls away, a crest, and a step
// down. With nothing below, it may have walked into a one-way platform that lies a little higher.
static void keep_to_ground(pni_walker* walker, pn_vec2 travelled, float tilt)
{
    const pni_body* body = walker->body;
    float slope = body->steepest.x / body->steepest.y;
    pn_vec2 down = {0, fabsf(travelled.x) * slope + PNI_MAX(-travelled.y, 0) + tilt + body->step +
                           DROP * body->slop};
    surface met = cast(walker, down);
    if (met.proxy && pni_is_ground(body, met.impact.normal)) {
        advance(walker, down, &met);
    } else {
        met = walker->takes_steps ? step_up(walker, 0) : (surface){0};
    }
    if (met.proxy) {
        block(walker, &met, 1);
        stop(walker, met.impact.normal);
    }
}

// A steep slope would turn gravity into a push away from its foot, though the ground bears that.
static void square_stops(pni_space* space, size_t first)
{
    bool stands = false;
    for (size_t i = first; i < space->stops.count; i++) {
        stands |= space->stops.items[i].normal.y == -1;
    }
    for (size_t i = first; stands && i < space->stops.count; i++) {
        pn_vec2* normal = &space->stops.items[i].normal;
        *normal = normal->y < 0 && normal->y != -1 ? (pn_vec2){copysignf(1, normal->x), 0} : *normal;
    }
}

static const pni_proxy* fixed_ground(const pni_walker* walker)
{
    const pni_proxy* lead = walker->body->lead;
    const pni_proxy* ground =
        lead->ground == PNI_NO_INDEX ? NULL : &walker->space->proxies.items[lead->ground];
    return ground && ground->role == PNI_ROLE_FIXED && !lead->placed && !lead->dropping ? ground : NULL;
}

static bool has_turning_obstacle(const pni_walker* walker)
{
    for (size_t i = 0; i < walker->obstacles.count; i++) {
        const pni_obstacle* obstacle = &walker->obstacles.items[i];
        if (!pni_vec2_same(obstacle->move, pni_proxy_move(obstacle->proxy))) {
            return true;
        }
    }
    return false;
}

void pni_walker_walk(pni_walker* walker)
{
    pni_body* body = walker->body;
    const pni_proxy* ground = fixed_ground(walker);
    pn_vec2 carry = ground ? pni_path_carry(ground, foot_of(body, 0.5f)) : (pn_vec2){0};
    pn_vec2 own = pn_vec2_subtract(body->asked, body->lead->start);
    if (ground && body->lead->has_leader &&
        pn_actor_is_below(walker->space->world, body->lead->actor, ground->actor)) {
        own = pn_vec2_subtract(own, carry);
    }
    body->at = body->lead->start;
    walker->remaining = 1;
    get_clear(walker);
    if (body->lead->dropping) {
        walker->passes_one_way = true;
        pni_walker_shift(walker, (pn_vec2){0, DROP * body->slop});
        walker->passes_one_way = false;
    }

    pn_vec2 from = body->at;
    size_t first_block = walker->space->blocks.count;
    size_t first_stop = walker->space->stops.count;
    walker->reports = true;
    walker->takes_steps = ground && own.y >= 0 && body->step > 0;
    slide(walker, pn_vec2_add(own, carry));
    walker->remaining = 0;
    if (ground && own.y > 0) {
        float tilt = 2 * (carry.y - move_under(body, ground).y);
        keep_to_ground(walker, pn_vec2_subtract(body->at, pn_vec2_add(from, carry)), tilt);
    }
    walker->reports = walker->takes_steps = false;
    if (body->lead->bounciness == 0) {
        square_stops(walker->space, first_stop);
    }
    if (!ground && walker->space->blocks.count == first_block && pni_vec2_same(from, body->lead->start)) {
        body->at = body->asked; // and not its sum, which is rounded twice
    }
    if (has_turning_obstacle(walker)) {
        get_clear(walker);
    }
    body->lead->start = from;
}
