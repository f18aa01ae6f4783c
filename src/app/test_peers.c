#include "app/test_peers.h"

#include "base/log.h"
#include "lua/testing.h"
#include "net/host.h"

static pn_world* find_server(void* context, int port)
{
    const pni_peers* peers = context;
    for (int i = 0; i < peers->count; i++) {
        pn_world* world = peers->items[i].game->world;
        if (pn_net_role_of(world) == PN_NET_SERVER && pn_net_port(world) == port) {
            return world;
        }
    }
    return NULL;
}

pn_game* pni_peers_add(pni_peers* peers, pn_game_def def)
{
    peers->current = peers->count;
    def.world.seed += (uint64_t)peers->count;
    pn_game* game = pni_game_open_for_test(&def);
    pni_net_confine(game->world, (pni_net_lan){peers, find_server});
    peers->items[peers->count++].game = game;
    return game;
}

pn_game* pni_peers_enter(pni_peers* peers, int number)
{
    pn_game* game = peers->items[number].game;
    if (number != peers->current && game->screen.window) {
        pni_window_use(game->screen.window);
    }
    peers->current = number;
    return game;
}

// A game that quits takes its connection with it.
static void step_peer(pn_game* game)
{
    if (!pni_lua_note_quit(game->world)) {
        pn_game_step(game);
    }
    if (pni_lua_note_quit(game->world)) {
        pni_net_hang_up(game->world);
    }
}

void pni_peers_step(pni_peers* peers)
{
    pn_game* own = pni_peers_enter(peers, 0);
    pn_game_step(own);
    for (int i = 1; i < peers->count && pn_world_status(own->world) == 0; i++) {
        if (!peers->items[i].is_cut_off) {
            step_peer(pni_peers_enter(peers, i));
        }
    }
    pni_peers_enter(peers, 0);
}

static bool agrees(const pni_peers* peers, pn_world* client, pn_error* error)
{
    pn_world* server = find_server((void*)peers, pni_net_joined_port(client));
    if (pn_net_role_of(client) == PN_NET_JOINING) {
        return pni_fail(error, "it is still joining");
    }
    return server ? pni_net_compare(server, client, error) : pni_fail(error, "its server has gone");
}

bool pni_peers_agree(const pni_peers* peers, pn_error* error)
{
    int clients = 0;
    for (int i = 0; i < peers->count; i++) {
        pn_world* world = peers->items[i].game->world;
        pn_error cause;
        if (pn_net_is_server(world) || peers->items[i].is_cut_off) {
            continue;
        }
        if (!agrees(peers, world, &cause)) {
            return i == 0 ? pni_fail(error, "in the case's own game, %s", cause.message)
                          : pni_fail(error, "on peer %d, %s", i, cause.message);
        }
        clients++;
    }
    return clients > 0 || pni_fail(error, "there is no client");
}

void pni_peers_close(pni_peers* peers)
{
    while (peers->count > 0) {
        pn_game_close(pni_peers_enter(peers, --peers->count));
    }
}
