// The plugin's systems.
#include "collide/space.h"

static void free_space(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_space* space = data;
    for (size_t i = 0; i < space->proxies.count; i++) {
        free(space->proxies.items[i].form);
        pni_contour_free(space->proxies.items[i].contour);
    }
    pni_tree_free(&space->tree);
    void* arrays[] = {space->proxies.items, space->maps.items,         space->strays.items,
                      space->touches.items, space->blocks.items,       space->stops.items,
                      space->events.items,  space->collisions.items,   space->earlier_touches.items,
                      space->pairs.items,   space->sorted_pairs.items, space->found.items,
                      space->movers.items};
    for (size_t i = 0; i < PNI_COUNT(arrays); i++) {
        free(arrays[i]);
    }
}

const pn_type pni_space_type = {PN_TYPE(pni_space, "Colliders"), .on_remove = free_space};

// Wherever OnStart has put a new collider is where it begins. A mover can tell at once that it is grounded.
static void place_young(pn_world* world, void* context)
{
    (void)world;
    pni_space* space = context;
    size_t first = space->first_young;
    bool has_new_mover = false;
    for (; space->first_young < space->proxies.count; space->first_young++) {
        pni_proxy* proxy = &space->proxies.items[space->first_young];
        if (pni_proxy_find(space, proxy->holder) == proxy &&
            pni_space_read_one(space, proxy->holder)->role != PNI_ROLE_NONE) {
            has_new_mover |= proxy->role == PNI_ROLE_MOVER && proxy->history == PNI_HISTORY_NONE;
            pni_path_settle(proxy);
            proxy->history = PNI_HISTORY_BORN;
        }
    }
    if (has_new_mover) {
        pni_space_read_all(space);
        pni_space_index(space);
        pni_movers_feel(space, first);
    }
}

// One that has moved may have passed through something, and that contact ends in the next tick.
static size_t settle(pni_space* space)
{
    size_t gone = 0;
    for (size_t i = 0; i < space->proxies.count; i++) {
        pni_proxy* proxy = &space->proxies.items[i];
        proxy->restless = proxy->role != PNI_ROLE_NONE && !pni_vec2_same(proxy->start, proxy->map.origin);
        proxy->dropping = proxy->was_held = false;
        pni_path_settle(proxy);
        gone += !proxy->is_seen;
    }
    return gone;
}

static void step(pn_world* world, void* context)
{
    pni_space* space = context;
    space->blocks.count = space->stops.count = 0;
    if (pn_world_delta(world) <= 0 || space->proxies.count == 0) {
        pni_events_send(space);
        return;
    }
    pni_space_read_all(space);
    pni_paths_plan(space);
    pni_space_index(space);
    if (space->movers.count > 0) {
        pni_movers_solve(space);
        pni_movers_feel(space, 0);
    }
    pni_contacts_find(space);
    size_t gone = settle(space);
    pni_events_send(space);
    pni_space_tidy(space, gone);
}

pn_collisions pn_collider_contacts(const pn_world* world)
{
    const pni_space* space = pn_resource(world, &pni_space_type);
    return space ? (pn_collisions){space->collisions.items, space->collisions.count - space->early_exits}
                 : (pn_collisions){0};
}

const pni_stop* pni_colliders_stops(const pn_world* world, size_t* count)
{
    const pni_space* space = pni_space_of(world);
    *count = space->stops.count;
    return space->stops.items;
}

void pni_colliders_set_drive(pn_world* world, pni_drive_fn* drive)
{
    pni_space_of(world)->drive = drive;
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_register(world, &pn_collider_type);
    pni_space* space = pn_resource_add(world, &pni_space_type);
    space->world = world;
    pni_stage_of(world)->before_ending = pni_events_send_early;
    pn_system_add(world,
                  &(pn_system){"collider_starts", PN_PHASE_START, place_young, space, .after = {"start"}});

    pn_system_add(world, &(pn_system){"colliders", PN_PHASE_PHYSICS, step, space});
}

const pn_plugin pn_collider_plugin = {"collider", build};
