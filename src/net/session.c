// Going online and offline.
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
    PN_FIELDS(
        {FIELD(host, PN_TEXT), .doc = "The name or address to join. It may end in `:PORT`."},
        {FIELD(bind, PN_TEXT), .doc = "The address that a server listens on; empty for all."},
        {FIELD(port, PN_INT), .initial = PN_DEFAULT_PORT, .max = UINT16_MAX,
         .doc = "A server takes any that is free for 0."},
        {FIELD(password, PN_TEXT), .doc = "What a client must know to get in."},
        {FIELD(timeout, PN_FLOAT), .initial = 5, .min = 0.1, .max = 600, .unit = "s",
         .doc = "Of silence, and of the wait to get in."},
        {SIM(latency), .max = 10000, .unit = "ms", .doc = "Simulated, of the round trip."},
        {SIM(jitter), .max = 10000, .unit = "ms", .doc = "How much the simulated latency varies."},
        {SIM(loss), .max = 100, .unit = "%", .doc = "Of packets are dropped on purpose, each way."},
        {SIM(duplicate), .max = 100, .unit = "%", .doc = "Of packets are sent twice on purpose, each way."},
        {FIELD(dedicated, PN_BOOL), .doc = "The server has no player of its own."},
        {FIELD(max_players, PN_INT), .initial = 64, .min = 1, .max = PN_MAX_NET_PLAYERS,
         .doc = "The most that a server lets in."},
        {FIELD(snapshot_rate, PN_INT), .max = 1000, .doc = "Snapshots a second; 0 is one in each tick."},
        {FIELD(bandwidth, PN_INT), .initial = 32000, .max = INT32_MAX,
         .doc = "Bytes of snapshots a second to each client; 0 is as many as it takes."},
        {FIELD(precision, PN_FLOAT), .max = 1000, .unit = "m",
         .doc = "Of positions; 0 is a fifth of a pixel."},
        {FIELD(angle_precision, PN_FLOAT), .initial = 0.1, .min = 1e-4, .max = 90, .unit = "degrees",
         .doc = "Of rotations."},
        {FIELD(interest, PN_FLOAT), .max = 1e9, .unit = "m",
         .doc = "The radius in which a client is sent actors; 0 is all."}),
};

bool pni_net_check_guards(const pni_value* options, pn_error* error)
{
    static const char* const guards[] = {"password", "bind"};
    for (size_t i = 0; i < PNI_COUNT(guards); i++) {
        const pni_value* value = pni_value_member(options, guards[i]);
        if (value && value->kind != PNI_STRING && value->kind != PNI_NULL) {
            return pni_fail_at(error, NULL, value->line, "\"%s\" of network must be a string, not %s",
                               guards[i], pni_value_noun(value->kind));
        }
    }
    return true;
}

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

void pni_net_confine(pn_world* world, pni_net_lan lan)
{
    pni_net_of(world)->lan = lan;
}

int32_t pni_ticks_in(const pni_net* net, double seconds)
{
    return PNI_MAX(pni_truncate(round(seconds * pn_world_settings(net->world)->tick_rate)), 1);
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
        .in_process = def->in_process || net->lan.find_server || pni_witness_rehearses(net->world),
        .game = net->game,
        .schema = net->schema.hash,
        .password = def->password,
        .max_peers = def->max_players - !def->dedicated,
        .timeout = def->timeout,
        .sim = def->sim,
        .seed = pni_mix(pn_world_settings(net->world)->seed, (uint64_t)pn_world_ticks(net->world)),
    };
}

// Returns 0 if the port is taken.
static int claim_lan_port(const pni_net* net, int wanted)
{
    int port = wanted ? wanted : PN_DEFAULT_PORT;
    while (net->lan.find_server(net->lan.context, port)) {
        port++;
    }
    return wanted && port != wanted ? 0 : port;
}

// What the machine has answered goes into a recording.
static bool listen(pni_net* net, const pn_net_def* def, pn_error* error)
{
    int port = net->lan.find_server ? claim_lan_port(net, def->port) : -1;
    if (port == 0) {
        return pni_fail(error, "cannot listen on port %d: another game of this case has it", def->port);
    }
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
    net->port = listens ? (int)pn_recorded(net->world, PNI_MAX(port, pni_transport_port(net->transport))) : 0;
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
    net->joined_port = def.port;
    pni_client_begin(net, address);
    free(address);
    pni_inputs_lend(net, true);
    return true;
}

// Players type an address as "name:port". Returns the name, which the caller frees.
static char* split_host(const char* host, int32_t* port)
{
    const char* colon = strchr(host, ':');
    size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    long number = digits > 0 && !colon[1 + digits] ? strtol(colon + 1, NULL, 10) : 0;
    if (number < 1 || number > UINT16_MAX) {
        return pni_copy_text(host);
    }
    *port = (int32_t)number;
    return pni_copy_span(host, (size_t)(colon - host));
}

bool pn_net_join(pn_world* world, const pn_net_def* def, pn_error* error)
{
    pni_net* net = pni_net_of(world);
    pn_net_def split = *def;
    char* name = split_host(def->host ? def->host : net->defaults.host, &split.port);
    split.host = name;
    const pn_world* server = net->lan.find_server ? net->lan.find_server(net->lan.context, split.port) : NULL;
    pn_error cause;
    bool joins = join(net, split, server ? pni_net_of(server)->transport : NULL, &cause);
    free(name);
    return pni_outcome(world, joins, &cause, error);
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
    int own = pn_net_role_of(net->world) == PN_NET_JOINING ? 1 : net->player;
    pni_costs_list(net);
    pni_session_free(net);
    pni_inputs_lend(net, false);
    pni_inbox_drop(net, net->inbox.count);
    pni_players_go_offline(net, own);
}

void pn_net_leave(pn_world* world)
{
    pni_net* net = pni_net_of(world);
    net->is_leaving = net->transport != NULL;
}

void pni_net_hang_up(pn_world* world)
{
    pni_net* net = pni_net_of(world);
    if (net->transport) {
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

int pni_net_joined_port(const pn_world* world)
{
    return pni_net_of(world)->joined_port;
}

const char* pni_net_parting(const pn_world* world)
{
    return pni_net_of(world)->parting;
}

int64_t pn_net_tick(const pn_world* world)
{
    const pni_net* net = pni_net_of(world);
    if (net->client) {
        return (int64_t)net->client->clock.shown;
    }
    return net->server ? net->server->tick : 0;
}

bool pn_net_is_rewinding(const pn_world* world)
{
    return pni_world_is_rewinding(world);
}
