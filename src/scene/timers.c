#include "scene/timers.h"

#include "scene/stage.h"

#include <math.h>

enum {
    MOST_IN_A_TICK = 100
};

typedef struct alarm {
    pn_alarm id;
    pn_alarm_def def;
    double elapsed;
    bool ended;
} alarm;

typedef struct alarms {
    PNI_ARRAY(alarm) list; ///< By their ids.
    pn_alarm newest;
} alarms;

// How often a timer goes off now. It then lets the tick pass.
static int count_down(const pn_world* world, double* elapsed, float seconds, bool repeating, bool unscaled)
{
    double tick = unscaled ? 1.0 / pn_world_settings(world)->tick_rate : pni_world_tick_seconds(world);
    int times = 0;
    while (tick > 0 && *elapsed + tick / 2 > seconds &&
           times < (repeating && seconds > 0 ? MOST_IN_A_TICK : 1)) {
        *elapsed -= seconds;
        times++;
    }
    *elapsed = (times > 0 ? fmin(*elapsed, tick / 2) : *elapsed) + tick;
    return times;
}

static void run_timers(pn_world* world)
{
    pni_entities due = {0};
    PN_FOR_EACH (it, world, .with = {&pn_timer_type}) {
        pn_timer* timer = it.components[0];
        if (!timer->running || timer->internal.disabled) {
            continue;
        }
        double elapsed = timer->elapsed;
        int times = count_down(world, &elapsed, timer->seconds, timer->repeating, timer->unscaled);
        timer->running = times == 0 || timer->repeating;
        timer->elapsed = timer->running ? (float)elapsed : 0;
        for (int i = 0; i < times; i++) {
            pni_push(due, it.entity);
        }
    }
    for (size_t i = 0; i < due.count; i++) {
        const pn_timer* timer = pn_get(world, due.items[i], &pn_timer_type);
        bool was_stopped = timer && timer->repeating && !timer->running;
        if (timer && !timer->internal.disabled && !was_stopped) {
            pni_signal_raise(world, due.items[i], "OnTimeout", 0);
        }
    }
    free(due.items);
}

static void end_alarm(pn_world* world, alarm* one)
{
    if (!one->ended) {
        one->ended = true;
        if (one->def.end) {
            one->def.end(world, one->id, one->def.context);
        }
    }
}

static bool is_gone(const pn_world* world, pn_entity owner)
{
    return pni_actor_get(world, owner) ? !pn_actor_alive(world, owner) : !pn_entity_alive(world, owner);
}

// A call may set alarms, which moves the list.
static void ring(pn_world* world, alarms* self, size_t index)
{
    alarm* one = &self->list.items[index];
    pn_alarm_def def = one->def;
    if (def.owner && is_gone(world, def.owner)) {
        end_alarm(world, one);
        return;
    }
    bool waits = one->ended || (def.owner && pn_has(world, def.owner, &pn_inactive_type));
    int times = waits ? 0 : count_down(world, &one->elapsed, def.seconds, def.repeating, def.unscaled);
    for (int i = 0; i < times && !self->list.items[index].ended && !pn_world_stopped(world); i++) {
        def.call(world, self->list.items[index].id, def.context);
        if (!def.repeating || (def.owner && is_gone(world, def.owner))) {
            end_alarm(world, &self->list.items[index]);
        }
    }
}

static void run_alarms(pn_world* world, alarms* self)
{
    size_t old_count = self->list.count;
    for (size_t i = 0; i < old_count; i++) {
        ring(world, self, i);
    }
    size_t kept = 0;
    for (size_t i = 0; i < self->list.count; i++) {
        alarm* one = &self->list.items[i];
        if (i >= old_count) {
            count_down(world, &one->elapsed, INFINITY, false,
                       one->def.unscaled); // so a chain of them keeps time
        }
        if (!one->ended) {
            self->list.items[kept++] = *one;
        }
    }
    self->list.count = kept;
}

static void run(pn_world* world, void* context)
{
    run_timers(world);
    run_alarms(world, context);
}

static void free_alarms(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    alarms* self = data;
    for (size_t i = 0; i < self->list.count; i++) {
        end_alarm(world, &self->list.items[i]);
    }
    free(self->list.items);
}

static const pn_type alarms_type = {PN_TYPE(alarms, "Alarms"), .on_remove = free_alarms};

static alarms* alarms_of(const pn_world* world)
{
    return pni_plugin_resource(world, &alarms_type, "pn_scene_plugin");
}

pn_alarm pn_alarm_set(pn_world* world, const pn_alarm_def* def)
{
    alarms* self = alarms_of(world);
    alarm added = {++self->newest, *def};
    pni_push(self->list, added);
    if (!def->call || isnan(def->seconds)) {
        pn_log(world, PN_LOG_FAULT, "a timer needs a number of seconds, and something to call");
        end_alarm(world, &self->list.items[self->list.count - 1]);
    }
    return added.id;
}

static int compare_ids(const void* left, const void* right)
{
    pn_alarm a = ((const alarm*)left)->id;
    pn_alarm b = ((const alarm*)right)->id;
    return (a > b) - (a < b);
}

bool pn_alarm_cancel(pn_world* world, pn_alarm id)
{
    const alarms* self = alarms_of(world);
    alarm* one = self->list.count > 0
                     ? bsearch(&(alarm){id}, self->list.items, self->list.count, sizeof(alarm), compare_ids)
                     : NULL;
    bool was_set = one && !one->ended;
    if (one) {
        end_alarm(world, one);
    }
    return was_set;
}

void pni_alarms_end_scene(pn_world* world)
{
    alarms* self = alarms_of(world);
    for (size_t i = 0, count = self->list.count; i < count; i++) {
        if (!self->list.items[i].def.owner) {
            end_alarm(world, &self->list.items[i]);
        }
    }
}

static void start(pn_world* world, pn_entity entity, const void* seconds, void* results)
{
    (void)results;
    pn_timer* timer = pn_get(world, entity, &pn_timer_type);
    timer->seconds = *(const float*)seconds < 0 ? timer->seconds : *(const float*)seconds;
    timer->elapsed = 0;
    timer->running = true;
}

static void stop(pn_world* world, pn_entity entity)
{
    ((pn_timer*)pn_get(world, entity, &pn_timer_type))->running = false;
}

static float get_remaining(pn_world* world, pn_entity entity)
{
    const pn_timer* timer = pn_get(world, entity, &pn_timer_type);
    return timer->running ? fmaxf(timer->seconds - timer->elapsed, 0) : 0;
}

static const pn_type start_type = {
    PN_TYPE(float, "Start"),
    PN_FIELDS({.name = "seconds", .kind = PN_FLOAT, .initial = -1}),
};

static const pn_method methods[] = {
    {"Start", "Runs it from the beginning, for other seconds if they are given.", .call = start,
     .arguments = &start_type},
    {"Stop", "It does not go off.", .act = stop},
    {"GetRemaining", "Seconds until it goes off, or 0.", .get_float = get_remaining},
    {0},
};

const pn_type pn_timer_type = {
    PN_TYPE(pn_timer, "Timer"),
    .doc = "Raises OnTimeout after a while.",
    .methods = methods,
    .internal_offset = offsetof(pn_timer, internal),
    .disabled_offset = offsetof(pn_timer, internal.disabled),
    .yields = true,
    PN_FIELDS({PN_FIELD(pn_timer, seconds, PN_FLOAT), .initial = 1, .unit = "s", .doc = "Until it goes off."},
              {PN_FIELD(pn_timer, repeating, PN_BOOL), .doc = "It starts again each time."},
              {PN_FIELD(pn_timer, running, PN_BOOL), .initial = true, .doc = "False once it has stopped."},
              {PN_FIELD(pn_timer, unscaled, PN_BOOL), .doc = "It ignores the time scale and the pause."},
              {PN_FIELD(pn_timer, elapsed, PN_FLOAT), .unit = "s", .doc = "Since it started."}),
};

void pni_timers_build(pn_world* world)
{
    pn_register(world, &pn_timer_type);
    alarms* self = pn_resource_add(world, &alarms_type);
    pn_system_add(world, &(pn_system){"timers", PN_PHASE_LATE, run, self, .before = {"late_update"}});
}
