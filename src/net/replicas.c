// What a client knows of the server's actors, and which moment of each it shows.
#include "ecs/field.h"
#include "net/client.h"

#include <math.h>

enum {
    MOST_GENERATIONS = 8, // of actors that wait for their parents, in one tick
};

// The list

static void free_replica(pni_replica* replica)
{
    if (replica) {
        pni_moments_free(&replica->timeline);
        pni_prediction_forget(replica);
        pni_piece_release(replica->header_piece);
        pn_struct_release(&pni_header_type, &replica->header);
        free(replica->parts.items);
        free(replica);
    }
}

void pni_replicas_free(pni_client* client)
{
    for (size_t i = 0; i < client->replicas.count; i++) {
        free_replica(client->replicas.items[i]);
    }
    free(client->replicas.items);
    free(client->predicted.items);
}

void pni_replicas_forget(pni_client* client)
{
    for (size_t i = 0; i < client->replicas.count; i++) {
        pni_replica* replica = client->replicas.items[i];
        if (replica) {
            pni_moments_free(&replica->timeline);
            replica->shown = replica->shy_until = 0;
            replica->is_merging = replica->is_of_scene = false;
        }
    }
}

// Time

static const pni_moment* newest_of(const pni_replica* replica)
{
    return replica->timeline.count > 0 ? &replica->timeline.items[replica->timeline.count - 1] : NULL;
}

// One of which news comes seldom runs that much further behind, so that it still moves evenly.
static void advance(pni_replica* replica, double clock)
{
    const double least_haste = 0.05, haste = 0.1;
    const pni_moment* newest = newest_of(replica);
    double goal = newest ? fmin(clock, newest->tick) : 0;
    const pni_moment* from = pni_moments_at(&replica->timeline, (int32_t)replica->shown);
    while (from && from < newest && from[1].tick <= goal &&
           !pni_states_can_blend(from->state, from[1].state)) {
        replica->shown = (++from)->tick;
    }
    if (!from || from == newest || !pni_states_can_blend(from->state, from[1].state) ||
        goal - replica->shown > PNI_HISTORY) {
        replica->shown = fmax(replica->shown, goal);
        return;
    }
    double behind = clock - replica->shown;
    double excess = fmax(behind - 1 - (from[1].tick - from->tick), 0);
    double stride = behind <= PNI_FASTEST_CLOCK ? behind : 1 + least_haste + haste * excess;
    replica->shown = fmax(replica->shown, fmin(goal, replica->shown + stride));
}

// The client's own actor is as new as can be, and stays so until its end is shown.
static const pni_moment* moment_of(const pni_replica* replica)
{
    const pni_moment* shown = pni_moments_at(&replica->timeline, (int32_t)replica->shown);
    const pni_moment* lead_moment = newest_of(replica);
    while (lead_moment && lead_moment != shown && !lead_moment->state &&
           lead_moment > replica->timeline.items) {
        lead_moment--;
    }
    return lead_moment && lead_moment->state && pni_state_is_exact(lead_moment->state) ? lead_moment : shown;
}

// Showing

static pn_entity as_is(void* context, uint32_t name)
{
    (void)context;
    return name;
}

static void read_header(pni_replica* replica, const pni_state* state)
{
    pni_piece* piece = pni_state_header(state);
    if (piece != replica->header_piece) {
        pni_piece_write((pni_source_piece){piece}, &replica->header, &(pni_naming){.find = as_is});
        pni_piece_release(replica->header_piece);
        replica->header_piece = pni_piece_share(piece);
    }
}

static void embody_all(pni_net* net)
{
    const pni_client* client = net->client;
    bool has_made = true, has_waiting = true;
    for (int round = 0; round < MOST_GENERATIONS && has_made && has_waiting; round++) {
        has_made = has_waiting = false;
        for (size_t i = 0; i < client->replicas.count && !pn_world_stopped(net->world); i++) {
            pni_replica* replica = client->replicas.items[i];
            const pni_moment* moment = replica ? moment_of(replica) : NULL;
            if (moment && moment->state) {
                pn_entity before = replica->actor;
                read_header(replica, moment->state);
                has_waiting |= !pni_replica_embody(net, replica, moment->state);
                has_made |= replica->actor != before;
            }
        }
    }
}

static void write_fields(pni_net* net, pni_replica* replica, const pni_moment* moment)
{
    const pni_state* state = moment->state;
    const pni_moment* next =
        moment != newest_of(replica) && replica->shown > moment->tick ? moment + 1 : NULL;
    next = next && pni_states_can_blend(state, next->state) ? next : NULL;
    for (size_t i = 0; i + 1 < state->count; i++) {
        pni_source_piece from = {state->pieces[i]};
        if (next) {
            from.next = pni_state_find(next->state, from.piece->kind, from.piece->key, i);
            from.next = from.next == from.piece ? NULL : from.next;
            from.blend = (float)((replica->shown - moment->tick) / (next->tick - moment->tick));
        }
        pni_replica_write(net, replica, i, from);
    }
}

static void show_puppet(pni_net* net, pni_replica* replica, const pni_moment* moment)
{
    const pn_transform* transform = pn_get(net->world, replica->actor, &pn_transform_type);
    pn_pose before = transform ? pni_pose_of(transform) : (pn_pose){0};
    replica->was_ahead = !replica->has_pose && (replica->is_merging || replica->history);
    replica->is_merging &= replica->was_ahead || replica->fade.ticks_left > 0;
    replica->has_pose = transform && pni_state_transform(moment->state);
    pni_prediction_forget(replica);
    pni_fade_advance(&replica->fade);
    write_fields(net, replica, moment);
    if (!replica->has_pose) {
        replica->is_merging = false;
        return;
    }
    replica->pose = pni_pose_of(pn_get(net->world, replica->actor, &pn_transform_type));
    if (replica->was_ahead || replica->fade.ticks_left > 0) {
        pni_pose_put(net->world, replica->actor,
                     replica->was_ahead ? before : pni_fade_apply(&replica->fade, replica->pose));
    }
}

static void show(pni_net* net, pni_replica* replica, const pni_moment* moment)
{
    pni_client* client = net->client;
    bool is_new = replica->parts.count == 0;
    bool is_predicted = pni_state_is_exact(moment->state) && client->clock.predicted != 0;
    pni_lock(net->world);
    pni_replica_fit(net, replica, moment->state);
    if (!is_predicted) {
        show_puppet(net, replica, moment);
    } else {
        if (is_new) {
            write_fields(net, replica, moment);
        }
        replica->has_pose = replica->is_merging = false;
        replica->news = *moment;
        pni_push(client->predicted, replica);
    }
    pni_standing standing = replica->is_merging ? PNI_OWN : PNI_PUPPET;
    pni_actor_get(net->world, replica->actor)->standing = (uint8_t)(is_predicted ? PNI_PREDICTED : standing);
    pni_unlock(net->world);
}

void pni_replicas_show(pni_net* net)
{
    pni_client* client = net->client;
    pni_predictions_veil(net, false);
    client->predicted.count = 0;
    for (size_t i = 0; i < client->replicas.count; i++) {
        if (client->replicas.items[i]) {
            advance(client->replicas.items[i], client->clock.shown);
        }
    }
    embody_all(net);
    for (size_t i = 0; i < client->replicas.count && !pn_world_stopped(net->world); i++) {
        pni_replica* replica = client->replicas.items[i];
        const pni_moment* moment = replica ? moment_of(replica) : NULL;
        if (moment && moment->state && pn_actor_alive(net->world, replica->actor)) {
            show(net, replica, moment);
        }
    }
    pni_predictions_veil(net, true);
}

// One that was ahead of time makes a last move of its own, and then falls back into line without stopping.
static void hold(pni_net* net, pni_replica* replica, const pn_transform* transform)
{
    const int32_t slowness = 3;
    if (replica->was_ahead) {
        const pni_clock* clock = &net->client->clock;
        int32_t lead_ticks = PNI_CLAMP(clock->predicted - (int32_t)clock->shown, 1, PNI_HISTORY);
        pni_fade_begin(&replica->fade, pni_pose_of(transform), replica->pose, slowness * lead_ticks);
        replica->was_ahead = false;
    }
    pni_pose_put(net->world, replica->actor, pni_fade_apply(&replica->fade, replica->pose));
}

void pni_replicas_hold(pni_net* net)
{
    const pni_client* client = net->client;
    for (size_t i = 0; i < client->replicas.count; i++) {
        pni_replica* replica = client->replicas.items[i];
        const pn_transform* transform =
            replica && replica->has_pose ? pn_get(net->world, replica->actor, &pn_transform_type) : NULL;
        if (transform) {
            hold(net, replica, transform);
        }
    }
}

// Removing

// An actor of the scene could not be made again as the scene had it.
static void remove_actor(pni_net* net, pni_replica* replica, const pni_moment* moment)
{
    if (moment && moment->is_hidden && replica->is_of_scene) {
        replica->has_pose = false;
        if (pn_actor_enabled(net->world, replica->actor)) {
            pn_actor_set_enabled(net->world, replica->actor, false);
        }
    } else {
        pni_actor_erase(net->world, replica->actor);
        replica->actor = 0;
    }
}

void pni_replicas_remove(pni_net* net)
{
    pni_client* client = net->client;
    for (size_t i = 0; i < client->replicas.count; i++) {
        pni_replica* replica = client->replicas.items[i];
        const pni_moment* moment = replica ? moment_of(replica) : NULL;
        if (!replica || (moment && moment->state)) {
            continue;
        }
        remove_actor(net, replica, moment);
        const pni_moment* newest = newest_of(replica);
        if (!replica->actor &&
            (!newest || (!newest->state && newest->tick < client->clock.shown - PNI_KEPT_TICKS))) {
            free_replica(replica);
            client->replicas.items[i] = NULL;
        }
    }
}
