// Named messages.
#include "ecs/field.h"
#include "net/client.h"
#include "net/server.h"

enum {
    MAX_NAME = 64,
    MAX_UNSENT = 1024, // messages of a client, in one tick or while it is joining
};

// Sending

static bool write_message(pni_net* net, const char* name, const pni_value* payload, pni_naming naming,
                          bool unreliable, pn_error* error)
{
    if (!name[0] || strlen(name) > MAX_NAME) {
        return pni_fail(error, "the name of a message must have from 1 to %d bytes", MAX_NAME);
    }
    pni_bit_writer* packet = pni_packet_begin(net, PNI_MESSAGE);
    if (net->server && naming.name) {
        pni_put_tick(packet, pni_news_tick(net->server));
    }
    pni_put_text(packet, name);
    size_t start = packet->bits;
    naming.finite_only = true;
    if (!pni_put_value(packet, payload, &naming)) {
        return pni_fail(
            error, "the message \"%s\" holds a number that is not finite, or is nested more than %d deep",
            name, PNI_MAX_NET_DEPTH);
    }
    size_t size = (packet->bits - start) / 8;
    size_t limit = unreliable ? PN_MAX_UNRELIABLE_MESSAGE : PN_MAX_MESSAGE;
    return size <= limit || pni_fail(error, "the message \"%s\" takes %zu bytes, and %s may have %zu", name,
                                     size, unreliable ? "an unreliable one" : "one", limit);
}

static bool send_to_server(pni_net* net, const char* name, const pni_value* payload, bool unreliable,
                           pn_error* error)
{
    if (!write_message(net, name, payload, net->naming, unreliable, error)) {
        return false;
    }
    if (net->client->outbox.count >= MAX_UNSENT) {
        return pni_fail(error, "%d messages are waiting to be sent already", MAX_UNSENT);
    }
    pni_packet_post(net, &net->client->outbox, !unreliable);
    return true;
}

static bool send_to_clients(pni_net* net, const char* name, const pni_value* payload, pn_delivery delivery,
                            pn_error* error)
{
    if (!write_message(net, name, payload, net->naming, delivery.unreliable, error)) {
        return false;
    }
    pni_peer* peer = pni_peer_of(net, delivery.player);
    if (peer && peer->has_joined) {
        pni_packet_post(net, &peer->outbox, !delivery.unreliable);
    } else if (!delivery.player) {
        pni_server_broadcast(net, !delivery.unreliable);
    }
    return true;
}

// A listener that passes its message on to all would hear it for ever.
static bool is_for_own_player(const pni_net* net, const char* name, int player)
{
    bool is_passed_on = net->delivering && strcmp(net->delivering, name) == 0;
    return net->player && (player ? player == net->player : !is_passed_on);
}

bool pni_net_send_value(pn_world* world, const char* name, const pni_value* payload, pn_delivery delivery,
                        pn_error* error)
{
    pni_net* net = pni_net_of(world);
    if (net->client) {
        return pni_world_is_rewinding(world) ||
               send_to_server(net, name, payload, delivery.unreliable, error);
    }
    if ((net->server && !send_to_clients(net, name, payload, delivery, error)) ||
        !write_message(net, name, payload, (pni_naming){0}, delivery.unreliable, error)) {
        return false;
    }
    if (is_for_own_player(net, name, delivery.player)) {
        pni_bit_reader reader = {net->packet.data, pni_written(&net->packet), PNI_KIND_BITS};
        pni_inbox_add(net, (pni_letter){PNI_MESSAGE, .player = net->player, .is_local = true}, &reader);
    }
    return true;
}

// A script gets a vector, and not a list of numbers.
static pni_value capture_member(const pn_field* field, const void* message, pni_arena* arena)
{
    if (field->kind == PN_VEC2 || field->kind == PN_VEC3) {
        const float* axes = (const float*)((const char*)message + field->offset);
        return pni_value_vector(axes, field->kind == PN_VEC2 ? 2 : 3, arena);
    }
    return pni_field_capture(field, message, arena);
}

void pn_net_send(pn_world* world, const pn_type* type, const void* message, pn_delivery delivery)
{
    pni_arena arena = {0};
    pni_values members = {0};
    void* defaults = message ? NULL : pni_struct_create(type);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        if (!(field->flags & PN_FIELD_ALIAS)) {
            pni_values_put(&members, field->name,
                           capture_member(field, message ? message : defaults, &arena));
        }
    }
    pni_value payload = pni_values_finish(&members, PNI_OBJECT, &arena);
    pn_error error;
    pni_outcome(world, pni_net_send_value(world, pni_text_of(type->name), &payload, delivery, &error), &error,
                NULL);
    pni_struct_destroy(type, defaults);
    pni_arena_free(&arena);
}

// Hearing

void pn_net_listen(pn_world* world, const pn_type* type, pn_message_fn* hear, void* context)
{
    pni_map* listeners = &pni_net_of(world)->listeners;
    const char* name = pni_text_of(type->name);
    if (!pni_map_get(listeners, name)) {
        pni_map_set(listeners, name, pni_alloc(sizeof(pni_listener)));
    }
    *(pni_listener*)pni_map_get(listeners, name) = (pni_listener){type, hear, context};
}

// A peer's mistakes are no faults of this game's, so nothing is said of them.
static void call_listener(pni_net* net, pni_listener listener, const pni_value* payload, int player,
                          pni_arena* arena)
{
    void* message = pni_struct_create(listener.type);
    pni_value plain = pni_value_for_fields(payload, arena);
    if (plain.kind == PNI_OBJECT) {
        pni_fields_load(NULL, listener.type, message, &plain, NULL, (const char* const[]){NULL});
    }
    listener.hear(net->world, message, player, listener.context);
    pni_struct_destroy(listener.type, message);
}

bool pni_message_deliver(pni_net* net, const pni_letter* letter)
{
    pni_arena arena = {0};
    pni_bit_reader reader = pni_letter_read(letter);
    pni_naming naming = letter->is_local ? (pni_naming){0} : net->naming;
    naming.finite_only = true;
    const char* name = pni_get_text(&reader, &arena);
    size_t start = reader.bits;
    pni_expect(&reader, name[0] && strlen(name) <= MAX_NAME);
    pni_value payload = pni_get_value(&reader, &naming, &arena);
    if (pni_read_all(&reader) && pni_expect(&reader, (reader.bits - start) / 8 <= PN_MAX_MESSAGE)) {
        const pni_listener* listener = pni_map_get(&net->listeners, name);
        net->delivering = name;
        if (listener && listener->hear) {
            call_listener(net, *listener, &payload, letter->player, &arena);
        }
        if (net->scripts.hear) {
            net->scripts.hear(net->scripts.context, name, &payload, letter->player);
        }
        net->delivering = NULL;
    }
    pni_arena_free(&arena);
    return !reader.failed;
}
