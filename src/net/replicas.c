// What a client knows of the server's actors, and which moment of each it shows.
#include "ecs/field.h"
#include "net/client.h"

#include <math.h>

enum {
    KEPT_TICKS = PNI_HISTORY + PNI_OLDEST_SNAPSHOT, // a base from before is among the last few states
    SPARE_MOMENTS = 16,
    MOST_GENERATIONS = 8, // of actors that wait for their parents, in one tick
};

// The list

static pni_replica* replica_at(pni_client* client, size_t place)
{
    pni_extend(client->replicas, place + 1);
    if (!client->replicas.items[place]) {
        client->replicas.items[place] = pni_alloc(sizeof(pni_replica));
        client->replicas.items[place]->id = (uint32_t)place + 1;
    }
    return client->replicas.items[place];
}

static void free_replica(pni_replica* replica)
{
    if (replica) {
        pni_timeline_free(&replica->timeline);
        pni_prediction_forget(replica);
        pni_piece_release(replica->header_piece);
        pni_fields_release(&pni_header_type, &replica->header);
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
            pni_timeline_free(&replica->timeline);
            replica->shown = replica->shy_until = 0;
            replica->is_merging = replica->is_of_scene = false;
        }
    }
    client->forecasts.count = 0;
}

// Reading

static void remember(pni_replica* replica, pni_moment moment)
{
    pni_timeline* timeline = &replica->timeline;
    pni_timeline_insert(timeline, moment);
    if (timeline->count > SPARE_MOMENTS &&
        timeline->items[SPARE_MOMENTS].tick <= timeline->items[timeline->count - 1].tick - KEPT_TICKS) {
        pni_timeline_drop(timeline, SPARE_MOMENTS);
    }
}

typedef struct lead {
    size_t next_place;
    pni_entry_form form;
    int32_t age, gap;
} lead;

static pni_state* state_at(const pni_replica* replica, int32_t tick)
{
    const pni_moment* moment = pni_timeline_at(&replica->timeline, tick);
    return moment ? moment->state : NULL;
}

static bool read_state(pni_net* net, pni_bit_reader* reader, pni_replica* replica, int32_t tick,
                       const lead* entry)
{
    pni_base base = {entry->age > 0 ? state_at(replica, tick - entry->age) : NULL, entry->age,
                     .gap = entry->gap};
    const pni_state* earlier = base.gap > 0 ? state_at(replica, tick - base.age - base.gap) : NULL;
    base.earlier = earlier ? pni_state_transform(earlier) : NULL;
    if ((base.age > 0 && !base.state) || (base.gap > 0 && !base.earlier)) {
        return false;
    }
    pni_state* state = pni_get_state(reader, &net->schema, &base, &net->habits, &net->draft);
    if (state && base.state) {
        remember(replica, (pni_moment){tick - base.age, .state = pni_state_share(base.state)});
    }
    if (state) {
        remember(replica, (pni_moment){tick, .state = state});
        pni_habits_charge(&net->habits);
    }
    return state != NULL;
}

// False at the end of the list.
static bool read_lead(pni_bit_reader* reader, lead* self)
{
    if (!pni_get(reader, 1)) {
        self->next_place = 0;
        if (!pni_get(reader, 1)) {
            return false;
        }
    }
    self->next_place += 1 + (size_t)pni_get_number(reader, 0);
    if (!pni_get(reader, 1)) {
        self->form = (pni_entry_form)pni_get(reader, 2);
        self->age =
            self->form == PNI_DELTA ? (int32_t)pni_get_up_to(reader, PNI_AGE_ORDER, PNI_LAST_TICK) : 0;
        self->gap = self->form == PNI_DELTA ? (int32_t)pni_get_up_to(reader, 1, PNI_MAX_GAP) : 0;
    }
    return pni_expect(reader,
                      self->next_place <= PN_MAX_REPLICATED && (self->form != PNI_DELTA || self->age > 0));
}

bool pni_replicas_read(pni_net* net, pni_bit_reader* reader, int32_t tick)
{
    pni_habits_reset(&net->habits, &net->schema);
    net->stats.snapshots++;
    for (lead entry = {0}; read_lead(reader, &entry); net->stats.updates++) {
        pni_replica* replica = replica_at(net->client, entry.next_place - 1);
        if (entry.form == PNI_HIDDEN) {
            pni_replica_claim(net, replica, (uint32_t)pni_get_wide(reader));
        }
        if (entry.form >= PNI_GONE) {
            remember(replica, (pni_moment){tick, .is_hidden = entry.form == PNI_HIDDEN});
        } else if (!read_state(net, reader, replica, tick, &entry)) {
            return false;
        }
    }
    return pni_read_all(reader);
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
    const pni_moment* from = pni_timeline_at(&replica->timeline, (int32_t)replica->shown);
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
    const pni_moment* shown = pni_timeline_at(&replica->timeline, (int32_t)replica->shown);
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
                has_waiting |= !pni_replica_embody(net, replica);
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
            (!newest || (!newest->state && newest->tick < client->clock.shown - KEPT_TICKS))) {
            free_replica(replica);
            client->replicas.items[i] = NULL;
        }
    }
}
