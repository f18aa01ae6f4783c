// The arcade kit's events, from the server on which they happen to the clients that show them.
#include "arcade/kit.h"
#include "net/server.h"

static bool is_below_replicated(const pn_world* world, pn_entity actor)
{
    while (actor && !pni_replicated_of(world, actor)) {
        actor = pn_actor_parent(world, actor);
    }
    return actor != 0;
}

void pni_combat_note(pn_world* world, const void* data, void* context)
{
    pni_net* net = context;
    const pn_combat_event* event = data;
    if (!net->transport || pni_actor_standing(world, event->actor) == PNI_PUPPET) {
        return;
    }
    if (event->kind == PN_COMBAT_FIRE && is_below_replicated(world, event->actor) &&
        pn_actor_alive(world, event->other)) {
        pn_net_replicate(world, event->other, 0);
        pni_unit_has_made(net, event->other, pn_net_owner(world, event->actor));
    }
    uint32_t id = net->server ? pni_record_id(net, event->actor) : 0;
    if (id && event->kind <= PN_COMBAT_KILL) {
        uint32_t other = net->naming.name(net, event->other);
        pni_push(net->server->combat, ((pni_combat){event->kind, 2 * id, other, (uint32_t)event->amount}));
    }
}

// A client has seen its own shots already.
void pni_combat_post(pni_net* net, pni_peer* peer)
{
    const pni_server* server = net->server;
    pni_bit_writer* packet = pni_packet_begin(net, PNI_COMBAT);
    pni_put_tick(packet, (server->tick + server->interval - 1) / server->interval * server->interval);
    size_t start = packet->bits;
    for (size_t i = 0; i < server->combat.count; i++) {
        const pni_combat* event = &server->combat.items[i];
        size_t place = event->actor / 2 - 1;
        pni_view_form form = place < peer->sights.count ? peer->sights.items[place].form : PNI_SEES_NOTHING;
        if (form != PNI_SEES_NOTHING && form != PNI_SEES_HIDDEN &&
            !(form == PNI_SEES_EXACT && event->kind == PN_COMBAT_FIRE)) {
            pni_put(packet, true, 1);
            pni_put_number(packet, event->kind, 1);
            pni_put_wide(packet, event->actor);
            pni_put_wide(packet, event->other);
            pni_put_number(packet, event->amount, 1);
        }
    }
    if (packet->bits > start) {
        pni_put(packet, false, 1);
        pni_packet_post(net, &peer->outbox, true);
    }
}

bool pni_combat_deliver(pni_net* net, const pni_letter* letter)
{
    pni_bit_reader reader = pni_letter_read(letter);
    while (pni_get(&reader, 1) && !pn_world_stopped(net->world)) {
        pn_combat_event event = {pni_get_up_to(&reader, 1, PN_COMBAT_KILL)};
        event.actor = net->naming.find(net, (uint32_t)pni_get_wide(&reader));
        event.other = net->naming.find(net, (uint32_t)pni_get_wide(&reader));
        event.amount = (int32_t)pni_get_number(&reader, 1);
        if (event.actor && !reader.failed) {
            pni_announce(net->world, event);
        }
    }
    return pn_world_stopped(net->world) || pni_read_all(&reader);
}
