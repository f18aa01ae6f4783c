#include "transport/pipe.h"

#include "transport/handshake.h"

// A link's `end` is the other link, and either may be freed first. So both part at once, or neither.

static void send(void* end, const pni_wire_message* message)
{
    pni_link* receiver = end;
    pni_link* sender = receiver->end;
    if (message->kind == PNI_WIRE_UNRELIABLE || pni_link_check_backlog(sender, receiver->unread_bytes)) {
        pni_link_receive(receiver, message, sender->transport->clock);
    }
}

static void hang_up(void* end, pn_net_reason reason, bool at_once)
{
    (void)at_once;
    pni_link* other = end;
    pni_link* link = other->end;
    (link->transport->is_server ? other : link)->transport->lock = NULL;
    other->carrier = NULL;
    pni_link_hear_farewell(other, reason, NULL, 0);
}

static const pni_carrier carrier = {send, hang_up};

void pni_pipe_join(pni_link* client, pni_transport* server, uint32_t address)
{
    pni_link* stranger = pni_link_open(server, true, address);
    stranger->carrier = client->carrier = &carrier;
    stranger->end = client;
    client->end = stranger;
    client->transport->lock = server->lock;
}

void pni_pipe_serve(pni_link* link)
{
    double now = link->transport->clock;
    if (link->carrier) {
        ((pni_link*)link->end)->has_stirred = true;
    }
    if (link->has_stirred) {
        link->has_stirred = false;
        link->heard_at = now;
    }
    pni_handshake_advance(link, now);
    pni_link_check_silence(link, now);
}
