// What goes over the wire, and what a server makes of datagrams that no client of its own would send.
#include "transport/party.h"

#include "base/numbers.h"
#include "transport/slot.h"

// Stands between a client and its server, and loses some of what passes.
typedef struct relay {
    ENetSocket udp;
    ENetAddress server, client;
    unsigned loss;
    uint64_t random;
    size_t largest;
    PNI_ARRAY(char) overheard;
} relay;

static void pass_on(void* context)
{
    relay* self = context;
    char bytes[4096];
    ENetAddress from;
    for (int count;
         (count = enet_socket_receive(self->udp, &from, &(ENetBuffer){bytes, sizeof bytes}, 1)) > 0;) {
        size_t size = (size_t)count;
        self->largest = PNI_MAX(self->largest, size);
        pni_extend(self->overheard, self->overheard.count + size);
        memcpy(self->overheard.items + self->overheard.count - size, bytes, size);
        bool is_answer = from.port == self->server.port;
        self->client = is_answer ? self->client : from;
        if (pni_random(&self->random) % 100 >= self->loss) {
            enet_socket_send(self->udp, is_answer ? &self->client : &self->server, &(ENetBuffer){bytes, size},
                             1);
        }
    }
}

static bool has_overheard(const relay* self, const void* bytes, size_t size)
{
    for (size_t i = 0; i + size <= self->overheard.count; i++) {
        if (memcmp(self->overheard.items + i, bytes, size) == 0) {
            return true;
        }
    }
    return false;
}

static void a_lossy_wire_carries_all_that_is_reliable_but_no_password(void** state)
{
    party* self = *state;
    self->def.password = "swordfish";
    side* server = party_listen(self);
    ENetAddress address;
    relay wire = {open_udp(&address), loopback_at(self->def.port), .loss = 15};
    pni_ticker* ticker = pni_ticker_start(pass_on, &wire, 0.0005);
    self->def.port = address.port;
    side* client = party_join(self);
    char packet[3000] = "in the clear";
    for (char i = 0; i < 50; i++) {
        packet[sizeof packet - 1] = i;
        pni_transport_send(server->transport, 1, packet, sizeof packet, true);
        pni_transport_send(client->transport, 1, packet, PNI_MAX_UNRELIABLE, false);
    }
    pni_transport_drop(server->transport, 1, PN_NET_KICKED, "done");
    TICK_UNTIL(self, client->farewells);
    pni_ticker_stop(ticker);

    assert_string_equal(client->farewell.data, "done");
    for (size_t i = 0; i < 50; i++) {
        assert_int_equal(side_packet(client, i)->arrival.data[sizeof packet - 1], i);
    }
    assert_in_range(wire.largest, PNI_MAX_UNRELIABLE, 1199);
    assert_true(has_overheard(&wire, "in the clear", 12));
    assert_false(has_overheard(&wire, "swordfish", 9));
    assert_false(has_overheard(&wire, &server->transport->pipe_door.key, sizeof(pni_key)));
    assert_false(has_overheard(&wire, &server->transport->socket_door.key, sizeof(pni_key)));
    enet_socket_destroy(wire.udp);
    free(wire.overheard.items);
}

// The game's thread takes over the socket, so that a test may look inside ENet.
static pni_socket* listen_without_thread(party* self)
{
    pni_transport* server = party_listen(self)->transport;
    pni_ticker_stop(server->ticker);
    server->ticker = server->lock = NULL;
    return server->socket;
}

static void a_peer_cannot_bring_on_fragments_or_the_throttle(void** state)
{
    party* self = *state;
    pni_socket* socket = listen_without_thread(self);
    stranger* narrow = party_knock(self, PNI_LOOPBACK);
    ENetOutgoingCommand* request = enet_list_front(&narrow->host->peers->outgoingCommands);
    request->command.connect.mtu = ENET_HOST_TO_NET_32(ENET_PROTOCOL_MINIMUM_MTU);
    TICK_UNTIL(self, socket->slots[0].link);

    ENetPeer* peer = socket->slots[0].peer;
    static const char full[PNI_MAX_UNRELIABLE];
    enet_host_flush(socket->host);
    pni_link_send(socket->slots[0].link, PNI_WIRE_UNRELIABLE, full, sizeof full);
    assert_int_equal(enet_list_size(&peer->outgoingCommands), 1);
    const ENetOutgoingCommand* sent = enet_list_front(&peer->outgoingCommands);
    assert_int_equal(sent->command.header.command & ENET_PROTOCOL_COMMAND_MASK,
                     ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED);
    peer->lastRoundTripTime = 10;
    peer->lastRoundTripTimeVariance = 1;
    enet_peer_throttle(peer, 10000);
    assert_int_equal(peer->packetThrottle, ENET_PEER_PACKET_THROTTLE_SCALE);
}

static void send_command(const stranger* self, const ENetProtocol* command)
{
    const ENetPeer* peer = self->host->peers;
    uint8_t bytes[64] = {(uint8_t)(peer->outgoingSessionID << 4), (uint8_t)peer->outgoingPeerID};
    size_t size = enet_protocol_command_size(command->header.command);
    memcpy(bytes + 2, command, size);
    enet_socket_send(self->host->socket, &peer->address, &(ENetBuffer){bytes, 2 + size}, 1);
}

static void enet_keeps_no_more_than_the_window_for_a_stranger(void** state)
{
    party* self = *state;
    pni_socket* socket = listen_without_thread(self);
    stranger* hoarder = party_knock(self, PNI_LOOPBACK);
    TICK_UNTIL(self, socket->slots[0].link);
    const uint8_t kinds[] = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT,
                             ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT,
                             ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, ENET_PROTOCOL_COMMAND_SEND_RELIABLE};
    for (uint16_t i = 2; i < (uint16_t)(3 * PNI_STREAM_WINDOW); i++) {
        for (size_t k = 0; k < PNI_COUNT(kinds); k++) {
            ENetProtocol command = {.sendFragment = {{kinds[k], 0, ENET_HOST_TO_NET_16(i)}}};
            if (kinds[k] != ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
                command.sendFragment.startSequenceNumber = ENET_HOST_TO_NET_16(i);
                command.sendFragment.fragmentCount =
                    ENET_HOST_TO_NET_32(ENET_PROTOCOL_MAXIMUM_FRAGMENT_COUNT);
                command.sendFragment.totalLength = ENET_HOST_TO_NET_32(1);
            }
            send_command(hoarder, &command);
        }
        pni_socket_serve(socket);
    }
    ENetChannel* channel = socket->slots[0].peer->channels;
    assert_int_equal(enet_list_size(&channel->incomingReliableCommands), PNI_STREAM_WINDOW - 1);
    assert_int_equal(enet_list_size(&channel->incomingUnreliableCommands), 0);
    assert_int_equal(socket->slots[0].peer->totalWaitingData, 0);
}

static void noise_and_oversized_datagrams_harm_nobody(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* client = party_join(self);
    stranger* noisy = party_greet(self, PNI_LOOPBACK);
    const ENetPeer* peer = noisy->host->peers;
    uint64_t random = 1;
    static uint8_t bytes[9000];
    for (size_t round = 0; round < 4000; round++) {
        size_t size = round % 100 == 0 ? sizeof bytes : pni_random(&random) % 64;
        for (size_t i = 0; i < 64; i++) {
            uint64_t bits = pni_random(&random);
            bytes[i] = bits & 256 ? (uint8_t)bits : 0;
        }
        if (round % 2 && (bytes[2] & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_DISCONNECT) {
            bytes[0] = (uint8_t)(peer->outgoingSessionID << 4);
            bytes[1] = (uint8_t)peer->outgoingPeerID;
        }
        enet_socket_send(noisy->host->socket, &peer->address, &(ENetBuffer){bytes, size}, 1);
        if (round % 40 == 0) {
            pni_transport_send(server->transport, 1, "tick", 4, true);
            party_tick(self);
        }
    }
    TICK_UNTIL(self, client->packets == 100);
    assert_int_equal(client->farewells, 0);
    party_join(self);
}

static int count_taken(const pni_socket* socket)
{
    int count = 0;
    for (size_t i = 0; i < socket->slot_count; i++) {
        count += pni_slot_is_taken(&socket->slots[i]);
    }
    return count;
}

static void one_address_has_only_a_few_strangers(void** state)
{
    party* self = *state;
    pni_socket* socket = listen_without_thread(self);
    party_join(self);
    for (int i = 0; i < 2 * PNI_MAX_STRANGERS_PER_ADDRESS; i++) {
        party_knock(self, PNI_LOOPBACK);
    }
    party_tick(self);
    party_tick(self);
    assert_int_equal(count_taken(socket), 1 + PNI_MAX_STRANGERS_PER_ADDRESS);
}

// A test has only one address, so the crowd is written into ENet's peers, in a state in which it sends them
// nothing.
static void a_crowd_of_strangers_takes_no_place(void** state)
{
    party* self = *state;
    self->def.max_peers = 2;
    pni_socket* socket = listen_without_thread(self);
    side* player = party_join(self);
    for (size_t i = 1; i <= PNI_MAX_STRANGERS; i++) {
        socket->slots[i].peer->state = ENET_PEER_STATE_ZOMBIE;
        socket->slots[i].peer->address.host = (uint32_t)i;
        socket->slots[i].taken_at = pni_now() + (i == 7 ? 0 : 1);
    }
    party_join(self);
    assert_int_equal(socket->slots[7].link->id, 2);
    assert_int_equal(count_taken(socket), 2 + PNI_MAX_STRANGERS - 1);
    assert_int_equal(player->farewells, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOCKET_TEST(a_lossy_wire_carries_all_that_is_reliable_but_no_password),
        SOCKET_TEST(a_peer_cannot_bring_on_fragments_or_the_throttle),
        SOCKET_TEST(enet_keeps_no_more_than_the_window_for_a_stranger),
        SOCKET_TEST(noise_and_oversized_datagrams_harm_nobody),
        SOCKET_TEST(one_address_has_only_a_few_strangers),
        SOCKET_TEST(a_crowd_of_strangers_takes_no_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
