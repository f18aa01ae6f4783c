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
    bool scoped = world->scene_scope;
    world->scene_scope = false;
    plugin->build(world);
    world->scene_scope = scoped;
}

void pn_system_add(pn_world* world, const pn_system* system)
{
    pni_push(world->systems[system->phase], (pni_timed_system){.system = *system});
    world->systems[system->phase].items[world->systems[system->phase].count - 1].of_scene =
        world->scene_scope;
}

void pni_scene_scope_set(pn_world* world, bool on)
{
    world->scene_scope = on;
}

void pni_scene_scope_clear(pn_world* world)
{
    for (int phase = 0; phase < PN_PHASE_COUNT; phase++) {
        size_t kept = 0;
        for (size_t i = 0; i < world->systems[phase].count; i++) {
            if (!world->systems[phase].items[i].of_scene) {
                world->systems[phase].items[kept++] = world->systems[phase].items[i];
            }
        }
        world->systems[phase].count = kept;
    }
}

pn_phase pni_world_phase(const pn_world* world)
{
    return world->phase;
}

float pn_world_delta(const pn_world* world)
{
    bool in_frame = world->phase == PN_PHASE_FRAME || world->phase == PN_PHASE_RENDER;
    return in_frame ? world->frame_seconds : 1.0f / (float)world->settings.tick_rate;
}

const pni_timed_system* pni_world_system(const pn_world* world, pn_phase phase, size_t index)
{
    return index < world->systems[phase].count ? &world->systems[phase].items[index] : NULL;
}

static void run_phases(pn_world* world, pn_phase first, pn_phase last)
{
    double before = pni_now();
    for (pn_phase phase = first; phase <= last; phase++) {
        world->phase = phase;
        // A system may add systems, which moves the list.
        for (size_t i = 0; i < world->systems[phase].count && !world->stopped; i++) {
            pn_system system = world->systems[phase].items[i].system;
            system.run(world, system.context);
            double after = pni_now();
            world->systems[phase].items[i].seconds += after - before;
            before = after;
        }
    }
    world->phase = PN_PHASE_COUNT;
}

bool pn_world_tick(pn_world* world)
{
    run_phases(world, PN_PHASE_INPUT, PN_PHASE_SEND);
    world->ticks += !world->stopped;
    return !world->stopped;
}

void pn_world_frame(pn_world* world, float seconds)
{
    world->frame_seconds = seconds;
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
