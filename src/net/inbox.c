// The letters that wait for the game to be told of them: messages, players' coming and going, and combat.
#include "net/client.h"
#include "net/server.h"

void pni_inbox_add(pni_net* net, pni_letter letter, const pni_bit_reader* reader)
{
    letter.arrived = pn_world_ticks(net->world);
    if (reader) {
        letter.data = pni_alloc(reader->size + 1);
        letter.size = reader->size;
        letter.start = reader->bits;
        memcpy(letter.data, reader->data, reader->size);
    }
    pni_push(net->inbox, letter);
    net->inbox_bytes += sizeof letter + letter.size;
}

pni_bit_reader pni_letter_read(const pni_letter* letter)
{
    return (pni_bit_reader){letter->data, letter->size, letter->start};
}

void pni_inbox_drop(pni_net* net, size_t oldest)
{
    if (oldest == 0) {
        return;
    }
    for (size_t i = 0; i < oldest; i++) {
        net->inbox_bytes -= sizeof(pni_letter) + net->inbox.items[i].size;
        free(net->inbox.items[i].data);
    }
    net->inbox.count -= oldest;
    memmove(net->inbox.items, net->inbox.items + oldest, net->inbox.count * sizeof(pni_letter));
}

// What is due

typedef struct search {
    const pni_client* client;
    bool lacks_one;
} search;

static pn_entity note_unknown(void* context, uint32_t name)
{
    search* self = context;
    const pni_client* client = self->client;
    if (name % 2 == 0 && name > 0) {
        const pni_replica* replica =
            name / 2 <= client->replicas.count ? client->replicas.items[name / 2 - 1] : NULL;
        self->lacks_one |= !replica || (!replica->actor && replica->serial == 0);
    }
    return 0;
}

// The snapshot that brings an actor may have been lost, while a message that names it was not.
static bool names_one_to_come(const pni_net* net, const pni_letter* letter)
{
    const int32_t patience = 20; // ticks
    search self = {net->client};
    if (letter->kind == PNI_MESSAGE && net->client->clock.shown < letter->tick + patience) {
        pni_arena arena = {0};
        pni_bit_reader reader = pni_letter_read(letter);
        pni_get_text(&reader, &arena);
        pni_get_value(&reader, &(pni_naming){&self, .find = note_unknown}, &arena);
        pni_arena_free(&arena);
    }
    return self.lacks_one;
}

static bool is_due(const pni_net* net, const pni_letter* letter)
{
    return letter->arrived + PNI_HISTORY < pn_world_ticks(net->world) ||
           (letter->tick <= net->client->clock.shown && !names_one_to_come(net, letter));
}

// A client tells of things as it comes to show them, but nothing waits behind a new scene or the end.
static size_t count_due(const pni_net* net)
{
    const pni_client* client = net->client;
    size_t count = 0;
    while (count < net->inbox.count && net->inbox.items[count].kind != PNI_SCENE) {
        count++;
    }
    if (!client || client->is_over || count < net->inbox.count) {
        return count;
    }
    size_t due = 0;
    while (due < count && client->is_in_scene && is_due(net, &net->inbox.items[due])) {
        due++;
    }
    return due;
}

// Delivery

static bool is_from_dropped_peer(const pni_net* net, const pni_letter* letter)
{
    const pni_peer* peer = pni_peer_find(net, letter->player);
    return peer ? peer->is_dropped
                : !letter->is_local && !net->client && !pni_player_find(net, letter->player);
}

// False if it makes no sense.
static bool deliver(pni_net* net, const pni_letter* letter)
{
    switch (letter->kind) {
    case PNI_JOINED:
        pni_player_joins(net, letter->player, letter->detail);
        return true;
    case PNI_LEFT:
        pni_player_leaves(net, letter->player, (pn_net_reason)letter->detail);
        return true;
    case PNI_DISCONNECTED:
        pni_player_disconnects(net, (pn_net_reason)letter->detail, (const char*)letter->data);
        return true;
    case PNI_COMBAT:
        return pni_combat_deliver(net, letter);
    default:
        return is_from_dropped_peer(net, letter) || pni_message_deliver(net, letter);
    }
}

static void refuse(pni_net* net, const pni_letter* letter)
{
    if (net->client) {
        pni_client_refuse(net);
    } else if (pni_peer_of(net, letter->player)) {
        pni_peer_drop(pni_peer_of(net, letter->player), PN_NET_NONSENSE, NULL);
    }
}

// They are taken out first, since a listener may add to the inbox or empty it.
void pni_inbox_deliver(pni_net* net)
{
    size_t count = count_due(net);
    if (count == 0) {
        return;
    }
    pni_letter* letters =
        memcpy(pni_alloc(count * sizeof *letters), net->inbox.items, count * sizeof *letters);
    for (size_t i = 0; i < count; i++) {
        net->inbox.items[i].data = NULL;
    }
    pni_inbox_drop(net, count);
    for (size_t i = 0; i < count; i++) {
        bool is_stale = pn_world_stopped(net->world) || (letters[i].is_local && net->client);
        if (!is_stale && !deliver(net, &letters[i])) {
            refuse(net, &letters[i]);
        }
        free(letters[i].data);
    }
    free(letters);
}
