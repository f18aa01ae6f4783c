#include "pinion/signals.h"

#include "ecs/field.h"
#include "scene/stage.h"

enum {
    MAX_DEPTH = 50
};

static const pn_type connection_type = {
    PN_TYPE(pn_connection, "a connection"),
    PN_FIELDS({PN_FIELD(pn_connection, signal, PN_TEXT), .doc = "The name that is emitted."},
              {PN_FIELD(pn_connection, target, PN_ENTITY), .doc = "Who is called."},
              {PN_FIELD(pn_connection, method, PN_TEXT), .doc = "What is called."}),
};

// Else a lasting emitter would gather connections to short-lived targets for ever, and save them too.
static void drop_dead_targets(pn_world* world, pn_entity emitter, void* signals)
{
    (void)emitter;
    pn_list* list = &((pn_signals*)signals)->connections;
    for (size_t i = list->count; i-- > 0;) {
        pn_entity target = ((const pn_connection*)list->items)[i].target;
        if (target && !pn_actor_alive(world, target)) {
            pn_list_remove(list, &connection_type, i);
        }
    }
}

const pn_type pn_signals_type = {
    PN_TYPE(pn_signals, "Signals"),
    .on_copy = drop_dead_targets,
    .yields = true,
    .doc = "Calls methods of other actors when this one emits a signal.",
    PN_FIELDS({PN_FIELD(pn_signals, connections, PN_LIST), .element = &connection_type,
               .doc = "Each has a `signal`, a `target` actor and a `method`."}),
};

// Its index, or the number of connections.
static size_t find(const pn_signals* signals, const char* signal, pn_entity target, const char* method)
{
    const pn_connection* connections = signals->connections.items;
    size_t i = 0;
    while (i < signals->connections.count &&
           (connections[i].target != target || !pni_same_word(pni_text_of(connections[i].signal), signal) ||
            strcmp(pni_text_of(connections[i].method), method) != 0)) {
        i++;
    }
    return i;
}

void pn_signal_connect(pn_world* world, pn_entity emitter, const char* signal, pn_entity target,
                       const char* method)
{
    pn_signals* signals = target ? pn_add(world, emitter, &pn_signals_type) : NULL;
    if (!signals) {
        return;
    }
    drop_dead_targets(world, emitter, signals);
    if (find(signals, signal, target, method) == signals->connections.count) {
        pn_connection* connection = pn_list_add(&signals->connections, &connection_type);
        pn_text_set(&connection->signal, signal);
        pn_text_set(&connection->method, method);
        connection->target = target;
    }
}

void pn_signal_disconnect(pn_world* world, pn_entity emitter, const char* signal, pn_entity target,
                          const char* method)
{
    pn_signals* signals = pn_get(world, emitter, &pn_signals_type);
    if (signals) {
        pn_list_remove(&signals->connections, &connection_type, find(signals, signal, target, method));
    }
}

static void call_bare(pn_world* world, pn_entity entity, const pn_method* method)
{
    if (method->act) {
        method->act(world, entity);
        return;
    }
    void* arguments = pni_struct_create(method->arguments);
    void* results = pni_struct_create(method->results);
    method->call(world, entity, arguments, results);
    pni_struct_destroy(method->arguments, arguments);
    pni_struct_destroy(method->results, results);
}

static bool invoke_struct(pn_world* world, const pni_part* part, const char* name)
{
    for (const pn_method* method = part->kind->type->methods; method && method->name; method++) {
        bool needs_nothing = method->act || (method->call && method->required == 0);
        if (needs_nothing && strcmp(method->name, name) == 0) {
            if (part->enabled && pn_get(world, part->holder, part->kind->type)) {
                call_bare(world, part->holder, method);
            }
            return true;
        }
    }
    return false;
}

static void deliver(pni_stage* stage, const pn_connection* connection, pn_entity emitter, pn_entity other)
{
    pn_world* world = stage->world;
    pn_entity target = connection->target;
    if (!target) {
        pn_log(
            world, PN_LOG_WARNING,
            "the signal \"%.64s\" of actor \"%.64s\" is connected to no \"target\"; give it {\"$actor\": id}",
            connection->signal, pn_actor_name(world, emitter));
    }
    if (!pn_actor_active(world, target) || !pni_actor_promote(world, target)) {
        return;
    }
    pni_actor_adopt(stage, target);
    const char* method = pni_text_of(connection->method);
    bool found = false;
    for (size_t i = 0; pn_actor_alive(world, target) && i < pni_actor_get(world, target)->parts.count; i++) {
        pni_part* part = pni_actor_get(world, target)->parts.items[i];
        if (!part->removed && !pn_world_stopped(world)) {
            found |= part->kind->type ? invoke_struct(world, part, method)
                                      : stage->host.invoke(stage->host.context, part, method, emitter, other);
        }
    }
    if (!found && !pn_world_stopped(world)) {
        pn_log(world, PN_LOG_WARNING,
               "the signal \"%.64s\" is connected to \"%.64s\", which actor \"%.64s\" lacks",
               connection->signal, method, pn_actor_name(world, target));
    }
}

// A copy, because the methods may connect and disconnect.
static pn_list connections_for(const pn_signals* signals, const char* signal)
{
    pn_list chosen = {0};
    for (size_t i = 0; i < signals->connections.count; i++) {
        const pn_connection* connection = (const pn_connection*)signals->connections.items + i;
        if (connection->signal && pni_same_word(connection->signal, signal)) {
            pni_fields_copy(&connection_type, pn_list_add(&chosen, &connection_type), connection);
        }
    }
    return chosen;
}

void pni_signal_send(pn_world* world, pn_entity emitter, const char* signal, pn_entity other)
{
    const pn_signals* signals = pn_get(world, emitter, &pn_signals_type);
    if (!signals || !pn_behaviour_enabled(world, emitter, &pn_signals_type)) {
        return;
    }
    pni_stage* stage = pni_stage_of(world);
    if (stage->signal_depth == MAX_DEPTH) {
        pn_log(world, PN_LOG_SCRIPT, "signals are nested %d deep; does \"%.64s\" lead to itself?", MAX_DEPTH,
               signal);
        stage->signals_run_away = true;
        return;
    }
    pn_list chosen = connections_for(signals, signal);
    stage->signal_depth++;
    for (size_t i = 0; i < chosen.count && !stage->signals_run_away; i++) {
        deliver(stage, (const pn_connection*)chosen.items + i, emitter, other);
    }
    stage->signals_run_away &= --stage->signal_depth > 0;
    pn_list_clear(&chosen, &connection_type);
}

void pni_signal_announce(pn_world* world, pn_entity emitter, const char* signal, pn_entity other)
{
    const pni_script_host* host = &pni_stage_of(world)->host;
    if (host->hear) {
        host->hear(host->context, emitter, signal, other);
    }
}

void pn_signal_emit(pn_world* world, pn_entity emitter, const char* signal, pn_entity other)
{
    pni_signal_announce(world, emitter, signal, other);
    pni_signal_send(world, emitter, signal, other);
}

void pni_signal_raise(pn_world* world, pn_entity emitter, const char* signal, pn_entity other)
{
    pni_stage* stage = pni_stage_of(world);
    pn_entity entity = pn_actor_of(world, emitter);
    pni_signal_announce(world, entity, signal, other);
    const pn_signals* signals = pn_get(world, entity, &pn_signals_type);
    bool is_connected = signals && find(signals, signal, entity, signal) < signals->connections.count;
    const pni_actor* actor;
    for (size_t i = 0; !is_connected && (actor = pni_actor_get(world, entity)) && i < actor->parts.count;
         i++) {
        pni_part* part = actor->parts.items[i];
        if (!part->kind->type && !part->removed && !pn_world_stopped(world)) {
            stage->host.invoke(stage->host.context, part, signal, entity, other);
        }
    }
    pni_signal_send(world, entity, signal, other);
}
