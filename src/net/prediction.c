// A client's own actors: noting what it made of each tick, and mending that when the server says otherwise.
//
// Where a piece that moves the actor differs, all such pieces are taken back to the server's, and the ticks
// since are run again. Of any other piece, only the fields that differ are taken.
#include "arcade/kit.h"
#include "ecs/field.h"
#include "net/client.h"
#include "scene/matrix.h"

#define FADE_SECONDS 0.15
#define STEPS_IN_A_LEAP 1000 // of the precision; a longer error is not faded

// History

void pni_prediction_forget(pni_replica* replica)
{
    for (size_t i = 0; replica->history && i < PNI_INPUT_RING; i++) {
        pni_state_release(replica->history[i].state);
    }
    free(replica->history);
    replica->history = NULL;
    replica->confirmed = 0;
}

static bool have_same_parts(const pni_state* a, const pni_state* b)
{
    bool are_same = a->count == b->count;
    for (size_t i = 0; are_same && i < a->count; i++) {
        are_same =
            a->pieces[i]->kind == b->pieces[i]->kind && strcmp(a->pieces[i]->key, b->pieces[i]->key) == 0;
    }
    return are_same;
}

// NULL unless it had the parts that the server's news has.
static pni_state* recall(const pni_replica* replica, int32_t tick)
{
    const pni_moment* moment = replica->history ? &replica->history[tick % PNI_INPUT_RING] : NULL;
    bool is_there = moment && moment->state && moment->tick == tick;
    return is_there && have_same_parts(moment->state, replica->news.state) ? moment->state : NULL;
}

static bool is_rewound(pni_net* net, const pni_replica* replica, size_t place)
{
    const pni_part* part = pni_replica_part(net, replica, place);
    return part ? pni_part_is_rewound(net, part)
                : replica->news.state->pieces[place]->kind->index == PNI_TRANSFORM_KIND;
}

static pni_piece* capture_piece(pni_net* net, const pni_replica* replica, size_t place,
                                const pni_state* similar)
{
    pni_piece* model = replica->news.state->pieces[place];
    pni_piece* like = similar ? similar->pieces[place] : model;
    const pni_part* part = pni_replica_part(net, replica, place);
    pni_piece* piece = part ? pni_capture_part(net, part, model->kind, model->key, true, like) : NULL;
    if (model->kind->index == PNI_TRANSFORM_KIND) {
        piece = pni_capture_transform(net, replica->actor, true, like);
    }
    return piece ? piece : pni_piece_share(model);
}

// A tick that is run again keeps what it had of the pieces that are not.
static void note(pni_net* net, pni_replica* replica, int32_t tick)
{
    const pni_state* earlier = pni_world_is_rewinding(net->world) ? recall(replica, tick) : NULL;
    pni_state* last = recall(replica, tick - 1);
    pni_piece* pieces[PNI_MAX_PIECES];
    size_t count = replica->news.state->count;
    for (size_t i = 0; i < count; i++) {
        pieces[i] = earlier && !is_rewound(net, replica, i) ? pni_piece_share(earlier->pieces[i])
                                                            : capture_piece(net, replica, i, last);
    }
    pni_state* state = pni_state_make(pieces, count, last);
    if (!replica->history) {
        replica->history = pni_alloc(PNI_INPUT_RING * sizeof *replica->history);
    }
    pni_moment* place = &replica->history[tick % PNI_INPUT_RING];
    pni_state_release(place->state);
    *place = (pni_moment){tick, .state = state};
}

// A server's numbers are finite, but their sums need not be.
static void keep_finite(pn_world* world, pn_entity actor)
{
    pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    if (transform) {
        pni_fields_clamp(&pn_transform_type, transform);
    }
}

void pni_predictions_note(pni_net* net)
{
    const pni_client* client = net->client;
    for (size_t i = 0; i < client->predicted.count; i++) {
        pni_replica* replica = client->predicted.items[i];
        if (pn_actor_alive(net->world, replica->actor)) {
            keep_finite(net->world, replica->actor);
            note(net, replica, client->clock.predicted);
            pni_fade_advance(&replica->fade);
        }
    }
    pni_predictions_veil(net, true);
}

// Mending

// Returns whether a piece that moves the actor differs.
static bool compare(pni_net* net, pni_replica* replica, const pni_state* own)
{
    const pni_state* theirs = replica->news.state;
    bool differs = !own;
    for (size_t i = 0; i + 1 < theirs->count; i++) {
        if (own && pni_pieces_equal(own->pieces[i], theirs->pieces[i])) {
            continue;
        }
        if (is_rewound(net, replica, i)) {
            differs = true;
        } else {
            pni_replica_write(net, replica, i,
                              (pni_source_piece){theirs->pieces[i], .unless = own ? own->pieces[i] : NULL});
        }
    }
    return differs;
}

static void run_again(pni_net* net, pni_replica* replica)
{
    pni_client* client = net->client;
    const pni_state* theirs = replica->news.state;
    for (size_t i = 0; i + 1 < theirs->count; i++) {
        if (is_rewound(net, replica, i)) {
            pni_replica_write(net, replica, i, (pni_source_piece){theirs->pieces[i]});
        }
    }
    pni_input present = client->input;
    int64_t first_new_id = net->stage->next_actor_id;
    int32_t first = PNI_MAX(replica->news.tick + 1, present.tick - PNI_INPUT_RING + 1);
    pni_unit_begin_rewind(net, replica->actor);
    for (int32_t tick = first; tick < present.tick && pn_actor_alive(net->world, replica->actor); tick++) {
        client->input = pni_client_input(client, tick);
        pni_unit_step(net, replica->actor);
        keep_finite(net->world, replica->actor);
        note(net, replica, tick);
    }
    client->input = present;
    pni_unit_end_rewind(net, replica->actor, first_new_id);
    pni_intents_give(net->world, replica->actor);
    net->stats.rewinds++;
}

static void mend(pni_net* net, pni_replica* replica, bool is_correction)
{
    const pn_transform* transform = pn_get(net->world, replica->actor, &pn_transform_type);
    pn_transform before = transform ? *transform : (pn_transform){0};
    bool was_shown = replica->history != NULL;
    run_again(net, replica);
    pn_transform* after = pn_get(net->world, replica->actor, &pn_transform_type);
    if (!transform || !after) {
        return;
    }
    float error = (float)pni_vec3_length(pn_vec3_subtract(after->position, before.position));
    if (is_correction && error > 0) {
        net->stats.corrections++;
        net->stats.largest_correction = PNI_MAX(net->stats.largest_correction, error);
    }
    if (!was_shown || (replica->has_jumped && error > 0) || !(error < STEPS_IN_A_LEAP * net->precision)) {
        after->internal.jumps++;
        replica->fade = (pni_fade){0};
    } else if (error > 0 || !pni_vec3_is_zero(pn_vec3_subtract(after->rotation, before.rotation))) {
        pn_pose seen = pni_fade_apply(&replica->fade, pni_pose_of(&before));
        pni_fade_begin(&replica->fade, seen, pni_pose_of(after), pni_ticks_in(net, FADE_SECONDS));
    }
}

void pni_predictions_reconcile(pni_net* net)
{
    pni_client* client = net->client;
    pni_predictions_veil(net, false);
    for (size_t i = 0; i < client->predicted.count && !pn_world_stopped(net->world); i++) {
        pni_replica* replica = client->predicted.items[i];
        if (!pn_actor_alive(net->world, replica->actor)) {
            continue;
        }
        const pni_state* own = recall(replica, replica->news.tick);
        bool differs = replica->news.tick > replica->confirmed && compare(net, replica, own);
        if (differs || client->must_rewind) {
            mend(net, replica, own && !client->must_rewind);
        }
        replica->confirmed = replica->news.tick;
        replica->has_jumped = false;
    }
    client->must_rewind = false;
    pni_predictions_veil(net, true);
}
