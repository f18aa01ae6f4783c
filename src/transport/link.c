#include "transport/link.h"

#include "base/numbers.h"
#include "base/system.h"
#include "base/text.h"
#include "transport/handshake.h"

pni_link* pni_link_open(pni_transport* transport, bool in_process, uint32_t address)
{
    pni_link* link = pni_alloc(sizeof *link);
    link->transport = transport;
    link->in_process = in_process;
    link->address = address;
    link->opened_at = link->heard_at = pni_link_clock(link);
    pni_push(transport->links, link);
    return link;
}

void pni_link_make_peer(pni_link* link)
{
    pni_transport* transport = link->transport;
    link->id = ++transport->last_id;
    pni_push(transport->peers, link);

    // A server and its clients often have the same seed, and must not lose the same packets for that.
    uint64_t seed = pni_mix(pni_mix(transport->def.seed, transport->is_server), link->id);
    link->incoming.random = pni_random(&seed);
    link->outgoing.random = pni_random(&seed);
}

static void release(pni_link* link)
{
    pni_task_release(link->stretching);
    pni_delay_line_free(&link->incoming);
    pni_delay_line_free(&link->outgoing);
    free(link->inbox.items);
    free(link);
}

static void remove_gone(pni_links* links, bool owns_them)
{
    size_t kept = 0;
    for (size_t i = 0; i < links->count; i++) {
        if (!links->items[i]->is_gone) {
            links->items[kept++] = links->items[i];
        } else if (owns_them) {
            release(links->items[i]);
        }
    }
    links->count = kept;
}

void pni_links_sweep(pni_transport* transport)
{
    remove_gone(&transport->peers, false);
    remove_gone(&transport->links, true);
}

double pni_link_clock(const pni_link* link)
{
    return link->in_process ? link->transport->clock : pni_now();
}

size_t pni_link_size_limit(const pni_link* link)
{
    if (link->stage != PNI_LINK_IN) {
        return PNI_MAX_FROM_STRANGER;
    }
    return link->transport->is_server ? PNI_MAX_FROM_CLIENT : PNI_MAX_FROM_SERVER;
}

void pni_link_send(pni_link* link, pni_wire_kind kind, const void* data, size_t size)
{
    if (link->carrier) {
        link->carrier->send(link->end, &(pni_wire_message){kind, data, size});
    }
}

typedef struct farewell {
    char bytes[1 + PNI_MAX_FAREWELL];
    size_t size;
} farewell;

// Besides those of terminals, the ones that break a line or turn the text after them around.
static bool is_control(int32_t character)
{
    return character < ' ' || (character >= 0x7f && character <= 0x9f) ||
           (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
}

static farewell make_farewell(pn_net_reason reason, const char* text, size_t size)
{
    farewell made = {{(char)reason}, 1};
    for (size_t place = 0, length; place < size; place += length) {
        int32_t character = pni_utf8_next(text + place, size - place, &length);
        bool is_kept = !is_control(character);
        size_t written = is_kept ? length : 1;
        if (made.size + written > sizeof made.bytes) {
            break;
        }
        const char* stand_in = character < 0 ? "?" : " ";
        memcpy(made.bytes + made.size, is_kept ? text + place : stand_in, written);
        made.size += written;
    }
    return made;
}

static void finish(pni_link* link, pn_net_reason reason, const char* text, size_t size, bool at_once)
{
    if (link->has_ended) {
        return;
    }
    farewell last = make_farewell(reason, text, size);
    pni_wire_message message = {PNI_WIRE_FAREWELL, last.bytes, last.size};
    pni_wire_queue_push(&link->inbox, &message);
    link->has_ended = true;
    link->is_gone = link->id == 0;

    const pni_carrier* carrier = link->carrier;
    link->carrier = NULL;
    if (carrier && !at_once) {
        carrier->send(link->end, &message);
    }
    if (carrier) {
        carrier->hang_up(link->end, reason, at_once);
    }
}

void pni_link_end(pni_link* link, pn_net_reason reason, const char* text)
{
    finish(link, reason, text, text ? strlen(text) : 0, false);
}

void pni_link_cut(pni_link* link, pn_net_reason reason, const char* text)
{
    finish(link, reason, text, text ? strlen(text) : 0, true);
}

void pni_link_hear_farewell(pni_link* link, uint32_t claimed_reason, const char* text, size_t size)
{
    pn_net_reason reason = claimed_reason < PNI_NET_REASON_COUNT ? claimed_reason : PN_NET_CLOSED;
    finish(link, link->transport->is_server ? PN_NET_LEFT : reason, text, size, true);
}

void pni_link_check_silence(pni_link* link, double now)
{
    if (link->stage == PNI_LINK_IN && now - link->heard_at > link->transport->def.timeout) {
        pni_link_cut(link, PN_NET_TIMED_OUT, NULL);
    }
}

bool pni_link_check_backlog(pni_link* link, size_t bytes)
{
    if (bytes <= PNI_MAX_BACKLOG || link->has_ended) {
        return true;
    }
    pni_link_cut(link, PN_NET_TIMED_OUT, "it fell too far behind");
    return false;
}

static void keep_unreliable(pni_link* link, const pni_wire_message* message)
{
    if (link->unread_unreliable == PNI_MAX_UNREAD_UNRELIABLE) {
        link->unread_unreliable /= 2;
        pni_wire_queue_thin(&link->inbox, link->unread_unreliable);
    }
    link->unread_unreliable++;
    pni_wire_queue_push(&link->inbox, message);
}

static void keep_reliable(pni_link* link, const pni_wire_message* message)
{
    link->unread_bytes += pni_wire_queue_push(&link->inbox, message);
    if (link->transport->is_server && link->unread_bytes > PNI_MAX_UNREAD_FROM_CLIENT) {
        pni_link_end(link, PN_NET_FLOODED, "it sent more than the server could read");
    } else if (link->unread_bytes > PNI_MAX_UNREAD_FROM_SERVER) {
        pni_link_end(link, PN_NET_TIMED_OUT, "it fell too far behind");
    }
}

static void receive_packet(pni_link* link, const pni_wire_message* message, double sent_at)
{
    bool is_metered = link->transport->is_server;
    if (message->size == 0) {
        pni_link_end(link, PN_NET_NONSENSE, "a packet is empty");
    } else if (is_metered && !pni_meter_take(&link->packets, 1, PNI_MAX_PACKET_RATE, sent_at)) {
        pni_link_end(link, PN_NET_FLOODED, "it sent too many packets");
    } else if (is_metered &&
               !pni_meter_take(&link->bytes, (double)message->size, PNI_MAX_BYTE_RATE, sent_at)) {
        pni_link_end(link, PN_NET_FLOODED, "it sent too many bytes");
    } else if (message->kind == PNI_WIRE_UNRELIABLE) {
        keep_unreliable(link, message);
    } else {
        keep_reliable(link, message);
    }
}

void pni_link_receive(pni_link* link, const pni_wire_message* message, double sent_at)
{
    bool is_unreliable = message->kind == PNI_WIRE_UNRELIABLE;
    bool is_in = link->stage == PNI_LINK_IN;
    bool has_overtaken_welcome = is_unreliable && !is_in && !link->transport->is_server;
    if (link->has_ended || has_overtaken_welcome) {
        return;
    }
    if (message->size > (is_unreliable ? PNI_MAX_UNRELIABLE : pni_link_size_limit(link))) {
        pni_link_end(link, PN_NET_NONSENSE, "a packet is too large");
    } else if (message->kind == PNI_WIRE_FAREWELL && message->size > 0) {
        const char* bytes = message->data;
        pni_link_hear_farewell(link, (uint8_t)bytes[0], bytes + 1, message->size - 1);
    } else if (is_in && (is_unreliable || message->kind == PNI_WIRE_RELIABLE)) {
        receive_packet(link, message, sent_at);
    } else if (!pni_handshake_receive(link, message)) {
        pni_link_end(link, PN_NET_NONSENSE, "a message is out of place");
    }
}
