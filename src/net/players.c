// Who is playing, and how the game hears of their coming and going.
#include "ecs/events.h"
#include "net/client.h"
#include "net/server.h"

const char* const pni_net_reasons[] = {
    "left",           "closed",           "timed_out", "kicked",         "flooded",
    "nonsense",       "no_answer",        "full",      "wrong_password", "too_many_guesses",
    "different_game", "different_schema", NULL,
};

static const char* const sentences[PNI_NET_REASON_COUNT] = {
    [PN_NET_LEFT] = "the connection was ended",
    [PN_NET_CLOSED] = "the server has closed",
    [PN_NET_TIMED_OUT] = "the connection timed out",
    [PN_NET_KICKED] = "kicked by the server",
    [PN_NET_FLOODED] = "dropped for sending too much",
    [PN_NET_NONSENSE] = "a packet made no sense",
    [PN_NET_NO_ANSWER] = "no answer",
    [PN_NET_FULL] = "the server is full",
    [PN_NET_WRONG_PASSWORD] = "wrong password",
    [PN_NET_TOO_MANY_GUESSES] = "too many wrong passwords; wait a while",
    [PN_NET_DIFFERENT_GAME] = "the server runs a different game",
    [PN_NET_DIFFERENT_SCHEMA] = "the server has a different schema, so it runs another version of the game",
};

const pn_type pn_player_joined_type = {
    PN_TYPE(pn_player_joined, "PlayerJoined"),
    PN_FIELDS({PN_FIELD(pn_player_joined, player, PN_INT)}),
};

const pn_type pn_player_left_type = {
    PN_TYPE(pn_player_left, "PlayerLeft"),
    PN_FIELDS({PN_FIELD(pn_player_left, player, PN_INT)},
              {PN_FIELD(pn_player_left, reason, PN_ENUM), .choices = pni_net_reasons}),
};

const pn_type pn_disconnected_type = {
    PN_TYPE(pn_disconnected, "Disconnected"),
    PN_FIELDS({PN_FIELD(pn_disconnected, reason, PN_ENUM), .choices = pni_net_reasons},
              {PN_FIELD(pn_disconnected, text, PN_TEXT)}),
};

// The list

pni_player* pni_player_find(const pni_net* net, int number)
{
    for (size_t i = 0; i < net->players.count; i++) {
        if (net->players.items[i].number == number) {
            return &net->players.items[i];
        }
    }
    return NULL;
}

static void add_in_order(pni_net* net, pni_player player)
{
    pni_push(net->players, player);
    size_t place = net->players.count - 1;
    for (; place > 0 && net->players.items[place - 1].number > player.number; place--) {
        net->players.items[place] = net->players.items[place - 1];
    }
    net->players.items[place] = player;
}

void pni_player_forget(pni_net* net, int number)
{
    pni_player* player = pni_player_find(net, number);
    if (player) {
        memmove(player, player + 1,
                (--net->players.count - (size_t)(player - net->players.items)) * sizeof *player);
    }
    if (!net->client) {
        pni_disown(net->world, number);
    }
}

int pn_net_player(const pn_world* world)
{
    return pn_net_role_of(world) == PN_NET_JOINING ? 0 : pni_net_of(world)->player;
}

int pn_net_player_at(const pn_world* world, size_t index)
{
    const pni_net* net = pni_net_of(world);
    return index < net->players.count ? net->players.items[index].number : 0;
}

pn_player_info pn_net_player_info(const pn_world* world, int player)
{
    const pni_net* net = pni_net_of(world);
    const pni_player* found = pni_player_find(net, player);
    const pni_peer* peer = pni_peer_of(net, player);
    if (found && peer) {
        return (pn_player_info){found->slot, peer->round_trip, peer->loss};
    }
    if (found && net->client && player == net->player) {
        return (pn_player_info){found->slot, net->client->round_trip, net->client->loss};
    }
    return (pn_player_info){found ? found->slot : 0};
}

bool pn_net_kick(pn_world* world, int player, const char* text)
{
    pni_peer* peer = pni_peer_of(pni_net_of(world), player);
    if (peer) {
        pni_peer_drop(peer, PN_NET_KICKED, text);
    }
    return peer != NULL;
}

// Events

static bool announce(pni_net* net, const pn_type* type, const void* event)
{
    bool is_heard = pni_event_is_heard(net->world, type);
    pn_event_send(net->world, type, event);
    return (net->scripts.tell && net->scripts.tell(net->scripts.context, type, event)) || is_heard;
}

static void write_news(pni_net* net, pni_packet_kind kind, int number, int detail)
{
    pni_bit_writer* packet = pni_packet_begin(net, kind);
    pni_put_tick(packet, pni_news_tick(net->server));
    pni_put_number(packet, (uint32_t)number, 0);
    pni_put_number(packet, (uint32_t)detail, 0);
}

static void admit(pni_net* net, pni_peer* peer)
{
    for (size_t i = 0; i + 1 < net->players.count; i++) {
        write_news(net, PNI_JOINED, net->players.items[i].number, net->players.items[i].slot);
        pni_packet_post(net, &peer->outbox, true);
    }
    peer->has_joined = peer->needs_scene = true;
    write_news(net, PNI_JOINED, peer->player.number, peer->player.slot);
    pni_server_broadcast(net, true);
    pn_net_respawn(net->world, peer->player.number);
}

void pni_player_joins(pni_net* net, int number, int slot)
{
    pni_peer* peer = pni_peer_of(net, number);
    if (net->server && !peer && number != net->player) {
        return; // it has come and gone within one tick
    }
    if (!pni_player_find(net, number) && net->players.count < PN_MAX_NET_PLAYERS) {
        add_in_order(net, (pni_player){number, slot});
    }
    if (peer) {
        admit(net, peer);
    }
    announce(net, &pn_player_joined_type, &(pn_player_joined){number});
}

// The game can still ask for the player's slot and actors.
void pni_player_leaves(pni_net* net, int number, pn_net_reason reason)
{
    if (!pni_player_find(net, number)) {
        return;
    }
    announce(net, &pn_player_left_type, &(pn_player_left){number, reason});
    pni_player_forget(net, number);
    if (net->server) {
        write_news(net, PNI_LEFT, number, (int)reason);
        pni_server_broadcast(net, true);
    }
}

void pni_player_disconnects(pni_net* net, pn_net_reason reason, const char* word)
{
    const pni_client* client = net->client;
    char* text = pni_format("%s%s%s", sentences[reason], word[0] ? ": " : "", word);
    char* report = pni_format("%s %s: %s", client->is_in_scene ? "disconnected from" : "cannot connect to",
                              client->address, text);
    bool is_orderly = reason == PN_NET_CLOSED && client->is_in_scene;
    pni_session_end(net);
    bool is_heard = announce(net, &pn_disconnected_type, &(pn_disconnected){reason, text});
    if (!is_heard && net->lan.find_server) {
        net->parting = pni_net_reasons[reason];
        pn_world_stop(net->world, 0);
    } else if (!is_heard) {
        pn_log_at(net->world, is_orderly ? PN_LOG_NOTE : PN_LOG_ERROR, NULL, 0, "%s", report);
        pn_world_stop(net->world, is_orderly ? 0 : 1);
    }
    free(report);
    free(text);
}

void pni_players_go_offline(pni_net* net, int own)
{
    net->player = 1;
    net->players.count = 0;
    pni_push(net->players, ((pni_player){1, 1}));
    pni_actors_go_offline(net, own);
    if (!own || pni_cast_is_unseated(net)) {
        pn_net_respawn(net->world, 1);
    }
}
