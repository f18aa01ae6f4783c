// What a player's input moves: OnInput, and the components that a client can run a tick of by itself.
#include "arcade/kit.h"
#include "collide/motion.h"
#include "net/client.h"
#include "net/server.h"
#include "physics3d/character.h"
#include "pinion/physics2d.h"

static bool is_unit(const pn_world* world, pn_entity actor)
{
    return pni_replicated_of(world, actor) || pn_has(world, actor, &pn_player_type);
}

// The member after `actor`, in pre-order; or null.
static pn_entity next_member(const pn_world* world, pn_entity root, pn_entity actor)
{
    actor = pni_actor_after(world, root, actor, true);
    while (actor && is_unit(world, actor)) {
        actor = pni_actor_after(world, root, actor, false);
    }
    return actor;
}

typedef void part_fn(pni_net* net, pni_part* part, void* context);

// A callback may add parts and actors, and so move every list.
static void visit_parts(pni_net* net, pn_entity root, part_fn* visit, void* context)
{
    pni_entities members = {0};
    for (pn_entity actor = root; actor; actor = next_member(net->world, root, actor)) {
        if (pni_actor_get(net->world, actor)->may_listen) {
            pni_push(members, actor);
        }
    }
    for (size_t i = 0; i < members.count; i++) {
        const pni_actor* actor;
        for (size_t j = 0; (actor = pni_actor_get(net->world, members.items[i])) && j < actor->parts.count;
             j++) {
            visit(net, actor->parts.items[j], context);
        }
    }
    free(members.items);
}

// OnInput

static bool takes_input(pni_net* net, const pni_part* part)
{
    const pni_script_host* host = &net->stage->host;
    return part->kind->type ? part->kind->type->on_input != NULL
                            : host->input(host->context, (pni_part*)part, 0);
}

static void give_input(pni_net* net, pni_part* part, void* context)
{
    (void)context;
    pn_world* world = net->world;
    const pn_type* type = part->kind->type;
    if (part->state != PNI_PART_RUNNING || part->dormant || part->doomed || pn_world_stopped(world)) {
        return;
    }
    if (!type) {
        net->stage->host.input(net->stage->host.context, part, net->acting);
    } else if (type->on_input && part->enabled && part->started && pn_has(world, part->holder, type)) {
        pni_lock(world);
        type->on_input(world, part->holder, pn_get(world, part->holder, type), net->acting);
        pni_unlock(world);
    }
}

static void act(pni_net* net, pn_entity actor, int player)
{
    if (pn_actor_alive(net->world, actor)) {
        net->acting = player;
        visit_parts(net, actor, give_input, NULL);
        net->acting = 0;
    }
}

typedef struct turn {
    int64_t id;
    pn_entity actor;
    int player;
} turn;

typedef PNI_ARRAY(turn) turns;

static int compare_turns(const void* left, const void* right)
{
    const turn* a = left;
    const turn* b = right;
    return (a->id > b->id) - (a->id < b->id);
}

// Without an owner, a Player says whose it is, unless the actor is a server's.
static int player_of(const pni_net* net, pn_entity actor)
{
    int owner = pni_actor_owner(net->world, actor);
    if (owner) {
        return !net->client || owner == pn_net_player(net->world) ? owner : 0;
    }
    const pn_player* player = pni_enabled(net->world, actor, &pn_player_type);
    return player && player->active && pni_actor_standing(net->world, actor) == PNI_OWN ? player->number : 0;
}

static void offer(const pni_net* net, turns* list, pn_entity entity, const pni_actor* actor)
{
    int player = player_of(net, entity);
    if (player) {
        pni_push(*list, ((turn){actor->id, entity, player}));
    }
}

void pni_units_act(pni_net* net)
{
    turns list = {0};
    PN_FOR_EACH (it, net->world, .with = {&pn_replicated_type, &pni_actor_type},
                 .without = {&pn_player_type}) {
        const pni_actor* actor = it.components[1];
        if ((actor->owner || actor->parent) && is_unit(net->world, it.entity)) {
            offer(net, &list, it.entity, actor);
        }
    }
    PN_FOR_EACH (it, net->world, .with = {&pn_player_type, &pni_actor_type}) {
        offer(net, &list, it.entity, it.components[1]);
    }
    pni_sort(list.items, list.count, sizeof(turn), compare_turns);
    for (size_t i = 0; i < list.count; i++) {
        act(net, list.items[i].actor, list.items[i].player);
    }
    free(list.items);
}

void pni_unit_has_made(pni_net* net, pn_entity actor, int player)
{
    pn_replicated* replicated = pni_replicated_of(net->world, actor);
    if (!replicated || replicated->internal.id || replicated->internal.maker ||
        !pn_actor_alive(net->world, actor)) {
        return;
    }
    pni_client* client = net->client;
    replicated->internal.maker = player;
    replicated->internal.made_at = net->server ? net->server->tick : 0;
    if (client && client->clock.predicted && !pni_world_is_rewinding(net->world)) {
        replicated->internal.is_spared = true;
        const char* template_name = pni_actor_get(net->world, actor)->template_name;
        const pn_transform* transform = pn_get(net->world, actor, &pn_transform_type);
        pn_vec3 position = transform ? transform->position : (pn_vec3){0};
        pni_push(client->forecasts,
                 ((pni_forecast){actor, template_name, client->clock.predicted, position}));
    }
}

// What can be predicted

static bool is_driven(const pn_type* type)
{
    return type == &pn_controllable_type || type == &pn_character_type || type == &pn_weapon_type;
}

bool pni_part_is_rewound(pni_net* net, const pni_part* part)
{
    return is_driven(part->kind->type) || part->kind->type == &pn_velocity_type || takes_input(net, part);
}

// Neither Box2D nor Jolt can be taken back for one body.
static bool has_moving_body(const pn_world* world, pn_entity actor)
{
    const pn_rigidbody* flat = pn_get(world, actor, &pn_rigidbody_type);
    const pn_rigidbody3d* solid = pn_get(world, actor, &pn_rigidbody3d_type);
    return (flat && flat->body_type == PN_BODY_DYNAMIC) || (solid && solid->body_type == PN_BODY_DYNAMIC);
}

bool pni_unit_is_predictable(pni_net* net, pn_entity root)
{
    if (has_moving_body(net->world, root)) {
        return false;
    }
    for (pn_entity actor = root; actor; actor = next_member(net->world, root, actor)) {
        pni_parts parts = pni_actor_get(net->world, actor)->parts;
        for (size_t i = 0; i < parts.count; i++) {
            if (!parts.items[i]->removed &&
                (is_driven(parts.items[i]->kind->type) || takes_input(net, parts.items[i]))) {
                return true;
            }
        }
    }
    return false;
}

// A rewind. The fields of a script that do not replicate come out of it as they went in.

static void set_aside(pni_net* net, pni_part* part, void* context)
{
    (void)context;
    if (!part->kind->type && takes_input(net, part)) {
        net->stage->host.set_aside(net->stage->host.context, part);
    }
}

static void take_back(pni_net* net, pni_part* part, void* root)
{
    const pni_net_kind* kind = pni_schema_kind(&net->schema, part->kind);
    bool is_sent = kind && part->actor == *(const pn_entity*)root;
    if (!part->kind->type) {
        net->stage->host.take_back(net->stage->host.context, part, is_sent ? &kind->fields : &(pni_names){0});
    }
}

void pni_unit_begin_rewind(pni_net* net, pn_entity actor)
{
    pni_world_set_rewinding(net->world, true);
    visit_parts(net, actor, set_aside, NULL);
    pni_colliders_resume(net->world, actor);
}

static void step_character(pn_world* world, pn_entity actor)
{
    pn_entity holder = pni_next_holder(world, actor, &pn_character_type, &(size_t){0});
    if (!holder || !pni_physics3d_admit(pni_physics3d_of(world))) {
        return;
    }
    const pn_character* character = pn_get(world, holder, &pn_character_type);
    if (character->internal.character) {
        pni_character_step(character->internal.character, pn_world_delta(world), false);
    }
    ((pn_character*)pn_get(world, holder, &pn_character_type))->move = (pn_vec3){0};
}

// In the order of a whole tick.
void pni_unit_step(pni_net* net, pn_entity actor)
{
    pn_world* world = net->world;
    pni_intents_give(world, actor);
    act(net, actor, net->player);
    if (pn_world_delta(world) > 0 && pn_actor_active(world, actor)) {
        pni_controllables_step(world, actor);
        step_character(world, actor);
        pni_weapons_step(world, actor);
        pni_velocities_step(world, actor);
    }
}

static void erase_actors_from(pn_world* world, int64_t first_id)
{
    PN_FOR_EACH (it, world, .with = {&pni_actor_type}, .optional = {&pn_inactive_type}) {
        if (((const pni_actor*)it.components[0])->id >= first_id) {
            pni_actor_erase(world, it.entity);
        }
    }
}

void pni_unit_end_rewind(pni_net* net, pn_entity root, int64_t first_new_id)
{
    pn_world* world = net->world;
    if (net->stage->next_actor_id > first_new_id) {
        erase_actors_from(world, first_new_id);
    }
    visit_parts(net, root, take_back, &root);
    pni_world_set_rewinding(world, false);
}
