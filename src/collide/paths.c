// Which part of a move is a path through the world, and which a teleport.
#include "collide/space.h"

#include "scene/transforms.h"

#define SIZES_IN_A_STEP 2.0f    // a move of no more than this is never a jump,
#define METERS_IN_A_STEP 1.0f   // and nor is one of this length
#define MOST_SPEED_GAINED 2.0f  // from one tick to the next, by something fast
#define SAME_MOVE_WITHIN 0.125f // of its length
#define LEAST_TURN_COSINE 0.7f  // a sharper turn in one tick carries nothing with it

// What the Velocities of the actor and of those that it follows have done.
static pn_vec2 drive_of(const pni_space* space, pn_entity actor)
{
    pn_vec2 sum = {0};
    while (actor && space->drive) {
        const pn_transform* transform = pn_get(space->world, actor, &pn_transform_type);
        sum = pn_vec2_add(sum, space->drive(space->world, actor));
        actor = transform ? pni_transform_leader(space->world, actor, transform) : 0;
    }
    return isfinite(pn_vec2_dot(sum, sum)) ? sum : (pn_vec2){0};
}

static bool is_step(const pni_proxy* proxy, pn_vec2 move)
{
    float square = pn_vec2_dot(move, move);
    if (square <= METERS_IN_A_STEP * METERS_IN_A_STEP) {
        return true;
    }
    float longest =
        SIZES_IN_A_STEP * (proxy->is_map ? pni_tiles_cell_size(proxy->tiles).x : proxy->form->size);
    return square <= longest * longest;
}

// A script that moves a bullet gives it much the same move in each tick. One that respawns or wraps does not.
static bool goes_on_as_before(const pni_proxy* proxy, pn_vec2 move)
{
    float before = pn_vec2_length(proxy->unexplained);
    if (proxy->history == PNI_HISTORY_JUMPED) {
        return pn_vec2_length(pn_vec2_subtract(move, proxy->unexplained)) <= SAME_MOVE_WITHIN * before;
    }
    return proxy->history == PNI_HISTORY_BORN || pn_vec2_length(move) <= MOST_SPEED_GAINED * before;
}

void pni_path_plan(const pni_space* space, pni_proxy* proxy)
{
    pn_vec2 move = pn_vec2_subtract(proxy->map.origin, proxy->settled.origin);
    bool was_put = proxy->history == PNI_HISTORY_NONE || proxy->jumps != proxy->settled_jumps;
    bool is_short = is_step(proxy, move);
    pn_vec2 drive = was_put || !is_short ? drive_of(space, proxy->actor) : move;
    pn_vec2 unexplained = was_put ? (pn_vec2){0} : pn_vec2_subtract(move, drive);
    bool is_jump = proxy->sweep != PN_SWEEP_ALWAYS && !is_short && !is_step(proxy, unexplained) &&
                   !goes_on_as_before(proxy, unexplained);

    // A teleport to where it was, as in a change of parent, leaves it on its ground.
    pn_vec2 leap = pn_vec2_subtract(move, drive);
    was_put &= proxy->history == PNI_HISTORY_NONE || proxy->is_map ||
               pn_vec2_dot(leap, leap) > proxy->slop * proxy->slop;
    proxy->placed = was_put || is_jump || proxy->sweep == PN_SWEEP_NEVER;
    proxy->start = proxy->placed ? pn_vec2_subtract(proxy->map.origin, drive) : proxy->settled.origin;
    proxy->start = proxy->sweep == PN_SWEEP_NEVER ? proxy->map.origin : proxy->start;
    proxy->is_new_here = proxy->placed || proxy->history == PNI_HISTORY_BORN;
    proxy->unexplained = unexplained;
    proxy->history = is_jump ? PNI_HISTORY_JUMPED : PNI_HISTORY_SWEPT;
    proxy->velocity = pn_vec2_scale(pni_proxy_move(proxy), 1 / pn_world_delta(space->world));
}

void pni_paths_plan(pni_space* space)
{
    for (size_t i = 0; i < space->proxies.count; i++) {
        pni_proxy* proxy = &space->proxies.items[i];
        if (proxy->role != PNI_ROLE_NONE) {
            pni_path_plan(space, proxy);
        } else {
            proxy->history = PNI_HISTORY_NONE;
        }
        if (proxy->role != PNI_ROLE_MOVER) {
            proxy->footing = (pn_footing){0};
            proxy->ground = PNI_NO_INDEX;
        }
    }
}

void pni_path_settle(pni_proxy* proxy)
{
    proxy->settled = proxy->map;
    proxy->settled_jumps = proxy->jumps;
    proxy->start = proxy->map.origin;
}

static bool is_near(pn_vec2 axis, pn_vec2 before)
{
    return pn_vec2_dot(axis, before) > LEAST_TURN_COSINE * pn_vec2_length(axis) * pn_vec2_length(before);
}

// A platform that is mirrored as it turns back does not fling its riders across itself.
pn_vec2 pni_path_carry(const pni_proxy* proxy, pn_vec2 point)
{
    const pni_affine* now = &proxy->map;
    const pni_affine* then = &proxy->settled;
    pni_affine inverse;
    if ((pni_vec2_same(now->x, then->x) && pni_vec2_same(now->y, then->y)) || proxy->placed ||
        !is_near(now->x, then->x) || !is_near(now->y, then->y) ||
        !pni_affine_invert(&(pni_affine){then->x, then->y}, &inverse)) {
        return pni_proxy_move(proxy);
    }
    pn_vec2 arm = pn_vec2_subtract(point, then->origin);
    pn_vec2 swing = pn_vec2_subtract(pni_affine_vector(now, pni_affine_vector(&inverse, arm)), arm);
    return pn_vec2_add(pni_proxy_move(proxy), swing);
}
