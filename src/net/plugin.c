// The Replicated component, and where in a tick the network does what.
#include "ecs/field.h"
#include "net/client.h"
#include "net/server.h"
#include "pinion/arcade.h"
#include "pinion/events.h"
#include "pinion/physics3d.h"

// The component

static void add_replicated(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    pni_net* net = pni_net_of(world);
    pni_actor_promote(world, entity);
    if (net->acting) {
        pni_unit_has_made(net, entity, net->acting);
    }
}

#define FIELD(member, kind) PN_FIELD(pn_replicated, member, kind)

static const char* const authorities[] = {"server", "client", "shared", NULL};

static const pn_field fields[] = {
    {FIELD(authority, PN_ENUM), .choices = authorities,
     .doc = "In a scene, `\"client\"` stands for one actor for each player. `\"shared\"` is never sent."},
    {FIELD(priority, PN_FLOAT), .initial = 1, .min = 0.1, .max = 100, .flags = PN_FIELD_LOCAL,
     .doc = "When not all fits, one that has 2 is sent twice as often."},
    {FIELD(everywhere, PN_BOOL), .flags = PN_FIELD_LOCAL, .doc = "It is sent however far away it is."},
    {FIELD(predicted, PN_BOOL), .initial = true, .flags = PN_FIELD_LOCAL,
     .doc = "Its owner's client moves it without waiting for the server."},
    {FIELD(ignored, PN_LIST), .element = &pn_text_item,
     .doc = "Types of component, or `\"transform\"`, that each peer keeps for itself."},
    {0},
};

const pn_type pn_replicated_type = {
    PN_TYPE(pn_replicated, "Replicated"),
    .doc = "The server sends its actor to the clients.",
    .fields = fields,
    .on_add = add_replicated,
    .internal_offset = offsetof(pn_replicated, internal),
    .yields = true,
    .replicated = true,
};

pn_replicated* pni_replicated_of(const pn_world* world, pn_entity actor)
{
    pn_replicated* replicated = pn_get(world, actor, &pn_replicated_type);
    return replicated && replicated->authority != PN_AUTHORITY_SHARED ? replicated : NULL;
}

pni_entities pni_replicated_actors(pn_world* world, bool (*wanted)(const pn_replicated* replicated))
{
    pni_entities found = {0};
    PN_FOR_EACH (it, world, .with = {&pn_replicated_type, &pni_actor_type}, .optional = {&pn_inactive_type}) {
        const pn_replicated* replicated = it.components[0];
        if (replicated->authority != PN_AUTHORITY_SHARED && (!wanted || wanted(replicated)) &&
            !((const pni_actor*)it.components[1])->destroyed) {
            pni_push(found, it.entity);
        }
    }
    return found;
}

void pni_pose_put(pn_world* world, pn_entity actor, pn_pose pose)
{
    pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    if (transform) {
        transform->position = pose.position;
        transform->rotation = pose.rotation;
        transform->scale = pose.scale;
        pni_note_edit(world, actor);
    }
}

bool pni_is_ignored(const pn_replicated* replicated, const char* type_name)
{
    for (size_t i = 0; replicated && i < replicated->ignored.count; i++) {
        if (pni_same_word(pni_text_of(((char**)replicated->ignored.items)[i]), type_name)) {
            return true;
        }
    }
    return false;
}

void pn_net_replicate(pn_world* world, pn_entity actor, int owner)
{
    pn_replicated* replicated = pni_actor_promote(world, actor) ? pn_add(world, actor, &pn_replicated_type) : NULL;
    if (replicated && replicated->authority == PN_AUTHORITY_SHARED) {
        replicated->authority = PN_AUTHORITY_SERVER;
    }
    if (owner) {
        pn_net_set_owner(world, actor, owner);
    }
}

// The arcade kit

static bool is_below_replicated(const pn_world* world, pn_entity actor)
{
    while (actor && !pni_replicated_of(world, actor)) {
        actor = pn_actor_parent(world, actor);
    }
    return actor != 0;
}

static void follow_combat(pn_world* world, const void* data, void* context)
{
    pni_net* net = context;
    const pn_combat_event* event = data;
    if (!net->transport || pni_actor_standing(world, event->actor) == PNI_PUPPET) {
        return;
    }
    if (event->kind == PN_COMBAT_FIRE && is_below_replicated(world, event->actor) &&
        pn_actor_alive(world, event->other)) {
        pn_net_replicate(world, event->other, 0);
        pni_unit_has_made(net, event->other, pn_net_owner(world, event->actor));
    }
    uint32_t id = net->server ? pni_record_id(net, event->actor) : 0;
    if (id) {
        uint32_t other = net->naming.name(net, event->other);
        pni_push(net->server->combat, ((pni_combat){event->kind, 2 * id, other, (uint32_t)event->amount}));
    }
}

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
    {"net_unveil", PN_PHASE_PHYSICS, unveil, .before = {"controllables", "physics2d", "physics3d", "weapons"}},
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
    void* arrays[] = {net->costs.items, net->players.items,    net->inbox.items,          net->packet.data,
                      net->bytes.data,  net->draft.bytes.data, net->habits.lengths.items, net->arrivals.items};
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
    pn_event_listen(world, &pn_combat_event_type, follow_combat, net);
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system system = systems[i];
        system.context = net;
        pn_system_add(world, &system);
    }
}

const pn_plugin pn_net_plugin = {"net", build};
