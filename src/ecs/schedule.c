// Plugins, systems and the tick.
#include "base/system.h"
#include "ecs/storage.h"

void pn_plugin_add(pn_world* world, const pn_plugin* plugin)
{
    for (size_t i = 0; i < world->plugins.count; i++) {
        if (world->plugins.items[i] == plugin) {
            return;
        }
    }
    pni_push(world->plugins, plugin);
    plugin->build(world);
}

void pn_system_add(pn_world* world, const pn_system* system)
{
    pni_push(world->systems[system->phase], (pni_timed_system){.system = *system});
}

const pni_timed_system* pni_world_system(const pn_world* world, pn_phase phase, size_t index)
{
    return index < world->systems[phase].count ? &world->systems[phase].items[index] : NULL;
}

static void run_phases(pn_world* world, pn_phase first, pn_phase last)
{
    double before = pni_now();
    for (pn_phase phase = first; phase <= last; phase++) {
        // A system may add systems, which moves the list.
        for (size_t i = 0; i < world->systems[phase].count && !world->stopped; i++) {
            pn_system system = world->systems[phase].items[i].system;
            system.run(world, system.context);
            double after = pni_now();
            world->systems[phase].items[i].seconds += after - before;
            before = after;
        }
    }
}

bool pn_world_tick(pn_world* world)
{
    run_phases(world, PN_PHASE_INPUT, PN_PHASE_SEND);
    world->ticks += !world->stopped;
    return !world->stopped;
}

void pn_world_frame(pn_world* world)
{
    run_phases(world, PN_PHASE_FRAME, PN_PHASE_RENDER);
}

int64_t pn_world_ticks(const pn_world* world)
{
    return world->ticks;
}

void pn_world_stop(pn_world* world, int status)
{
    world->stopped = true;
    if (world->status == 0) {
        world->status = status;
    }
}

bool pn_world_stopped(const pn_world* world)
{
    return world->stopped;
}

int pn_world_status(const pn_world* world)
{
    return world->status;
}
