// Where a client gets its copy of a server's actor from, and what becomes of those that the server does not
// have.
#include "ecs/field.h"
#include "net/client.h"
#include "scene/matrix.h"

enum {
    FORECAST_LEEWAY = 8, // ticks by which the server may differ on when an actor is made
    STRAY_SECONDS = 2,
};

static bool is_free(const pn_world* world, pn_entity actor)
{
    const pn_replicated* replicated = pn_get(world, actor, &pn_replicated_type);
    return pn_actor_alive(world, actor) && !(replicated && replicated->internal.id);
}

static void bind(pni_net* net, pni_replica* replica, pn_entity actor)
{
    pn_replicated* replicated = pn_add(net->world, actor, &pn_replicated_type);
    replicated->internal.id = replica->id;
    replicated->internal.is_spared = false;
    pni_actor_get(net->world, actor)->standing = PNI_PUPPET;
    pni_prediction_forget(replica);
    replica->actor = actor;
    replica->is_of_scene = pni_cast_mark(net, actor) != 0;
    replica->parts.count = 0;
    replica->has_pose = replica->is_veiled = false;
    replica->fade = (pni_fade){0};
}

void pni_replica_claim(pni_net* net, pni_replica* replica, uint32_t mark)
{
    pn_entity actor = mark ? pni_cast_find(net, mark) : 0;
    if (!pn_actor_alive(net->world, replica->actor) && is_free(net->world, actor)) {
        bind(net, replica, actor);
        replica->serial = 0;
        pn_actor_set_enabled(net->world, actor, false);
    }
}

// Parents

// The top level may hold a whole crowd, each of which looks for the same parent in each tick.
static pn_entity child_named(const pn_world* world, pn_entity parent, const char* name)
{
    pn_entity child = parent ? pn_actor_first_child(world, parent) : pn_actor_find(world, name);
    while (child &&
           (pn_actor_parent(world, child) != parent || strcmp(pn_actor_name(world, child), name) != 0)) {
        child = parent ? pn_actor_next_sibling(world, child) : pn_actor_find_next(world, child);
    }
    return child;
}

bool pni_replica_parent(pni_net* net, const pni_replica* replica, pn_entity* parent)
{
    *parent = net->naming.find(net, (uint32_t)replica->header.anchor);
    bool is_found = *parent || !replica->header.anchor;
    for (const char* path = pni_text_of(replica->header.path); is_found && *path;) {
        size_t length = strcspn(++path, "\n");
        char* name = pni_copy_span(path, length);
        *parent = child_named(net->world, *parent, name);
        free(name);
        is_found = *parent != 0;
        path += length;
    }
    return is_found;
}

// Finding and making

static pn_entity child_marked(pni_net* net, const pni_replica* replica)
{
    pn_entity parent;
    pn_entity child =
        pni_replica_parent(net, replica, &parent) && parent ? pn_actor_first_child(net->world, parent) : 0;
    while (child &&
           (pni_actor_get(net->world, child)->mark != replica->header.mark || !is_free(net->world, child))) {
        child = pn_actor_next_sibling(net->world, child);
    }
    return child;
}

static pn_entity make(pni_net* net, const pni_replica* replica)
{
    const pni_header* header = &replica->header;
    pn_entity actor = 0;
    if (header->origin == PNI_FROM_SCENE) {
        actor = pni_cast_find(net, header->mark);
    } else if (header->origin == PNI_FROM_PROTOTYPE) {
        actor = pni_cast_spawn(net, header->mark, header->owner);
    } else if (header->origin == PNI_FROM_PARENT) {
        actor = child_marked(net, replica);
    }
    if (is_free(net->world, actor)) {
        return actor;
    }
    pn_error error;
    actor = header->template_name ? pn_actor_instantiate(net->world, header->template_name, &error) : 0;
    if (header->template_name && !actor) {
        pni_report_error(net->world, PN_LOG_WARNING, &error);
    }
    return pn_actor_alive(net->world, actor) ? actor : pni_actor_create(net->stage, "");
}

// The one of the same template that was made nearest in time, and of a spread the one that set out towards
// where the server's is. It may have ended since.
static bool take_forecast(pni_client* client, const pni_header* header, const pni_state* state,
                          pn_entity* actor)
{
    pn_transform theirs = {0};
    if (pni_state_transform(state)) {
        pni_piece_write((pni_source_piece){pni_state_transform(state)}, &theirs, &(pni_naming){0});
    }
    pni_forecast* best = NULL;
    int64_t least_miss = FORECAST_LEEWAY;
    double least_gap = 0;
    for (size_t i = 0; i < client->forecasts.count; i++) {
        pni_forecast* each = &client->forecasts.items[i];
        int64_t miss = llabs((int64_t)each->tick - header->made_at);
        double gap = pni_vec3_length(pn_vec3_subtract(each->position, theirs.position));
        if ((miss < least_miss || (miss == least_miss && gap < least_gap)) &&
            strcmp(pni_text_of(each->template_name), pni_text_of(header->template_name)) == 0) {
            best = each;
            least_miss = miss;
            least_gap = gap;
        }
    }
    if (best) {
        *actor = best->actor;
        memmove(best, best + 1,
                (--client->forecasts.count - (size_t)(best - client->forecasts.items)) * sizeof *best);
    }
    return best != NULL;
}

static bool waits_for_parent(pni_net* net, const pni_header* header)
{
    return header->anchor % 2 == 0 && header->anchor && !net->naming.find(net, (uint32_t)header->anchor);
}

// A shot that has hit here is taken to have hit there too, until the server's has long outlived it.
bool pni_replica_embody(pni_net* net, pni_replica* replica, const pni_state* state)
{
    pn_world* world = net->world;
    pni_client* client = net->client;
    const pni_header* header = &replica->header;
    bool is_new = replica->serial != header->serial;
    if (is_new && replica->serial != 0) {
        pni_actor_erase(world, replica->actor);
        replica->is_merging = false;
        replica->shy_until = 0;
    }
    replica->serial = header->serial;
    if (pn_actor_alive(world, replica->actor)) {
        return true;
    }
    pn_entity actor = 0;
    replica->actor = 0;
    replica->has_pose = false;
    replica->is_merging |=
        is_new && header->maker == net->player && take_forecast(client, header, state, &actor);
    if (replica->is_merging && !is_free(world, actor)) {
        replica->is_merging = false;
        replica->shy_until = client->clock.ticks + pni_ticks_in(net, 1);
    }
    if (!replica->is_merging && (client->clock.ticks < replica->shy_until || waits_for_parent(net, header))) {
        return false;
    }
    bind(net, replica, replica->is_merging ? actor : make(net, replica));
    return true;
}

// Strays

static void drop_forecasts(pni_net* net, bool at_once)
{
    pni_client* client = net->client;
    size_t kept = 0;
    for (size_t i = 0; i < client->forecasts.count; i++) {
        pni_forecast forecast = client->forecasts.items[i];
        const pn_transform* transform = pn_get(net->world, forecast.actor, &pn_transform_type);
        if (transform && client->clock.predicted <= forecast.tick + 1) {
            forecast.position = transform->position;
        }
        if (at_once || client->clock.shown > forecast.tick + 2 * FORECAST_LEEWAY) {
            pni_actor_erase(net->world, forecast.actor);
        } else {
            client->forecasts.items[kept++] = forecast;
        }
    }
    client->forecasts.count = kept;
}

static bool is_stray(const pn_replicated* replicated)
{
    return !replicated->internal.id && !replicated->internal.is_spared;
}

// This is called twice in a tick.
void pni_strays_drop(pni_net* net, bool at_once)
{
    pn_world* world = net->world;
    drop_forecasts(net, at_once);
    pni_entities strays = pni_replicated_actors(world, is_stray);
    for (size_t i = 0; i < strays.count; i++) {
        pn_entity actor = strays.items[i];
        if (!pn_actor_alive(world, actor)) {
            continue;
        }
        bool may_come =
            pni_cast_mark(net, actor) || (pni_actor_get(world, actor)->mark && pn_actor_parent(world, actor));
        if (at_once || !may_come ||
            pni_replicated_of(world, actor)->internal.waited++ > 2 * pni_ticks_in(net, STRAY_SECONDS)) {
            pni_actor_erase(world, actor);
        } else if (pn_actor_enabled(world, actor)) {
            pn_actor_set_enabled(world, actor, false);
        }
    }
    free(strays.items);
}
