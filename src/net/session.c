// Going online and offline, and what passes between a session and its transport.
#include "base/numbers.h"
#include "ecs/field.h"
#include "ecs/witness.h"
#include "net/client.h"
#include "net/server.h"
#include "scene/units.h"

#include <math.h>

// Settings

#define FIELD(member, kind) PN_FIELD(pn_net_def, member, kind)
#define SIM(member) .name = #member, .kind = PN_FLOAT, .offset = offsetof(pn_net_def, sim.member)

const pn_type pni_net_def_type = {
    PN_TYPE(pn_net_def, "network"),
    PN_FIELDS({FIELD(host, PN_TEXT)}, {FIELD(bind, PN_TEXT)},
              {FIELD(port, PN_INT), .initial = PN_DEFAULT_PORT, .max = UINT16_MAX},
              {FIELD(password, PN_TEXT)}, {FIELD(timeout, PN_FLOAT), .initial = 5, .min = 0.1, .max = 600},
              {SIM(latency), .max = 10000}, {SIM(jitter), .max = 10000}, {SIM(loss), .max = 100},
              {SIM(duplicate), .max = 100}, {FIELD(dedicated, PN_BOOL)},
              {FIELD(max_players, PN_INT), .initial = 64, .min = 1, .max = PN_MAX_NET_PLAYERS},
              {FIELD(snapshot_rate, PN_INT), .max = 1000},
              {FIELD(bandwidth, PN_INT), .initial = 32000, .max = INT32_MAX},
              {FIELD(precision, PN_FLOAT), .max = 1000},
              {FIELD(angle_precision, PN_FLOAT), .initial = 0.1, .min = 1e-4, .max = 90},
              {FIELD(interest, PN_FLOAT), .max = 1e9}),
};

static const char* keep(pni_net* net, const char* text)
{
    return text ? pni_arena_text(&net->texts, text, strlen(text)) : NULL;
}

void pni_net_configure(pn_world* world, const char* game, const pn_net_def* defaults)
{
    pni_net* net = pni_net_of(world);
    pn_net_def def = *defaults;
    def.host = def.host ? keep(net, def.host) : net->defaults.host;
    def.bind = keep(net, def.bind);
    def.password = keep(net, def.password);
    net->defaults = def;
    net->game = pni_mix_text(0, game);
}

pn_net_def pn_net_defaults(pn_world* world)
{
    return pni_net_of(world)->defaults;
}

int32_t pni_ticks_in(const pni_net* net, double seconds)
{
    return PNI_MAX(pni_truncate(round(seconds * pn_world_settings(net->world)->tick_rate)), 1);
}

// Figures

void pni_note_round_trip(const pni_net* net, float* mean, int32_t ticks)
{
    const float weight = 0.05f;
    float seconds = (float)PNI_MAX(ticks, 1) / (float)pn_world_settings(net->world)->tick_rate;
    *mean = *mean == 0 ? seconds : *mean + (seconds - *mean) * weight;
}

void pni_note_loss(float* mean, bool is_lost)
{
    const float weight = 0.01f, negligible = 1e-4f;
    *mean += ((float)is_lost - *mean) * weight;
    *mean = *mean < negligible ? 0 : *mean;
}

// Going online

static bool prepare(pni_net* net, pn_net_def* def, pn_error* error)
{
    if (net->transport || net->schema.kinds.count > 0) {
        return pni_fail(error, "the game is online already; leave first, which takes until the tick ends");
    }
    pni_fields_clamp(&pni_net_def_type, def);
    pni_schema_build(&net->schema, net->world);
    net->naming = pni_cast_naming(net);
    net->stats = (pn_net_stats){0};
    net->ticks_online = 0;
    return true;
}

// A replay and a game's test open no socket.
static pni_transport_def transport_def(const pni_net* net, const pn_net_def* def, const char* address)
{
    return (pni_transport_def){
        .address = address,
        .port = def->port,
        .in_process = def->in_process || pni_witness_rehearses(net->world),
        .game = net->game,
        .schema = net->schema.hash,
        .password = def->password,
        .max_peers = def->max_players - !def->dedicated,
        .timeout = def->timeout,
        .sim = def->sim,
        .seed = pni_mix(pn_world_settings(net->world)->seed, (uint64_t)pn_world_ticks(net->world)),
    };
}

// What the machine has answered goes into a recording.
static bool listen(pni_net* net, const pn_net_def* def, pn_error* error)
{
    pni_transport_def settings = transport_def(net, def, def->bind);
    net->transport = pni_transport_listen(&settings, error);
    pni_buffer failure = {0};
    if (!net->transport) {
        pni_buffer_add(&failure, error->message, strlen(error->message));
    }
    pni_witness_text(net->world, PNI_FACT_NETWORK, &failure);
    pni_bytes message = pni_buffer_finish(&failure);
    bool listens = net->transport && (message.size == 0 || pni_fail(error, "%s", message.data));
    free(message.data);
    net->port = listens ? (int)pn_recorded(net->world, pni_transport_port(net->transport)) : 0;
    return listens;
}

static bool host(pni_net* net, pn_net_def def, pn_error* error)
{
    const float pixels_a_step = 0.2f;
    const float finest = 1e-6f;
    if (!prepare(net, &def, error)) {
        return false;
    }
    if (!listen(net, &def, error)) {
        pni_session_free(net);
        return false;
    }
    net->precision = def.precision > 0 ? def.precision : pixels_a_step / pni_pixels_per_meter(net->world);
    net->precision = PNI_MAX(net->precision, finest);
    net->angle_precision = def.angle_precision;
    pni_schema_set_precision(&net->schema, net->precision, net->angle_precision);
    pni_server_begin(net, &def);
    pni_inputs_lend(net, true);
    return true;
}

bool pn_net_host(pn_world* world, const pn_net_def* def, pn_error* error)
{
    pn_error cause;
    return pni_outcome(world, host(pni_net_of(world), *def, &cause), &cause, error);
}

static bool join(pni_net* net, pn_net_def def, pni_transport* server, pn_error* error)
{
    if (!prepare(net, &def, error)) {
        return false;
    }
    pni_transport_def settings = transport_def(net, &def, def.host ? def.host : net->defaults.host);
    net->transport = pni_transport_connect(&settings, server);
    char* address = pni_format("%.200s:%d", settings.address, def.port);
    pni_client_begin(net, address);
    free(address);
    pni_inputs_lend(net, true);
    return true;
}

bool pn_net_join(pn_world* world, const pn_net_def* def, pn_error* error)
{
    pn_error cause;
    return pni_outcome(world, join(pni_net_of(world), *def, NULL, &cause), &cause, error);
}

bool pn_net_join_world(pn_world* world, pn_world* server, const pn_net_def* def, pn_error* error)
{
    const pni_net* other = pni_net_of(server);
    pn_net_def local = *def;
    local.in_process = true;
    pn_error cause;
    bool joins = join(pni_net_of(world), local, other->server ? other->transport : NULL, &cause);
    return pni_outcome(world, joins, &cause, error);
}

// Going offline

static int compare_costs(const void* left, const void* right)
{
    const pni_net_cost* a = left;
    const pni_net_cost* b = right;
    return a->bytes != b->bytes ? (a->bytes < b->bytes) - (a->bytes > b->bytes) : strcmp(a->name, b->name);
}

static void list_costs(pni_net* net)
{
    if (net->schema.kinds.count == 0) {
        return;
    }
    while (net->costs.count > 0) {
        free(net->costs.items[--net->costs.count].name);
    }
    for (size_t i = 0; i < net->schema.kinds.count; i++) {
        const pni_net_kind* kind = net->schema.kinds.items[i];
        if (kind->bits > 0) {
            pni_push(net->costs, ((pni_net_cost){pni_copy_text(kind->name), (kind->bits + 7) / 8}));
        }
    }
    pni_sort(net->costs.items, net->costs.count, sizeof(pni_net_cost), compare_costs);
}

const pni_net_costs* pni_net_costs_of(const pn_world* world, double* seconds)
{
    pni_net* net = pni_net_of(world);
    list_costs(net);
    *seconds = (double)net->ticks_online / pn_world_settings(world)->tick_rate;
    return &net->costs;
}

void pni_session_free(pni_net* net)
{
    if (net->server) {
        pni_server_free(net);
    } else if (net->client) {
        pni_client_free(net);
    }
    pni_transport_close(net->transport);
    pni_schema_free(&net->schema);
    net->transport = NULL;
    net->port = 0;
    net->is_leaving = false;
}

void pni_session_end(pni_net* net)
{
    pni_predictions_veil(net, false);
    if (net->client && net->client->postponed_scene && !net->stage->next_scene) {
        pn_scene_load(net->world, net->client->postponed_scene);
    }
    bool was_server = net->server != NULL;
    list_costs(net);
    pni_session_free(net);
    pni_inputs_lend(net, false);
    pni_project_of(net->world)->is_confined = false;
    pni_inbox_drop(net, net->inbox.count);
    pni_players_go_offline(net, was_server);
}

void pn_net_leave(pn_world* world)
{
    pni_net* net = pni_net_of(world);
    net->is_leaving = net->transport != NULL;
}

// Arrivals. They become bytes, which a recording keeps, and are acted on only from those.

enum {
    WORD = 4,
    ARRIVAL_HEAD = 2 + 2 * WORD,
};

static void note_arrival(void* buffer, const pni_arrival* arrival)
{
    pni_buffer_add_number(buffer, arrival->kind, 1);
    pni_buffer_add_number(buffer, arrival->reason, 1);
    pni_buffer_add_number(buffer, arrival->peer, WORD);
    pni_buffer_add_number(buffer, (uint32_t)arrival->size, WORD);
    pni_buffer_add(buffer, arrival->size > 0 ? arrival->data : "", arrival->size);
}

static void act_on_arrivals(pni_net* net)
{
    const pni_buffer* all = &net->arrivals;
    for (size_t at = 0; at + ARRIVAL_HEAD <= all->count;) {
        const char* head = all->items + at;
        pni_arrival arrival = {pni_read_number(head, 1), pni_read_number(head + 2, WORD),
                               pni_read_number(head + 1, 1) % PN_NET_REASON_COUNT, head + ARRIVAL_HEAD,
                               pni_read_number(head + 2 + WORD, WORD)};
        at += ARRIVAL_HEAD + arrival.size;
        if (at <= all->count) {
            net->stats.bytes_received += arrival.size;
            net->server ? pni_server_receive(net, &arrival) : pni_client_receive(net, &arrival);
        }
    }
}

void pni_session_receive(pni_net* net)
{
    if (!net->transport) {
        return;
    }
    net->arrivals.count = 0;
    double now = (double)net->ticks_online++ / pn_world_settings(net->world)->tick_rate;
    pni_transport_poll(net->transport, now, note_arrival, &net->arrivals);
    pni_witness_text(net->world, PNI_FACT_NETWORK, &net->arrivals);
    if (net->server) {
        net->server->tick++;
        act_on_arrivals(net);
        pni_server_take_inputs(net);
    } else {
        net->client->clock.ticks++;
        act_on_arrivals(net);
        pni_clock_advance(net);
    }
}

// Sending

pni_bit_writer* pni_packet_begin(pni_net* net, pni_packet_kind kind)
{
    net->packet.bits = 0;
    pni_put(&net->packet, kind, PNI_KIND_BITS);
    return &net->packet;
}

void pni_packet_send(pni_net* net, pni_peer_id peer, bool reliable)
{
    net->stats.bytes_sent += pni_written(&net->packet);
    pni_transport_send(net->transport, peer, net->packet.data, pni_written(&net->packet), reliable);
}

void pni_packet_post(const pni_net* net, pni_outbox* outbox, bool reliable)
{
    size_t size = pni_written(&net->packet);
    pni_push(*outbox, ((pni_outgoing){memcpy(pni_alloc(size), net->packet.data, size), size, reliable}));
}

void pni_outbox_send(pni_net* net, pni_outbox* outbox, pni_peer_id peer)
{
    for (size_t i = 0; i < outbox->count; i++) {
        const pni_outgoing* item = &outbox->items[i];
        net->stats.bytes_sent += item->size;
        pni_transport_send(net->transport, peer, item->data, item->size, item->is_reliable);
        free(item->data);
    }
    outbox->count = 0;
}

void pni_outbox_free(pni_outbox* outbox)
{
    for (size_t i = 0; i < outbox->count; i++) {
        free(outbox->items[i].data);
    }
    free(outbox->items);
}

void pni_session_send(pni_net* net)
{
    if (!net->transport) {
        return;
    }
    net->server ? pni_server_send(net) : pni_client_send(net);
    pni_transport_flush(net->transport);
    if (net->is_leaving) {
        pni_session_end(net);
    }
}

// Questions

pn_net_role pn_net_role_of(const pn_world* world)
{
    const pni_net* net = pni_net_of(world);
    if (net->client) {
        return net->client->is_in_scene ? PN_NET_CLIENT : PN_NET_JOINING;
    }
    return net->server ? PN_NET_SERVER : PN_NET_OFFLINE;
}

bool pn_net_is_server(const pn_world* world)
{
    return !pni_net_of(world)->client;
}

int pn_net_port(const pn_world* world)
{
    return pni_net_of(world)->port;
}

int64_t pn_net_tick(const pn_world* world)
{
    const pni_net* net = pni_net_of(world);
    if (net->client) {
        return (int64_t)net->client->clock.shown;
    }
    return net->server ? net->server->tick : 0;
}

pn_net_stats pn_net_stats_of(const pn_world* world)
{
    return pni_net_of(world)->stats;
}

bool pn_net_is_rewinding(const pn_world* world)
{
    return pni_world_is_rewinding(world);
}
