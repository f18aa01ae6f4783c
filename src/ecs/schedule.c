// Plugins, systems and the tick.
#include "base/system.h"
#include "base/text.h"
#include "ecs/storage.h"
#include "pinion/states.h"

#include <float.h>
#include <math.h>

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

static const char* flaw_of(const pn_system* system)
{
    if (!system->run) {
        return "has no function to run";
    }
    if ((unsigned)system->phase >= PNI_PHASE_COUNT) {
        return "is in none of the phases";
    }
    return !system->when.group != !system->when.value ? "needs both a group and a value in `when`" : NULL;
}

void pn_system_add(pn_world* world, const pn_system* system)
{
    pni_timed_system entry = {*system, .serial = world->systems_added++, .of_scene = world->scene_scope};
    entry.system.name = system->name ? system->name : "unnamed";
    if (flaw_of(system)) {
        pn_log(world, PN_LOG_ERROR, "system \"%s\" %s", entry.system.name, flaw_of(system));
        return;
    }
    pni_push(world->systems[system->phase], entry);
    world->unordered[system->phase] = true;
}

static bool is_named(const pni_timed_system* entry, const char* name)
{
    return !entry->removed && strcmp(entry->system.name, name) == 0;
}

static void report_unknown_system(pn_world* world, const char* name)
{
    pni_nearest nearest = {.wanted = name};
    for (pn_phase phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        for (size_t i = 0; pni_world_system(world, phase, i); i++) {
            pni_nearest_offer(&nearest, pni_world_system(world, phase, i)->system.name);
        }
    }
    pn_log(world, PN_LOG_FAULT, "there is no system \"%s\"%s", name, nearest.hint);
}

void pn_system_set_enabled(pn_world* world, const char* name, bool enabled)
{
    bool found = false;
    for (int phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        for (size_t i = 0; i < world->systems[phase].count; i++) {
            pni_timed_system* entry = &world->systems[phase].items[i];
            if (is_named(entry, name)) {
                entry->off = !enabled;
                found = true;
            }
        }
    }
    if (!found) {
        report_unknown_system(world, name);
    }
}

bool pn_system_enabled(const pn_world* world, const char* name)
{
    for (int phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        for (size_t i = 0; i < world->systems[phase].count; i++) {
            const pni_timed_system* entry = &world->systems[phase].items[i];
            if (is_named(entry, name) && !entry->off) {
                return true;
            }
        }
    }
    return false;
}

void pni_scene_scope_set(pn_world* world, bool on)
{
    world->scene_scope = on;
}

void pni_scene_scope_clear(pn_world* world)
{
    for (int phase = 0; phase < PNI_PHASE_COUNT; phase++) {
        for (size_t i = 0; i < world->systems[phase].count; i++) {
            pni_timed_system* entry = &world->systems[phase].items[i];
            entry->removed = entry->of_scene;
            world->unordered[phase] |= entry->removed;
        }
    }
    pni_events_end_scene(world);
}

pn_phase pni_world_phase(const pn_world* world)
{
    return world->phase;
}

const pni_timed_system* pni_world_system(const pn_world* world, pn_phase phase, size_t index)
{
    for (size_t i = 0; i < world->systems[phase].count; i++) {
        if (!world->systems[phase].items[i].removed && index-- == 0) {
            return &world->systems[phase].items[i];
        }
    }
    return NULL;
}

static void run_system(pn_world* world, void (*run)(pn_world* world, void* context), void* context)
{
    world->in_system = true;
    world->edits.watched = false;
    run(world, context);
    world->in_system = false;
    world->edits.watched = false;

    pni_iterators_close(world);
    for (size_t i = 0; i < world->doomed.count; i++) {
        pn_entity_destroy(world, world->doomed.items[i]);
    }
    world->doomed.count = 0;
    if (world->overseer.settle) {
        world->overseer.settle(world->overseer.context);
    }
}

static bool should_run(pn_world* world, const pni_timed_system* entry)
{
    const pn_system* system = &entry->system;
    return !entry->removed && !entry->off &&
           (!system->when.group || pn_state_is(world, system->when.group, system->when.value));
}

static void run_phase(pn_world* world, pn_phase phase)
{
    world->phase = phase;
    if (world->unordered[phase] && !world->stopped) {
        world->unordered[phase] = false;
        pni_systems_order(world, phase);
    }
    // A system may add systems, which moves the list.
    const pni_systems* systems = &world->systems[phase];
    for (size_t i = 0, count = systems->count; i < count && !world->stopped; i++) {
        if (should_run(world, &systems->items[i])) {
            double start = pni_now();
            run_system(world, systems->items[i].system.run, systems->items[i].system.context);
            systems->items[i].seconds += pni_now() - start;
        }
    }
    world->phase = PNI_PHASE_COUNT;
}

static bool may_step(pn_world* world)
{
    if (world->phase != PNI_PHASE_COUNT || world->events.depth > 0 ||
        world->lock_depth > world->open_iterators) {
        pn_log(world, PN_LOG_ERROR,
               "a world cannot be stepped from its own systems, queries, hooks or listeners");
    }
    return !world->stopped;
}

static void apply_states(pn_world* world, void* context)
{
    (void)context;
    pni_states_apply(world);
}

bool pn_world_tick(pn_world* world)
{
    if (!may_step(world)) {
        return false;
    }
    world->time.scale = world->time.paused ? 0 : world->time.next_scale;
    world->phase = PN_PHASE_INPUT;
    run_system(world, apply_states, NULL);
    for (pn_phase phase = PN_PHASE_INPUT; phase <= PN_PHASE_SEND; phase++) {
        run_phase(world, phase);
    }
    if (world->stopped) {
        return false;
    }
    pni_events_end_tick(world);
    pni_trackers_end_tick(world);
    world->ticks++;
    world->time.elapsed += pni_world_tick_seconds(world);
    return true;
}

void pn_world_frame(pn_world* world, float seconds)
{
    if (may_step(world)) {
        world->frame_seconds = seconds;
        run_phase(world, PN_PHASE_FRAME);
        run_phase(world, PN_PHASE_RENDER);
    }
}

bool pn_world_update(pn_world* world, float seconds)
{
    if (!(seconds >= 0 && isfinite(seconds))) {
        pn_log(world, PN_LOG_FAULT, "pn_world_update takes a finite time from 0 up, not %g", seconds);
        return !world->stopped;
    }
    // As a float, the length of a tick may fall a hair short of it.
    double due = world->ticks_due + (double)seconds * world->settings.tick_rate;
    world->ticks_due = fabs(due - round(due)) <= due * FLT_EPSILON ? round(due) : due;
    while (world->ticks_due >= 1 && pn_world_tick(world)) {
        world->ticks_due -= 1;
    }
    pni_world_set_blend(world, (float)world->ticks_due);
    pn_world_frame(world, seconds);
    return !world->stopped;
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

void pni_world_revive(pn_world* world)
{
    world->stopped = world->status != 0;
}

bool pn_world_stopped(const pn_world* world)
{
    return world->stopped;
}

int pn_world_status(const pn_world* world)
{
    return world->status;
}
