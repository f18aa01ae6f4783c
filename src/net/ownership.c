// Which player each actor belongs to.
#include "net/net.h"

int pn_net_owner(const pn_world* world, pn_entity actor)
{
    return pni_actor_owner(world, pn_actor_of(world, actor));
}

void pni_owner_has_gained(const pni_net* net, int number)
{
    pni_player* player = number ? pni_player_find(net, number) : NULL;
    if (player) {
        player->is_oldest_known = false;
    }
}

void pni_owner_put(const pni_net* net, pni_actor* actor, int player)
{
    if (actor->owner != player) {
        actor->owner = player;
        pni_owner_has_gained(net, player);
    }
}

void pn_net_set_owner(pn_world* world, pn_entity entity, int player)
{
    const pni_net* net = pni_net_of(world);
    if (net->client || !pni_actor_promote(world, entity)) {
        return;
    }
    if (player && !pni_player_find(net, player)) {
        pn_log(world, PN_LOG_WARNING, "there is no player %d to own actor \"%.64s\"", player,
               pn_actor_name(world, entity));
        return;
    }
    pni_owner_put(net, pni_actor_get(world, entity), player);
    if (player) {
        pn_net_replicate(world, entity, 0);
    }
}

// A player's oldest actor. It is remembered, since each of a crowd may ask for it in each tick.

static pn_entity find_oldest(pn_world* world, int player)
{
    pn_entity oldest = 0;
    int64_t oldest_id = INT64_MAX;
    PN_FOR_EACH (it, world, .with = {&pn_replicated_type, &pni_actor_type}, .optional = {&pn_inactive_type}) {
        const pni_actor* actor = it.components[1];
        if (actor->owner == player && !actor->destroyed && actor->id < oldest_id) {
            oldest = it.entity;
            oldest_id = actor->id;
        }
    }
    return oldest;
}

static bool is_still_owned(const pn_world* world, pn_entity actor, int player)
{
    return pn_actor_alive(world, actor) && pni_actor_get(world, actor)->owner == player &&
           pn_has(world, actor, &pn_replicated_type);
}

pn_entity pn_net_actor(pn_world* world, int number)
{
    pni_player* player = pni_player_find(pni_net_of(world), number);
    if (!player) {
        return number ? find_oldest(world, number) : 0;
    }
    if (!player->is_oldest_known || (player->oldest && !is_still_owned(world, player->oldest, number))) {
        player->oldest = find_oldest(world, number);
        player->is_oldest_known = true;
    }
    return player->oldest;
}

// Parting

// What was theirs only for a while, such as a vehicle, stays.
static void take_from_owner(pn_world* world, pn_entity actor)
{
    const pn_replicated* replicated = pni_replicated_of(world, actor);
    if (replicated && replicated->authority == PN_AUTHORITY_CLIENT) {
        pni_actor_erase(world, actor);
    } else {
        pni_actor_get(world, actor)->owner = 0;
    }
}

// Not only those that are Replicated, which an actor may have ceased to be.
void pni_disown(pn_world* world, int player)
{
    PN_FOR_EACH (it, world, .with = {&pni_actor_type}, .optional = {&pn_inactive_type}) {
        if (((const pni_actor*)it.components[0])->owner == player) {
            take_from_owner(world, it.entity);
        }
    }
}

static void forget_session(pn_replicated* replicated)
{
    bool is_forecast = replicated->internal.maker != 0;
    replicated->internal.is_spared &= !is_forecast;
    replicated->internal.id = 0;
    replicated->internal.maker = replicated->internal.waited = 0;
}

void pni_actors_go_offline(pni_net* net, int own)
{
    PN_FOR_EACH (it, net->world, .with = {&pni_actor_type}, .optional = {&pn_inactive_type}) {
        pni_actor* actor = it.components[0];
        pn_replicated* replicated = pn_get(net->world, it.entity, &pn_replicated_type);
        actor->standing = PNI_OWN;
        if (actor->owner) {
            actor->owner == own ? pni_owner_put(net, actor, 1) : take_from_owner(net->world, it.entity);
        }
        if (replicated) {
            forget_session(replicated);
        }
    }
}
