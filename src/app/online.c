#include "app/online.h"

#include "ecs/witness.h"
#include "ecs/world.h"
#include "net/host.h"

void pni_online_configure(pn_world* world, const pn_game_def* def, const pni_game_config* config)
{
    pn_net_def net = config->network;
    net.host = def->host ? def->host : net.host;
    net.bind = def->bind ? def->bind : net.bind;
    net.port = def->port >= 0 ? def->port : net.port;
    net.password = def->password ? def->password : net.password;
    net.sim = def->net_sim ? *def->net_sim : net.sim;
    pni_net_configure(world, config->game_title ? config->game_title : def->window.title, &net);
}

// Recordings hold these numbers.
enum {
    ALONE,
    HOST,
    DEDICATED,
    CLIENT,
};

void pni_online_start(pn_world* world, const pn_game_def* def)
{
    int64_t part = def->role == PN_NET_OFFLINE ? ALONE : CLIENT;
    if (def->role == PN_NET_SERVER) {
        part = def->headless ? DEDICATED : HOST;
    }
    part = pni_witness_number(world, PNI_FACT_ROLE, part);
    if (part == ALONE) {
        return;
    }
    pn_net_def net = pn_net_defaults(world);
    net.dedicated |= part == DEDICATED;
    pn_error error;
    if (!(part == CLIENT ? pn_net_join : pn_net_host)(world, &net, &error)) {
        pni_report_error(world, PN_LOG_ERROR, &error);
    } else if (part != CLIENT && !pni_witness_rehearses(world)) {
        pn_log_at(world, PN_LOG_NOTE, NULL, 0, "listening on port %d", pn_net_port(world));
    }
}
