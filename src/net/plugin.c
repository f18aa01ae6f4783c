// Where in a tick the network does what.
#include "ecs/field.h"
#include "net/client.h"
#include "net/server.h"
#include "pinion/arcade.h"
#include "pinion/events.h"
#include "pinion/physics3d.h"

// The tick

static bool is_following(const pni_net* net)
{
    return net->client && net->client->is_in_scene;
}

static void receive(pn_world* world, void* net)
{
    (void)world;
    pni_session_receive(net);
}

static void choose_scene(pn_world* world, void* context)
{
    (void)world;
    pni_net* net = context;
    if (net->client) {
        pni_client_choose_scene(net);
    }
}

static void show(pn_world* world, void* context)
{
    (void)world;
    pni_net* net = context;
    if (net->client && net->client->is_loading) {
        pni_client_enter_scene(net);
    } else if (is_following(net)) {
        pni_replicas_show(net);
    }
}

static void drop_strays(pn_world* world, void* net)
{
    (void)world;
    if (is_following(net)) {
        pni_strays_drop(net, false);
    }
}

// What has happened to an actor is told before it goes.
static void deliver(pn_world* world, void* net)
{
    (void)world;
    pni_inbox_deliver(net);
    if (is_following(net)) {
        pni_replicas_remove(net);
        pni_predictions_reconcile(net);
    }
}

static void act(pn_world* world, void* context)
{
    (void)world;
    pni_net* net = context;
    pni_client* client = net->client;
    if (!client || !client->is_repeating) {
        *(client ? &client->input.values : &net->own_values) = net->next_values;
        net->next_values.size = 0;
    }
    pni_predictions_veil(net, false);
    pni_units_act(net);
    pni_predictions_veil(net, true);
}

static void unveil(pn_world* world, void* net)
{
    (void)world;
    pni_predictions_veil(net, false);
}

static void hold(pn_world* world, void* net)
{
    (void)world;
    if (is_following(net)) {
        pni_replicas_hold(net);
    }
}

static void settle(pn_world* world, void* net)
{
    hold(world, net);
    if (is_following(net)) {
        pni_predictions_note(net);
    }
}

static void send(pn_world* world, void* net)
{
    (void)world;
    pni_session_send(net);
}

static const pn_system systems[] = {
    {"net_receive", PN_PHASE_INPUT, receive, .after = {"latch_input"}},
    {"net_scene", PN_PHASE_LOAD, choose_scene, .before = {"load_scene"}},
    {"net_show", PN_PHASE_LOAD, show, .after = {"load_scene"}},
    {"net_strays", PN_PHASE_START, drop_strays, .before = {"start"}},
    {"net_deliver", PN_PHASE_UPDATE, deliver, .before = {"update"}},
    {"net_input", PN_PHASE_UPDATE, act, .after = {"update"}},
    {"net_late_strays", PN_PHASE_CLEANUP, drop_strays, .before = {"cleanup"}},
    {"net_unveil", PN_PHASE_PHYSICS, unveil,
     .before = {"controllables", "physics2d", "physics3d", "weapons"}},
    {"net_hold", PN_PHASE_PHYSICS, hold, .before = {"colliders"}, .after = {"velocity"}},
    {"net_settle", PN_PHASE_TRANSFORM, settle, .before = {"transforms"}},
    {"net_send", PN_PHASE_SEND, send},
};

// The plugin

static void free_net(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_net* net = data;
    pni_session_free(net);
    pni_inbox_drop(net, net->inbox.count);
    pni_cast_free(&net->cast);
    pni_map_free(&net->listeners, free);
    pni_arena_free(&net->texts);
    pni_arena_free(&net->answer);
    for (size_t i = 0; i < net->costs.count; i++) {
        free(net->costs.items[i].name);
    }
    void* arrays[] = {net->costs.items,          net->players.items, net->inbox.items,
                      net->packet.data,          net->bytes.data,    net->draft.bytes.data,
                      net->habits.lengths.items, net->arrivals.items};
    for (size_t i = 0; i < PNI_COUNT(arrays); i++) {
        free(arrays[i]);
    }
    net->stage->entered = NULL;
}

static const pn_type net_type = {PN_TYPE(pni_net, "Network"), .on_remove = free_net};

pni_net* pni_net_of(const pn_world* world)
{
    return pni_plugin_resource(world, &net_type, "pn_net_plugin");
}

void pni_net_host_scripts(pn_world* world, const pni_net_scripts* scripts)
{
    pni_net_of(world)->scripts = *scripts;
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_arcade_plugin);
    pn_plugin_add(world, &pn_physics3d_plugin);
    pn_register(world, &pn_replicated_type);
    pni_net* net = pn_resource_add(world, &net_type);
    net->world = world;
    net->stage = pni_stage_of(world);
    net->stage->entered = pni_cast_enter;
    pni_fields_init(&pni_net_def_type, &net->defaults);
    net->defaults.host = "127.0.0.1";
    net->player = 1;
    pni_push(net->players, ((pni_player){1, 1}));
    pni_inbox_add(net, (pni_letter){PNI_JOINED, .player = 1, .detail = 1, .is_local = true}, NULL);
    pn_event_listen(world, &pn_combat_event_type, pni_combat_note, net);
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system system = systems[i];
        system.context = net;
        pn_system_add(world, &system);
    }
}

const pn_plugin pn_net_plugin = {"net", build};
