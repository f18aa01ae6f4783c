// One actor's movers, taken through the solids around them.
#pragma once

#include "collide/space.h"

/// All the movers of one actor. They move as one.
typedef struct pni_body {
    const uint32_t* members; ///< Proxies.
    size_t count;
    pni_proxy* lead; ///< The largest, whose settings and history count.
    pn_vec2 at;      ///< Its origin.
    pn_vec2 asked;   ///< Where its transform is.
    pni_box bounds;  ///< Relative to the origin.
    uint32_t mask;
    float slop;
    pn_vec2 steepest; ///< The sine and the cosine of the steepest ground.
    float step;       ///< The highest that it walks up.
} pni_body;

static inline bool pni_is_ground(const pni_body* body, pn_vec2 normal)
{
    const float rounding = 1e-4f;
    return -normal.y >= body->steepest.y - rounding;
}

typedef struct pni_obstacle {
    pni_convex convex; ///< Where it is at the end of the tick.
    pni_box bounds;
    const pni_proxy* proxy;
    pn_vec2 move; ///< In this tick, near the body's feet.
    bool one_way;
    pni_corner corners[PNI_MAX_PIECE_CORNERS]; ///< Of a tile.
} pni_obstacle;

/// Starts as all zeros but for the space. Its arrays are reused from one body to the next.
typedef struct pni_walker {
    pni_space* space;
    pni_body* body;
    uint32_t marks;        ///< Of the proxies that are obstacles,
    const pni_proxy* only; ///< or else the only one.
    float remaining;       ///< The share of their moves that the obstacles have yet to make.
    bool is_frozen;        ///< They wait meanwhile.
    bool passes_one_way;
    bool takes_steps;
    bool reports; ///< What holds the body back becomes a block and a stop.

    pni_box known; ///< Every obstacle in here is listed.
    PNI_ARRAY(pni_obstacle) obstacles;
} pni_walker;

/// Whether the two are parent and child in such a way that a push would move both.
bool pni_proxies_are_kin(const pn_world* world, const pni_proxy* mover, const pni_proxy* other);

/// Sets it on a body, among obstacles that have finished moving.
void pni_walker_begin(pni_walker* walker, pni_body* body, uint32_t marks);

/// One piece of the body near one obstacle.
typedef struct pni_encounter {
    const pni_proxy* member;
    const pni_obstacle* obstacle;
    pni_convex piece, other;
} pni_encounter;

typedef void pni_encounter_fn(void* context, const pni_encounter* encounter);

/// Visits what the body would come near if it were at `origin` and moved by `motion`, while the obstacles
/// finished their moves.
void pni_walker_visit(pni_walker* walker, pn_vec2 origin, pn_vec2 motion, pni_encounter_fn* visit,
                      void* context);

/// Moves the body while the obstacles stand still, sliding along what it meets.
void pni_walker_shift(pni_walker* walker, pn_vec2 motion);

/// The normal of the first surface within a few slops in a direction, or zero.
pn_vec2 pni_walker_probe(pni_walker* walker, pn_vec2 direction);

/// Takes the body along its path in this tick: out of what it overlaps, with its ground, and down slopes.
void pni_walker_walk(pni_walker* walker);

/// Notes that `other` has held a member back.
void pni_space_block(pni_space* space, const pni_proxy* member, const pni_proxy* other, pn_vec2 point,
                     pn_vec2 normal, float time);

void pni_space_stop(pni_space* space, const pni_body* body, pn_vec2 normal);

// escape.c

/// A short move that takes the body out of all the obstacles that it overlaps; zero if there are none.
pn_vec2 pni_walker_escape(pni_walker* walker);

// footing.c

/// Gives the body's members their footing.
void pni_walker_feel(pni_walker* walker);
