#include "transport/gate.h"

#include "transport/datagram.h"
#include "transport/slot.h"

// One that has not even answered ENet goes first, since its address may be forged.
static bool is_ousted_before(const pni_slot* a, const pni_slot* b)
{
    bool a_is_mute = !a->link && !a->is_parting;
    bool b_is_mute = !b->link && !b->is_parting;
    return a_is_mute != b_is_mute ? a_is_mute : a->taken_at < b->taken_at;
}

// There are PNI_MAX_STRANGERS more slots than places, so one is free whenever this agrees.
static bool make_room_for_stranger(pni_socket* socket, uint32_t connect_id)
{
    const ENetAddress* from = &socket->host->receivedAddress;
    int strangers = 0;
    int housemates = 0;
    pni_slot* victim = NULL;
    for (pni_slot* other = socket->slots; other < socket->slots + socket->slot_count; other++) {
        bool is_housemate = pni_slot_is_taken(other) && other->peer->address.host == from->host;
        if (is_housemate && other->peer->address.port == from->port && other->peer->connectID == connect_id) {
            return false;
        }
        if (pni_slot_is_taken(other) && !(other->link && other->link->id)) {
            strangers++;
            housemates += is_housemate;
            victim = !victim || is_ousted_before(other, victim) ? other : victim;
        }
    }
    if (housemates >= PNI_MAX_STRANGERS_PER_ADDRESS) {
        return false;
    }
    if (strangers >= PNI_MAX_STRANGERS) {
        pni_slot_oust(victim);
    }
    return true;
}

// ENet takes the first that is free, and says nothing until the stranger has answered.
static void note_next_slot(pni_socket* socket)
{
    for (pni_slot* next = socket->slots; next < socket->slots + socket->slot_count; next++) {
        if (!pni_slot_is_taken(next)) {
            next->taken_at = socket->now;
            return;
        }
    }
}

static bool accept_datagram(pni_socket* socket)
{
    bool is_server = socket->transport->is_server;
    pni_datagram datagram;
    if (!pni_datagram_read(socket->host, &datagram)) {
        return false;
    }
    if (!datagram.sender) {
        bool has_room = is_server && make_room_for_stranger(socket, datagram.connect_id);
        note_next_slot(socket);
        return has_room;
    }
    pni_slot* self = datagram.sender->data;
    if (self->link) {
        self->link->heard_at = socket->now;
        if (is_server && !pni_meter_take(&self->datagrams, 1, PNI_MAX_DATAGRAM_RATE, socket->now)) {
            pni_link_end(self->link, PN_NET_FLOODED, "it sent too many packets");
        }
    }
    return true;
}

int pni_gate_intercept(ENetHost* host, ENetEvent* event)
{
    (void)event;
    return !accept_datagram(((pni_slot*)host->peers[0].data)->socket);
}
