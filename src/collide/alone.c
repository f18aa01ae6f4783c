// One actor's colliders in a tick that is run again.
#include "collide/space.h"

static void plan(pni_space* space, pn_entity holder, void* context)
{
    (void)context;
    pni_proxy* proxy = pni_proxy_find(space, holder);
    if (proxy && proxy->role != PNI_ROLE_NONE) {
        pni_path_plan(space, proxy);
    }
}

static void settle(pni_space* space, pn_entity holder, void* context)
{
    (void)context;
    pni_proxy* proxy = pni_proxy_find(space, holder);
    if (proxy && proxy->role != PNI_ROLE_NONE) {
        proxy->dropping = proxy->was_held = false;
        proxy->history = PNI_HISTORY_SWEPT;
        pni_path_settle(proxy);
    }
}

static void settle_family(pni_space* space, pn_entity root)
{
    for (pn_entity actor = root; actor; actor = pni_actor_after(space->world, root, actor, true)) {
        pni_colliders_each(space, actor, settle, NULL);
    }
}

void pni_colliders_resume(pn_world* world, pn_entity actor)
{
    pni_space* space = pni_space_of(world);
    pni_space_read_all(space);
    settle_family(space, actor);
    pni_space_index(space);
    pni_mover_solve_alone(space, actor, false);
}

void pni_colliders_move(pn_world* world, pn_entity actor)
{
    pni_space* space = pni_space_of(world);
    space->blocks.count = space->stops.count = 0;
    pni_space_read_family(space, actor);
    pni_colliders_each(space, actor, plan, NULL);
    pni_mover_solve_alone(space, actor, true);
    settle_family(space, actor);
}
