// What a client hears from its server, and what it answers.
#include "net/client.h"

#include "pinion/time.h"

enum {
    MAX_INBOX = 64 * 1024 * 1024, // bytes
};

// The session

void pni_client_begin(pni_net* net, const char* address)
{
    pni_client* client = net->client = pni_alloc(sizeof *client);
    client->address = pni_copy_text(address);
    client->time_scale = 1;
    net->player = 0;
    net->players.count = 0;
    pni_inbox_drop(net, net->inbox.count);
}

void pni_client_free(pni_net* net)
{
    pni_client* client = net->client;
    if (net->player) {
        pni_outbox_send(net, &client->outbox, PNI_SERVER_PEER);
    }
    pni_outbox_free(&client->outbox);
    pni_replicas_free(client);
    free(client->forecasts.items);
    free(client->address);
    free(client->postponed_scene);
    free(client);
    net->client = NULL;
}

static void end(pni_net* net, pn_net_reason reason, const char* text, size_t size)
{
    if (!net->client->is_over) {
        net->client->is_over = true;
        pni_bit_reader word = pni_bits_of(text, size);
        pni_inbox_add(net, (pni_letter){PNI_DISCONNECTED, .detail = (int)reason}, &word);
    }
}

// The game is told of nothing that waits, not even of another end.
static void end_at_once(pni_net* net, pn_net_reason reason, const char* text)
{
    pni_inbox_drop(net, net->inbox.count);
    net->client->is_over = false;
    end(net, reason, text, strlen(text));
}

void pni_client_refuse(pni_net* net)
{
    if (!net->client->is_over) {
        end_at_once(net, PN_NET_NONSENSE, "");
    }
}

// Snapshots

// By how many packets it follows the newest that has been read. So many may have been lost that only its tick
// tells that it does.
static int lead_of(const pni_client* client, uint16_t sequence, int32_t tick)
{
    uint16_t difference = sequence - client->newest_sequence;
    return tick > client->clock.newest ? (uint16_t)(difference - 1) + 1 : (int16_t)difference;
}

static bool is_unread(const pni_client* client, int lead)
{
    return !client->has_acks || lead > 0 ||
           (lead < 0 && -lead <= PNI_ACK_BITS && !(client->acks >> (-lead - 1) & 1));
}

// A packet counts as lost when it leaves the bits.
static void acknowledge(pni_client* client, uint16_t sequence, int lead)
{
    const int longest_gap = 1000; // after which the loss is as good as whole
    if (client->has_acks && lead < 0) {
        client->acks |= 1u << (-lead - 1);
        return;
    }
    for (int i = 0; client->has_acks && i < PNI_MIN(lead, longest_gap); i++) {
        if (client->acks_known == PNI_ACK_BITS) {
            pni_note_loss(&client->loss, !(client->acks >> (PNI_ACK_BITS - 1)));
        }
        client->acks_known = PNI_MIN(client->acks_known + 1, PNI_ACK_BITS);
        client->acks = client->acks << 1 | (i == 0);
    }
    client->has_acks = true;
    client->newest_sequence = sequence;
}

static void read_echo(pni_net* net, pni_bit_reader* reader, int32_t tick)
{
    pni_client* client = net->client;
    int32_t ago = (uint16_t)((uint64_t)client->clock.ticks - pni_get(reader, PNI_SHORT_BITS));
    int32_t held = (int32_t)pni_get_up_to(reader, 0, (uint32_t)tick);
    if (!reader->failed) {
        pni_peak_note(&client->clock.lag, (int64_t)tick - held - (client->clock.ticks - ago));
        pni_note_round_trip(net, &client->round_trip, ago - held);
    }
}

static void read_snapshot(pni_net* net, pni_bit_reader* reader)
{
    pni_client* client = net->client;
    pni_clock* clock = &client->clock;
    int32_t tick = pni_get_tick(reader);
    uint16_t sequence = (uint16_t)pni_get(reader, PNI_SHORT_BITS);
    int lead = lead_of(client, sequence, tick);
    if (!client->is_in_scene || tick <= client->scene_tick || tick < clock->newest - PNI_OLDEST_SNAPSHOT ||
        !is_unread(client, lead)) {
        return;
    }
    if (pni_get(reader, 1)) {
        read_echo(net, reader, tick);
    }
    bool is_paused = pni_get(reader, 1);
    float time_scale = pni_get(reader, 1) ? pni_get_real(reader) : 1;
    if (pni_expect(reader, time_scale >= 0 && time_scale <= PN_MAX_TIME_SCALE) && tick >= clock->newest) {
        clock->newest = tick;
        client->is_paused = is_paused;
        client->time_scale = time_scale;
    }
    pni_peak_note(&clock->delay, (int64_t)clock->ticks - tick);
    if (pni_entries_read(net, reader, tick)) {
        acknowledge(client, sequence, lead);
    }
}

static void send_receipt(pni_net* net, int32_t tick)
{
    pni_put_tick(pni_packet_begin(net, PNI_RECEIPT), tick);
    pni_packet_send(net, PNI_SERVER_PEER, true);
}

// Other packets

static void read_welcome(pni_net* net, pni_bit_reader* reader)
{
    pni_player own = {(int)pni_get_up_to(reader, 0, INT32_MAX)};
    own.slot = (int)pni_get_up_to(reader, 0, PN_MAX_NET_PLAYERS);
    net->client->interval = (int32_t)pni_get_up_to(reader, 0, PNI_MAX_INTERVAL);
    net->precision = pni_get_real(reader);
    net->angle_precision = pni_get_real(reader);
    pni_expect(reader, !net->player && own.number > 0 && own.slot > 0 && net->client->interval > 0);
    pni_expect(reader, net->precision > 0 && net->angle_precision > 0);
    if (pni_read_all(reader)) {
        pni_project_of(net->world)->is_confined = true;
        net->player = own.number;
        pni_push(net->players, own);
        pni_schema_set_precision(&net->schema, net->precision, net->angle_precision);
    }
}

static void read_news(pni_net* net, pni_bit_reader* reader, pni_letter letter)
{
    letter.player = (int)pni_get_up_to(reader, 0, INT32_MAX);
    letter.detail = (int)pni_get_up_to(
        reader, 0, letter.kind == PNI_LEFT ? PNI_NET_REASON_COUNT - 1 : PN_MAX_NET_PLAYERS);
    if (pni_read_all(reader) && pni_expect(reader, letter.player > 0)) {
        pni_inbox_add(net, letter, NULL);
    }
}

static void read_packet(pni_net* net, pni_bit_reader* reader)
{
    pni_packet_kind kind = (pni_packet_kind)pni_get(reader, PNI_KIND_BITS);
    if (kind == PNI_SNAPSHOT) {
        read_snapshot(net, reader);
        return;
    }
    if (kind == PNI_WELCOME) {
        read_welcome(net, reader);
        return;
    }
    pni_letter letter = {kind, pni_get_tick(reader)};
    if (kind == PNI_MESSAGE && !net->client->has_scene) {
        return; // an unreliable one, which has overtaken the scene
    }
    net->client->has_scene |= kind == PNI_SCENE;
    if (!pni_expect(reader, net->player && net->client->has_scene && kind <= PNI_MESSAGE)) {
        return;
    }
    if (kind == PNI_PARCEL) {
        pni_expect(reader, net->client->is_in_scene && pni_entries_read(net, reader, letter.tick));
        send_receipt(net, letter.tick);
    } else if (kind == PNI_JOINED || kind == PNI_LEFT) {
        read_news(net, reader, letter);
    } else {
        pni_inbox_add(net, letter, reader);
    }
}

void pni_client_receive(pni_net* net, const pni_arrival* arrival)
{
    if (arrival->kind == PNI_ARRIVED_FAREWELL) {
        end(net, arrival->reason, arrival->data, arrival->size);
    } else if (arrival->kind == PNI_ARRIVED_PACKET && !net->client->is_over) {
        pni_bit_reader reader = pni_bits_of(arrival->data, arrival->size);
        read_packet(net, &reader);
        if (reader.failed || net->inbox_bytes > MAX_INBOX) {
            pni_client_refuse(net);
        }
    }
}

// Scenes

static void begin_loading(pni_net* net)
{
    pni_client* client = net->client;
    pni_arena arena = {0};
    pni_bit_reader reader = pni_letter_read(net->inbox.items);
    const char* name = pni_get_text(&reader, &arena);
    if (reader.failed) {
        end_at_once(net, PN_NET_NONSENSE, "");
    } else if (name[0] && !pni_scene_is_in_project(net->world, name)) {
        end_at_once(net, PN_NET_DIFFERENT_SCHEMA, "it is in a scene that this copy lacks");
    } else {
        net->inbox.items->start = reader.bits;
        client->is_loading = client->is_in_scene = true;
        pn_text_set(&client->postponed_scene, NULL);
        pni_replicas_forget(client);
        if (name[0]) {
            pn_scene_load(net->world, name);
        }
    }
    pni_arena_free(&arena);
}

// The scene is the server's to choose. A game that starts as a client has none until it knows the server's,
// or that it cannot get in.
void pni_client_choose_scene(pni_net* net)
{
    pni_client* client = net->client;
    pni_stage* stage = net->stage;
    if (stage->next_scene && !stage->scene && !client->is_in_scene) {
        pn_text_set(&client->postponed_scene, stage->next_scene);
        stage->is_late = true;
    }
    if (client->is_in_scene || client->postponed_scene) {
        pn_text_set(&stage->next_scene, NULL);
    }
    if (net->inbox.count > 0 && net->inbox.items->kind == PNI_SCENE) {
        begin_loading(net);
    }
    if (client->is_over && client->postponed_scene) {
        pn_scene_load(net->world, client->postponed_scene);
        pn_text_set(&client->postponed_scene, NULL);
    }
}

void pni_client_enter_scene(pni_net* net)
{
    pni_client* client = net->client;
    pni_bit_reader reader = pni_letter_read(net->inbox.items);
    client->is_loading = false;
    client->scene_tick = client->clock.newest = net->inbox.items->tick;
    client->clock.shown = client->scene_tick;
    bool is_sound = pni_entries_read(net, &reader, client->scene_tick);
    pni_inbox_drop(net, 1);
    if (!is_sound) {
        pni_client_refuse(net);
    }
    send_receipt(net, client->scene_tick);
    pni_replicas_show(net);
    pni_strays_drop(net, true);
}

// The end of a tick

static void send_inputs(pni_net* net)
{
    pni_client* client = net->client;
    int32_t tick = client->clock.predicted;
    pni_bit_writer* packet = pni_packet_begin(net, PNI_INPUT);
    pni_put(packet, (uint16_t)client->clock.ticks, PNI_SHORT_BITS);
    pni_put(packet, client->has_acks, 1);
    if (client->has_acks) {
        pni_put(packet, client->newest_sequence, PNI_SHORT_BITS);
        pni_put(packet, client->acks, PNI_ACK_BITS);
    }
    pni_put_tick(packet, tick);
    const pni_input* newer = NULL;
    for (int32_t each = tick; each > PNI_MAX(tick - PNI_REPEATED_INPUTS, 0); each--) {
        const pni_input* input = &client->inputs[each % PNI_INPUT_RING];
        size_t start = packet->bits;
        pni_put(packet, true, 1);
        pni_put_input(packet, input, newer);
        if (input->tick != each || pni_written(packet) >= PNI_MAX_UNRELIABLE) {
            packet->bits = start;
            break;
        }
        newer = input;
    }
    pni_put(packet, false, 1);
    pni_packet_send(net, PNI_SERVER_PEER, false);
}

void pni_client_send(pni_net* net)
{
    pni_client* client = net->client;
    if (client->is_in_scene && !client->is_over) {
        client->inputs[client->clock.predicted % PNI_INPUT_RING] = client->input;
        send_inputs(net);
        pni_outbox_send(net, &client->outbox, PNI_SERVER_PEER);
    }
}
