#include "transport/party.h"

#include "transport/datagram.h"

static void hear(void* context, const pni_wire_message* message)
{
    stranger* self = context;
    const char* bytes = message->data;
    if (message->kind == PNI_WIRE_CHALLENGE) {
        self->is_challenged = true;
        memcpy(&self->challenge, bytes, sizeof self->challenge);
    } else if (message->kind == PNI_WIRE_FAREWELL) {
        self->has_ended = true;
        self->reason = (pn_net_reason)bytes[0];
        memcpy(self->text, bytes + 1, message->size - 1);
    }
    self->is_in |= message->kind == PNI_WIRE_WELCOME;
}

static void hang_up(void* context, pn_net_reason reason, bool at_once)
{
    (void)at_once;
    stranger* self = context;
    self->link = NULL;
    self->has_ended = true;
    self->reason = reason;
}

stranger* party_knock(party* self, uint32_t address)
{
    static const pni_carrier carrier = {hear, hang_up};
    assert_true(self->stranger_count < MAX_CLIENTS);
    stranger* knocker = &self->strangers[self->stranger_count++];
    if (self->def.in_process) {
        knocker->link = pni_link_open(self->server.transport, true, address);
        knocker->link->carrier = &carrier;
        knocker->link->end = knocker;
        knocker->is_connected = true;
        return knocker;
    }
    ENetAddress here = loopback_at(0);
    ENetAddress there = loopback_at(self->def.port);
    knocker->host = enet_host_create(&here, 1, 1, 0, 0);
    knocker->host->mtu = knocker->host->peers->mtu = PNI_MAX_DATAGRAM;
    enet_host_connect(knocker->host, &there, 1, 0)->roundTripTime = 20;
    return knocker;
}

stranger* party_greet(party* self, uint32_t address)
{
    stranger* greeter = party_knock(self, address);
    uint8_t hello[20] = {[0] = PNI_PROTOCOL_VERSION, [4] = GAME, [12] = SCHEMA};
    stranger_send(greeter, PNI_WIRE_HELLO, hello, sizeof hello);
    TICK_UNTIL(self, greeter->is_in || greeter->is_challenged || greeter->has_ended);
    return greeter;
}

void stranger_send(stranger* self, pni_wire_kind kind, const void* data, size_t size)
{
    pni_wire_message message = {kind, data, size};
    if (self->link) {
        pni_link_receive(self->link, &message, self->link->transport->clock);
    } else if (self->host && kind == PNI_WIRE_UNRELIABLE) {
        assert_int_equal(enet_peer_send(self->host->peers, 0,
                                        enet_packet_create(data, size, ENET_PACKET_FLAG_UNSEQUENCED)),
                         0);
    } else if (self->host) {
        pni_stream_write(&self->stream, &message);
    }
}

void stranger_update(stranger* self)
{
    if (!self->host) {
        return;
    }
    if (self->is_connected && !self->has_ended) {
        pni_stream_pump(&self->stream, self->host->peers);
    }
    for (ENetEvent event; enet_host_service(self->host, &event, 0) > 0;) {
        self->is_connected |= event.type == ENET_EVENT_TYPE_CONNECT;
        if (event.type == ENET_EVENT_TYPE_DISCONNECT && !self->has_ended) {
            hang_up(self, (pn_net_reason)(event.data - 1), true);
        }
        if (event.packet && event.packet->flags & ENET_PACKET_FLAG_RELIABLE) {
            pni_stream_add_piece(&self->stream, event.packet);
        }
        enet_packet_destroy(event.packet);
        for (pni_wire_message message; pni_stream_read(&self->stream, PNI_MAX_FROM_SERVER, &message);) {
            hear(self, &message);
        }
    }
}

void stranger_free(stranger* self)
{
    if (self->host) {
        enet_peer_disconnect_now(self->host->peers, 0);
        enet_host_destroy(self->host);
        pni_stream_free(&self->stream);
        self->host = NULL;
    }
}
