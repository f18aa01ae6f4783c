// What a body rests against: ground, walls and ceiling.
#include "collide/walker.h"

#define LEAST_CEILING 0.7f // how far its normal points down

enum {
    LEFT,
    RIGHT,
    ABOVE,
    SIDES,
};

typedef struct feeling {
    const pni_walker* walker;
    pn_footing footing;
    const pni_proxy* ground;
    float off_center;       // of the ground's contact
    pn_vec2 brushed[SIDES]; // the normal of what may be a wall or a ceiling, or zero
} feeling;

// Across a joint, it stands on what lies under its middle.
static void offer_ground(feeling* self, const pni_encounter* encounter, pn_vec2 normal)
{
    const pni_body* body = self->walker->body;
    pn_vec2 point = pni_convex_contact(&encounter->piece, &encounter->other, normal, body->slop);
    float off_center = fabsf(point.x - body->at.x - (body->bounds.min.x + body->bounds.max.x) / 2);
    if (!self->ground || off_center < self->off_center) {
        self->ground = encounter->obstacle->proxy;
        self->off_center = off_center;
        self->footing.grounded = true;
        self->footing.ground = self->ground->actor;
        self->footing.ground_normal = normal;
    }
}

// A jump through a one-way platform may end a tick level with its top.
static bool bears(const pni_body* body, const pni_obstacle* obstacle, pn_vec2 normal)
{
    pn_vec2 motion = pn_vec2_subtract(pni_proxy_move(body->lead), obstacle->move);
    return !obstacle->one_way ||
           (pni_faces_up(obstacle->proxy, normal) &&
            (pn_vec2_dot(motion, normal) <= PNI_PARTED * body->slop || body->lead->was_held));
}

static int side_of(pn_vec2 normal)
{
    if (normal.y >= LEAST_CEILING) {
        return ABOVE;
    }
    return normal.x > 0 ? LEFT : RIGHT;
}

static void note_side(pn_footing* footing, int side)
{
    if (side == ABOVE) {
        footing->on_ceiling = true;
    } else {
        footing->wall = side == LEFT ? -1 : 1;
    }
}

// The side of a piece may lie just under the ground, as it does at the top of a hill.
static void confirm_sides(pni_walker* walker, feeling* self)
{
    for (int side = 0; side < SIDES; side++) {
        if (pni_vec2_same(self->brushed[side], (pn_vec2){0})) {
            continue;
        }
        pn_vec2 normal = pni_walker_probe(walker, pni_opposite(self->brushed[side]));
        if (!pni_vec2_same(normal, (pn_vec2){0}) && !pni_is_ground(walker->body, normal)) {
            note_side(&self->footing, side_of(normal));
        }
    }
}

static void feel(void* context, const pni_encounter* encounter)
{
    feeling* self = context;
    const pni_body* body = self->walker->body;
    const pni_obstacle* obstacle = encounter->obstacle;
    pni_gap gap = pni_convex_gap(&encounter->piece, &encounter->other);
    if (gap.distance > PNI_PARTED * body->slop) {
        return;
    }
    bool is_squeezed = gap.distance < -body->slop && !obstacle->one_way;
    if (!(is_squeezed || pni_convex_rests(&encounter->piece, &encounter->other, &gap, body->slop)) ||
        !bears(body, obstacle, gap.normal) ||
        (encounter->member->one_way && obstacle->proxy->role == PNI_ROLE_MOVER &&
         !pni_faces_up(encounter->member, pni_opposite(gap.normal)))) {
        return;
    }
    if (pni_is_ground(body, gap.normal)) {
        offer_ground(self, encounter, gap.normal);
    } else if (is_squeezed) {
        note_side(&self->footing, side_of(gap.normal));
    } else {
        self->brushed[side_of(gap.normal)] = gap.normal;
    }
}

void pni_walker_feel(pni_walker* walker)
{
    feeling self = {walker};
    pni_walker_visit(walker, walker->body->at, (pn_vec2){0}, feel, &self);
    confirm_sides(walker, &self);
    for (size_t i = 0; i < walker->body->count; i++) {
        pni_proxy* member = &walker->space->proxies.items[walker->body->members[i]];
        member->footing = self.footing;
        member->ground = self.ground ? pni_proxy_index(walker->space, self.ground) : PNI_NO_INDEX;
        member->has_stood |= self.footing.grounded;
    }
}
