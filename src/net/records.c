// What a server keeps of each replicated actor.
#include "net/server.h"

enum {
    SPARE_MOMENTS = 16,           // that a timeline may hold, so that it is not trimmed in each tick
    QUARANTINE = 2 * PNI_HISTORY, // ticks before an id is used again, by when no packet of use still has it
    LONGEST_WAIT = 30,            // seconds for a client to confirm that an actor has gone,
    SHORTEST_WAIT = 2,            // and while another needs its id
};

// Coming

static pni_header origin_of(pni_net* net, pn_entity actor, const pn_replicated* replicated)
{
    pni_header origin = {++net->server->last_serial, .maker = replicated->internal.maker};
    origin.made_at = origin.maker ? replicated->internal.made_at : 0;
    if (replicated->internal.prototype) {
        origin.origin = PNI_FROM_PROTOTYPE;
        origin.mark = replicated->internal.prototype;
    } else if (pni_cast_mark(net, actor)) {
        origin.origin = PNI_FROM_SCENE;
        origin.mark = pni_cast_mark(net, actor);
    } else if (pn_actor_parent(net->world, actor) && pni_actor_get(net->world, actor)->mark) {
        origin.origin = PNI_FROM_PARENT;
        origin.mark = pni_actor_get(net->world, actor)->mark;
    }
    return origin;
}

// It is no fault of the game's while some are only waiting to be used again.
static void note_lack_of_ids(pni_net* net)
{
    net->server->lacked_ids_at = net->server->tick;
    if (net->server->gone_count == 0) {
        pn_log_at(net->world, PN_LOG_FAULT, NULL, 0,
                  "%d actors are replicated already; the rest wait for room", PN_MAX_REPLICATED);
    }
}

static uint32_t enrol(pni_net* net, pn_entity actor, const pn_replicated* replicated)
{
    pni_server* server = net->server;
    if (server->free_places.count == 0 && server->records.count == PN_MAX_REPLICATED) {
        note_lack_of_ids(net);
        return 0;
    }
    size_t place = server->free_places.count > 0 ? server->free_places.items[--server->free_places.count]
                                                 : server->records.count;
    pni_extend(server->records, place + 1);
    pni_extend(server->beacons, place + 1);
    pni_server_record* record = server->records.items[place] = pni_alloc(sizeof *record);
    *record = (pni_server_record){actor, .origin = origin_of(net, actor, replicated), .table = -1};
    return (uint32_t)place + 1;
}

uint32_t pni_record_id(pni_net* net, pn_entity actor)
{
    pn_replicated* replicated = pni_replicated_of(net->world, actor);
    if (replicated && !replicated->internal.id && !replicated->internal.is_spared &&
        pn_actor_alive(net->world, actor)) {
        replicated->internal.id = enrol(net, actor, replicated);
    }
    return replicated ? replicated->internal.id : 0;
}

// Being

// A client that hears of an actor seldom would otherwise need it whole each time, and so hear of it more
// seldom still.
static void pin(pni_peer* peer, size_t place, const pni_moments* track, int32_t tick, int32_t other_tick)
{
    if (tick >= track->items[0].tick && tick < track->items[SPARE_MOMENTS].tick) {
        pni_extend(peer->pins, place + 1);
        pni_moment* pins = peer->pins.items[place].moments;
        pni_moment* pinned = &pins[pins[0].tick == other_tick];
        pni_state_release(pinned->state);
        *pinned = *pni_moments_at(track, tick);
        pinned->tick = tick;
        pni_state_share(pinned->state);
    }
}

static void pin_bases(const pni_server* server, size_t place, const pni_moments* track)
{
    for (size_t i = 0; i < server->peers.count; i++) {
        pni_peer* peer = server->peers.items[i];
        if (peer->oldest_base < track->items[SPARE_MOMENTS].tick && place < peer->sights.count) {
            const pni_sight* sight = &peer->sights.items[place];
            pin(peer, place, track, sight->acked - sight->gap, sight->acked);
            pin(peer, place, track, sight->acked, sight->acked - sight->gap);
        }
    }
}

static void capture_track(pni_net* net, size_t place, bool exact)
{
    pni_server_record* record = net->server->records.items[place];
    pni_moments* track = &record->tracks[exact];
    int32_t tick = net->server->tick;
    pni_moment* last = track->count > 0 ? &track->items[track->count - 1] : NULL;
    pni_state* state =
        pni_capture_actor(net, record->actor, record->origin, exact, last ? last->state : NULL);
    if (last && state == last->state) {
        last->until = tick;
        pni_state_release(state);
        return;
    }
    pni_push(*track, ((pni_moment){tick, tick, state}));
    if (track->count > SPARE_MOMENTS && track->items[SPARE_MOMENTS - 1].until < tick - PNI_HISTORY) {
        if (!exact) {
            pin_bases(net->server, place, track);
        }
        pni_moments_drop(track, SPARE_MOMENTS);
    }
}

// What hangs from another is as far away as that.
static void locate(const pn_world* world, pn_entity actor, pni_beacon* beacon)
{
    pn_entity top = actor;
    for (pn_entity above = actor; (above = pn_actor_parent(world, above));) {
        top = pni_replicated_of(world, above) ? above : top;
    }
    beacon->position = pn_transform_world_position(world, top);
    beacon->is_everywhere =
        pni_replicated_of(world, top)->everywhere || !pn_has(world, top, &pn_transform_type);
}

static void capture(pni_net* net, size_t place, const pn_replicated* replicated)
{
    pn_world* world = net->world;
    pni_server* server = net->server;
    pni_server_record* record = server->records.items[place];
    pni_beacon beacon = {
        .priority = replicated->priority, .owner = pni_actor_owner(world, record->actor), .is_live = true};
    bool may_predict = replicated->predicted && beacon.owner && beacon.owner != net->player;
    if (record->table != pni_entity_table(world, record->actor)) {
        pni_actor_adopt(net->stage, record->actor);
        record->table = pni_entity_table(world, record->actor);
    }
    beacon.is_predicted = may_predict && pni_unit_is_predictable(net, record->actor);
    capture_track(net, place, false);
    beacon.is_predicted ? capture_track(net, place, true) : pni_moments_free(&record->tracks[true]);
    beacon.changed = record->tracks[false].items[record->tracks[false].count - 1].tick;
    if (server->interest > 0) {
        locate(world, record->actor, &beacon);
    }
    server->beacons.items[place] = beacon;
}

// Going

static void free_record(pni_server_record* record)
{
    if (record) {
        pni_moments_free(&record->tracks[false]);
        pni_moments_free(&record->tracks[true]);
        free(record);
    }
}

static void retire(pni_net* net, size_t place)
{
    pni_server_record* record = net->server->records.items[place];
    pn_replicated* replicated = pn_get(net->world, record->actor, &pn_replicated_type);
    if (replicated && replicated->internal.id == place + 1) {
        replicated->internal.id = 0;
    }
    pni_moments_free(&record->tracks[false]);
    pni_moments_free(&record->tracks[true]);
    record->actor = 0;
    record->gone_at = net->server->tick;
    net->server->gone_count++;
    net->server->beacons.items[place] = (pni_beacon){.priority = 1};
}

// A client that never confirms would keep every id from being used again.
static void release_if_forgotten(pni_net* net, size_t place)
{
    pni_server* server = net->server;
    int32_t waited = server->tick - server->records.items[place]->gone_at;
    bool is_remembered = waited < QUARANTINE;
    for (size_t i = 0; waited >= QUARANTINE && i < server->peers.count; i++) {
        pni_peer* peer = server->peers.items[i];
        if (place < peer->sights.count && peer->sights.items[place].form != PNI_SEES_NOTHING) {
            is_remembered = true;
            if (waited >
                QUARANTINE +
                    pni_ticks_in(net, server->lacked_ids_at == server->tick ? SHORTEST_WAIT : LONGEST_WAIT)) {
                pni_peer_drop(peer, PN_NET_TIMED_OUT, NULL);
            }
        }
    }
    if (!is_remembered) {
        free_record(server->records.items[place]);
        server->records.items[place] = NULL;
        server->gone_count--;
        pni_push(server->free_places, (uint16_t)place);
    }
}

// All of them

static bool is_new(const pn_replicated* replicated)
{
    return !replicated->internal.id && !replicated->internal.is_spared;
}

static void note_foci(pni_net* net)
{
    const pni_server* server = net->server;
    for (size_t i = 0; i < server->beacons.count; i++) {
        const pni_beacon* beacon = &server->beacons.items[i];
        pni_peer* peer = beacon->owner && !beacon->is_everywhere ? pni_peer_of(net, beacon->owner) : NULL;
        if (peer && peer->focused_at != server->tick) {
            peer->focused_at = server->tick;
            peer->focus_count = 0;
        }
        if (peer && peer->focus_count < PNI_MAX_FOCI) {
            peer->foci[peer->focus_count++] = beacon->position;
        }
    }
}

void pni_records_capture(pni_net* net)
{
    pni_server* server = net->server;
    server->captured = server->tick;
    pni_entities newcomers = pni_replicated_actors(net->world, is_new);
    for (size_t i = 0; i < newcomers.count; i++) {
        pni_record_id(net, newcomers.items[i]);
    }
    free(newcomers.items);
    for (size_t place = 0; place < server->records.count; place++) {
        const pni_server_record* record = server->records.items[place];
        const pn_replicated* replicated = record ? pni_replicated_of(net->world, record->actor) : NULL;
        if (replicated && replicated->internal.id == place + 1 && pn_actor_alive(net->world, record->actor)) {
            capture(net, place, replicated);
        } else if (record) {
            record->actor ? retire(net, place) : release_if_forgotten(net, place);
        }
    }
    if (server->interest > 0) {
        note_foci(net);
    }
}

void pni_records_free(pni_server* server)
{
    for (size_t i = 0; i < server->records.count; i++) {
        free_record(server->records.items[i]);
    }
    free(server->records.items);
    free(server->beacons.items);
    free(server->free_places.items);
}
