// Writing what a client is to be told into packets.
#include "net/server.h"
#include "pinion/time.h"

enum {
    MAX_PACKETS = 16,       // in one snapshot; an input can confirm twice as many
    BURST_PACKETS = 4,      // that a budget which has not been used is saved up to
    LEAST_PACKET = 64,      // bytes that are worth a further one
    MAX_ENTRY = 512 * 1024, // bytes
    MOST_UNANSWERED = 8,
    FULL_PARCEL = 64 * 1024,
    FULL_SCENE = 2 * 1024 * 1024, // its further actors follow in snapshots
};

/// The entries of one packet.
typedef struct list {
    pni_net* net;
    pni_peer* peer;
    pni_shipment* shipment;
    size_t next_place;
    pni_entry_form form; ///< Of the last entry, like the next two.
    int32_t age, gap;
} list;

static list begin_list(pni_net* net, pni_peer* peer, pni_shipment* shipment)
{
    pni_habits_reset(&net->habits, &net->schema);
    shipment->tick = net->server->tick;
    shipment->places.count = 0;
    return (list){net, peer, shipment};
}

// A 1 goes on upward, 0 1 starts from the first place again, and 0 0 ends the list.
static void put_lead(list* self, size_t place, pni_entry_form form, const pni_base* base)
{
    pni_bit_writer* packet = &self->net->packet;
    if (place < self->next_place) {
        pni_put(packet, 2, 2);
        self->next_place = 0;
    } else {
        pni_put(packet, 1, 1);
    }
    pni_put_number(packet, (uint32_t)(place - self->next_place), 0);
    bool is_alike = form == self->form && base->age == self->age && base->gap == self->gap;
    pni_put(packet, is_alike, 1);
    if (!is_alike) {
        pni_put(packet, form, 2);
    }
    if (!is_alike && form == PNI_DELTA) {
        pni_put_number(packet, (uint32_t)base->age, PNI_AGE_ORDER);
        pni_put_number(packet, (uint32_t)base->gap, 1);
    }
    self->next_place = place + 1;
    self->form = form;
    self->age = base->age;
    self->gap = base->gap;
}

static const pni_moment* recall(const pni_peer* peer, size_t place, const pni_moments* track, int32_t tick)
{
    const pni_moment* found = pni_moments_at(track, tick);
    bool may_be_pinned = peer->sights.items[place].form == PNI_SEES_COARSE && place < peer->pins.count;
    for (int i = 0; !found && may_be_pinned && i < 2; i++) {
        const pni_moment* pinned = &peer->pins.items[place].moments[i];
        found = pinned->tick == tick ? pinned : NULL;
    }
    return found;
}

// A client drops an old state once it has many newer ones, though the server may never have heard of them.
static const pni_moment* base_of(const list* self, size_t place, const pni_moments* track)
{
    const pni_sight* sight = &self->peer->sights.items[place];
    const pni_moment* base = sight->acked ? recall(self->peer, place, track, sight->acked) : NULL;
    bool is_recent = base && base->until >= self->net->server->tick - PNI_HISTORY;
    return is_recent || sight->unanswered < MOST_UNANSWERED ? base : NULL;
}

// The base goes by the last tick in which it held, which also tells the client when the actor began to move.
static void put_live_entry(list* self, size_t place, const pni_sight* sight)
{
    pni_net* net = self->net;
    int32_t tick = net->server->tick;
    const pni_moments* track = &net->server->records.items[place]->tracks[sight->form == PNI_SEES_EXACT];
    const pni_moment* confirmed = base_of(self, place, track);
    pni_base base = {0};
    if (confirmed) {
        base = (pni_base){confirmed->state, tick - PNI_MIN(confirmed->until, tick - 1)};
    }
    bool was_moving = confirmed && tick - base.age == sight->acked && sight->form == PNI_SEES_COARSE;
    if (was_moving && sight->gap > 0 && (base.age + sight->gap <= PNI_HISTORY || sight->unanswered == 0)) {
        const pni_moment* earlier = recall(self->peer, place, track, sight->acked - sight->gap);
        base.earlier = earlier && earlier != confirmed ? pni_state_transform(earlier->state) : NULL;
        base.gap = base.earlier ? sight->gap : 0;
    }
    put_lead(self, place, confirmed ? PNI_DELTA : PNI_WHOLE, &base);
    pni_put_state(&net->packet, track->items[track->count - 1].state, &base, &net->habits);
}

static void put_entry(list* self, size_t place)
{
    const pni_sight* sight = &self->peer->sights.items[place];
    self->net->habits.cost_count = 0;
    if (sight->form == PNI_SEES_GONE) {
        put_lead(self, place, PNI_GONE, &(pni_base){0});
    } else if (sight->form == PNI_SEES_HIDDEN) {
        const pni_header* origin = &self->net->server->records.items[place]->origin;
        put_lead(self, place, PNI_HIDDEN, &(pni_base){0});
        pni_put_wide(&self->net->packet, origin->origin == PNI_FROM_SCENE ? origin->mark : 0);
    } else {
        put_live_entry(self, place, sight);
    }
}

static void keep_entry(const list* self, size_t place)
{
    pni_net* net = self->net;
    pni_sight* sight = &self->peer->sights.items[place];
    sight->sent = net->server->tick;
    sight->unanswered = (uint8_t)PNI_MIN(sight->unanswered + 1, MOST_UNANSWERED);
    pni_push(self->shipment->places, (uint16_t)place);
    pni_habits_charge(&net->habits);
    net->stats.updates++;
}

static void end_list(const list* self, bool reliable)
{
    pni_put(&self->net->packet, 0, 2);
    pni_packet_send(self->net, self->peer->id, reliable);
    self->net->stats.snapshots++;
}

void pni_shipment_arrived(pni_peer* peer, pni_shipment* shipment)
{
    for (size_t i = 0; i < shipment->places.count; i++) {
        pni_sight* sight = &peer->sights.items[shipment->places.items[i]];
        if (shipment->tick >= sight->since) {
            int32_t gap = abs(shipment->tick - sight->acked);
            if (shipment->tick > sight->acked || (gap > 0 && gap < sight->gap)) {
                sight->gap = sight->acked && gap <= PNI_MAX_GAP ? (uint8_t)gap : 0;
            }
            sight->acked = PNI_MAX(sight->acked, shipment->tick);
            sight->unanswered = 0;
            sight->is_in_parcel &= shipment != &peer->parcel;
        }
    }
    free(shipment->places.items);
    *shipment = (pni_shipment){0};
}

// Parcels

// Taking an entry back would leave its mark on the habits, so its size is judged beforehand.
static bool fits_a_parcel(pni_net* net, size_t place, const pni_sight* sight)
{
    const pni_server_record* record = net->server->records.items[place];
    const pni_moments* track = &record->tracks[sight->form == PNI_SEES_EXACT];
    const pni_state* state = track->items[track->count - 1].state;
    size_t size = 0;
    for (size_t i = 0; i < state->count; i++) {
        size += state->pieces[i]->size + strlen(state->pieces[i]->key) +
                2 * sizeof(uint32_t) * state->pieces[i]->kind->word_count;
    }
    if (size > MAX_ENTRY) {
        pn_log_at(net->world, PN_LOG_FAULT, NULL, 0,
                  "actor \"%.64s\" is not replicated while it has more than %d KiB",
                  pn_actor_name(net->world, record->actor), MAX_ENTRY / 1024);
    }
    return size <= MAX_ENTRY;
}

static void add_to_parcel(list* self, size_t place)
{
    pni_sight* sight = &self->peer->sights.items[place];
    if (sight->form >= PNI_SEES_HIDDEN || fits_a_parcel(self->net, place, sight)) {
        put_entry(self, place);
        keep_entry(self, place);
        sight->is_in_parcel = true;
    }
}

// Only one is under way at a time, so a slow client's wait stays on the server as actors, and not as bytes.
static void send_parcel(pni_net* net, pni_peer* peer)
{
    const pni_places* places = &net->server->too_large;
    if (places->count == 0 || peer->parcel.tick != 0) {
        return;
    }
    pni_bit_writer* packet = pni_packet_begin(net, PNI_PARCEL);
    pni_put_tick(packet, net->server->tick);
    list self = begin_list(net, peer, &peer->parcel);
    for (size_t i = 0; i < places->count && pni_written(packet) < FULL_PARCEL; i++) {
        add_to_parcel(&self, places->items[i]);
    }
    end_list(&self, true);
    peer->credit -= (double)pni_written(packet);
}

static bool is_of_scene(const pni_server* server, size_t place)
{
    return server->beacons.items[place].is_live &&
           server->records.items[place]->origin.origin == PNI_FROM_SCENE;
}

// The client drops each replicated actor of the scene that this does not name.
void pni_scene_send(pni_net* net, pni_peer* peer)
{
    pni_server* server = net->server;
    for (size_t place = 0; place < peer->sights.count; place++) {
        peer->sights.items[place] = (pni_sight){server->tick};
    }
    pni_survey(server, peer);
    pni_bit_writer* packet = pni_packet_begin(net, PNI_SCENE);
    pni_put_tick(packet, server->tick);
    pni_put_text(packet, pn_scene_current(net->world));
    list self = begin_list(net, peer, &peer->parcel);
    for (size_t i = 0; i < server->order.count && pni_written(packet) < FULL_SCENE; i++) {
        add_to_parcel(&self, server->order.items[i]);
    }
    for (size_t place = 0; place < server->records.count; place++) {
        if (is_of_scene(server, place) && !peer->sights.items[place].is_in_parcel) {
            peer->sights.items[place] = (pni_sight){server->tick, .form = PNI_SEES_HIDDEN};
            add_to_parcel(&self, place);
        }
    }
    end_list(&self, true);
    peer->needs_scene = false;
    peer->is_loading = true;
}

// Snapshots

static void put_head(pni_net* net, pni_peer* peer)
{
    pni_bit_writer* packet = pni_packet_begin(net, PNI_SNAPSHOT);
    pni_put_tick(packet, net->server->tick);
    pni_put(packet, (uint16_t)peer->next_sequence, PNI_SHORT_BITS);
    pni_put(packet, peer->echo_tick != 0, 1);
    if (peer->echo_tick != 0) {
        pni_put(packet, peer->echo, PNI_SHORT_BITS);
        pni_put_number(packet, (uint32_t)(net->server->tick - peer->echo_tick), 0);
        peer->echo_tick = 0;
    }
    pni_put(packet, pn_time_paused(net->world), 1);
    pni_put(packet, pn_time_scale(net->world) != 1, 1);
    if (pn_time_scale(net->world) != 1) {
        pni_put_real(packet, pn_time_scale(net->world));
    }
}

// Returns how far it has got in the order. The first entry may overdraw the budget, or a large one never
// could go.
static size_t send_packet(pni_net* net, pni_peer* peer, size_t next)
{
    const size_t end_bits = 2;
    pni_server* server = net->server;
    pni_bit_writer* packet = &net->packet;
    size_t room = (size_t)PNI_CLAMP(peer->credit, 0, PNI_MAX_UNRELIABLE);
    put_head(net, peer);
    pni_shipment* shipment = &peer->log[peer->next_sequence++ % PNI_LOG_RING];
    list self = begin_list(net, peer, shipment);
    for (; next < server->order.count && room > 0; next++) {
        uint16_t place = server->order.items[next];
        bool is_first = shipment->places.count == 0;
        size_t start = packet->bits;
        put_entry(&self, place);
        if (packet->bits + end_bits <= 8 * (is_first ? PNI_MAX_UNRELIABLE : room)) {
            keep_entry(&self, place);
            continue;
        }
        packet->bits = start;
        if (!is_first) {
            break;
        }
        pni_push(server->too_large, place);
        peer->sights.items[place].sent = server->tick;
        self = begin_list(net, peer, shipment);
    }
    end_list(&self, false);
    peer->credit -= (double)pni_written(packet);
    return next;
}

void pni_snapshot_send(pni_net* net, pni_peer* peer)
{
    pni_server* server = net->server;
    double share = (double)server->bandwidth * server->interval / pn_world_settings(net->world)->tick_rate;
    peer->credit = share > 0
                       ? PNI_MIN(peer->credit + share, PNI_MAX(share, BURST_PACKETS * PNI_MAX_UNRELIABLE))
                       : MAX_PACKETS * PNI_MAX_UNRELIABLE;
    pni_survey(server, peer);
    server->too_large.count = 0;
    size_t next = send_packet(net, peer, 0);
    for (int count = 1; count < MAX_PACKETS && next < server->order.count && peer->credit >= LEAST_PACKET;
         count++) {
        next = send_packet(net, peer, next);
    }
    pni_survey_conclude(server, peer, next);
    send_parcel(net, peer);
}
