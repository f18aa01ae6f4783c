// The actors that every peer has from the scene, the prototypes of each player's, and the names of all.
#include "base/numbers.h"
#include "net/client.h"
#include "net/server.h"

// Marks

static uint32_t mark_by_order(const pni_cast* cast, const pni_actor* actor)
{
    return (uint32_t)pni_mix(0, (uint64_t)(actor->id - cast->first_id)) | 1;
}

static bool is_per_player(const pn_world* world, pn_entity actor)
{
    const pn_replicated* replicated = pn_get(world, actor, &pn_replicated_type);
    return replicated && replicated->internal.prototype;
}

// Those that code has made go by their order.
static void add_to_index(pni_cast* cast, pn_entity entity, pni_actor* actor)
{
    if (!actor->mark || pni_map_find(&cast->by_mark, &actor->mark, sizeof actor->mark)) {
        actor->mark = mark_by_order(cast, actor);
    }
    while (pni_map_find(&cast->by_mark, &actor->mark, sizeof actor->mark)) {
        actor->mark += 2;
    }
    pn_entity* boxed = memcpy(pni_arena_alloc(&cast->arena, sizeof entity), &entity, sizeof entity);
    pni_map_insert(&cast->by_mark, &actor->mark, sizeof actor->mark, boxed);
}

// A game that stays offline never needs it.
static void make_index(pni_net* net)
{
    pni_cast* cast = &net->cast;
    cast->is_indexed = true;
    for (pn_entity entity = pn_actor_first_child(net->world, 0); entity;) {
        pni_actor* actor = pni_actor_get(net->world, entity);
        bool is_shared = !is_per_player(net->world, entity);
        if (is_shared && actor->id >= cast->first_id && actor->id < cast->end_id) {
            add_to_index(cast, entity, actor);
        }
        entity = pni_actor_after(net->world, 0, entity, is_shared);
    }
}

static pn_entity look_up(pni_net* net, uint32_t mark)
{
    if (!net->cast.is_indexed) {
        make_index(net);
    }
    const pn_entity* found = pni_map_find(&net->cast.by_mark, &mark, sizeof mark);
    return found ? *found : 0;
}

pn_entity pni_cast_find(pni_net* net, uint32_t mark)
{
    pn_entity actor = look_up(net, mark);
    return pn_actor_alive(net->world, actor) ? actor : 0;
}

uint32_t pni_cast_mark(pni_net* net, pn_entity entity)
{
    if (!net->cast.is_indexed) {
        make_index(net);
    }
    const pni_actor* actor = pni_actor_get(net->world, entity);
    return actor && look_up(net, actor->mark) == entity ? actor->mark : 0;
}

// Prototypes

static void spare_subtree(pn_world* world, pn_entity root)
{
    for (pn_entity actor = root; actor; actor = pni_actor_after(world, root, actor, true)) {
        pn_replicated* replicated = pn_get(world, actor, &pn_replicated_type);
        if (replicated) {
            replicated->internal.is_spared = true;
        }
    }
}

static void add_prototype(pni_net* net, pn_entity original)
{
    pn_world* world = net->world;
    const pni_actor* actor = pni_actor_get(world, original);
    pni_prototype prototype = {actor->mark ? actor->mark : mark_by_order(&net->cast, actor),
                               .original = original, .is_enabled = !actor->disabled};
    pni_replicated_of(world, original)->internal.prototype = prototype.mark;
    prototype.shelved = pn_actor_clone(world, original, NULL);
    pni_actor_shelve(world, prototype.shelved);
    spare_subtree(world, prototype.shelved);
    pni_push(net->cast.prototypes, prototype);
}

static bool is_for_clients(const pn_replicated* replicated)
{
    return replicated->authority == PN_AUTHORITY_CLIENT && !replicated->internal.is_spared;
}

static bool is_below_one_for_clients(const pn_world* world, pn_entity actor)
{
    while ((actor = pn_actor_parent(world, actor))) {
        if (pni_replicated_of(world, actor) && is_for_clients(pni_replicated_of(world, actor))) {
            return true;
        }
    }
    return false;
}

static void find_prototypes(pni_net* net)
{
    pni_entities actors = pni_replicated_actors(net->world, is_for_clients);
    for (size_t i = 0; i < actors.count; i++) {
        if (pn_actor_id(net->world, actors.items[i]) >= net->cast.first_id &&
            !is_below_one_for_clients(net->world, actors.items[i])) {
            add_prototype(net, actors.items[i]);
        }
    }
    free(actors.items);
}

static pn_entity copy_prototype(pn_world* world, const pni_prototype* prototype)
{
    pni_actor* shelved = pni_actor_get(world, prototype->shelved);
    if (shelved && !pn_actor_alive(world, shelved->parent)) {
        shelved->parent = 0;
    }
    pn_entity copy = pn_actor_clone(world, prototype->shelved, NULL);
    pn_actor_set_enabled(world, copy, prototype->is_enabled);
    return copy;
}

pn_entity pni_cast_spawn(pni_net* net, uint32_t mark, int player)
{
    pn_world* world = net->world;
    for (size_t i = 0; i < net->cast.prototypes.count; i++) {
        pni_prototype* prototype = &net->cast.prototypes.items[i];
        if (prototype->mark != mark) {
            continue;
        }
        bool is_first = player == net->player && pn_actor_alive(world, prototype->original);
        pn_entity actor = is_first ? prototype->original : copy_prototype(world, prototype);
        prototype->original = is_first ? 0 : prototype->original;
        if (pn_actor_alive(world, actor) && pni_replicated_of(world, actor)) {
            pni_owner_put(net, pni_actor_get(world, actor), player);
            pni_replicated_of(world, actor)->internal.prototype = mark;
        }
        return actor;
    }
    return 0;
}

typedef PNI_ARRAY(uint32_t) marks;

static marks prototypes_of(pn_world* world, int player)
{
    marks found = {0};
    PN_FOR_EACH (it, world, .with = {&pn_replicated_type, &pni_actor_type}, .optional = {&pn_inactive_type}) {
        const pn_replicated* replicated = it.components[0];
        const pni_actor* actor = it.components[1];
        if (replicated->internal.prototype && actor->owner == player && !actor->destroyed) {
            pni_push(found, replicated->internal.prototype);
        }
    }
    return found;
}

static bool is_among(const marks* list, uint32_t mark)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == mark) {
            return true;
        }
    }
    return false;
}

pn_entity pn_net_respawn(pn_world* world, int player)
{
    pni_net* net = pni_net_of(world);
    if (net->client || net->cast.prototypes.count == 0 || !pni_player_find(net, player)) {
        return 0;
    }
    marks had = prototypes_of(world, player);
    pn_entity first = 0;
    for (size_t i = 0; i < net->cast.prototypes.count; i++) {
        uint32_t mark = net->cast.prototypes.items[i].mark;
        pn_entity made = is_among(&had, mark) ? 0 : pni_cast_spawn(net, mark, player);
        first = first ? first : made;
    }
    free(had.items);
    return first;
}

bool pni_cast_is_unseated(const pni_net* net)
{
    return net->cast.prototypes.count > 0 && pn_actor_alive(net->world, net->cast.prototypes.items->original);
}

// A new scene

void pni_cast_free(pni_cast* cast)
{
    free(cast->prototypes.items);
    pni_map_free(&cast->by_mark, NULL);
    pni_arena_free(&cast->arena);
}

static void seat_players(pni_net* net)
{
    for (size_t i = 0; i < net->players.count; i++) {
        pn_net_respawn(net->world, net->players.items[i].number);
    }
    for (size_t i = 0; i < net->cast.prototypes.count; i++) {
        pni_actor_erase(net->world, net->cast.prototypes.items[i].original);
    }
    for (size_t i = 0; net->server && i < net->server->peers.count; i++) {
        net->server->peers.items[i]->needs_scene = true;
    }
}

void pni_cast_enter(pn_world* world, int64_t first_id)
{
    pni_net* net = pni_net_of(world);
    for (size_t i = 0; i < net->cast.prototypes.count; i++) {
        pni_actor_erase(world, net->cast.prototypes.items[i].shelved);
    }
    pni_cast_free(&net->cast);
    net->cast = (pni_cast){first_id, net->stage->next_actor_id};
    find_prototypes(net);
    if (net->transport) {
        make_index(net);
    }
    if (!net->client) {
        seat_players(net);
    }
}

// Names

static uint32_t name_actor(void* context, pn_entity actor)
{
    pni_net* net = context;
    const pn_replicated* replicated = pni_replicated_of(net->world, actor);
    if (replicated) {
        return 2 * (net->server ? pni_record_id(net, actor) : replicated->internal.id);
    }
    return pni_cast_mark(net, actor);
}

static pn_entity find_actor(void* context, uint32_t name)
{
    pni_net* net = context;
    if (name % 2 == 1) {
        return pni_cast_find(net, name);
    }
    uint32_t place = name / 2 - 1;
    pn_entity actor = 0;
    if (net->server && place < net->server->records.count && net->server->records.items[place]) {
        actor = net->server->records.items[place]->actor;
    } else if (net->client && place < net->client->replicas.count && net->client->replicas.items[place]) {
        actor = net->client->replicas.items[place]->actor;
    }
    return pn_actor_alive(net->world, actor) ? actor : 0;
}

pni_naming pni_cast_naming(pni_net* net)
{
    return (pni_naming){net, name_actor, find_actor};
}
