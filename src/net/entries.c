// Reading what a packet says of the server's actors into the timelines of their replicas.
#include "net/client.h"

enum {
    SPARE_MOMENTS = 16, // that a timeline may hold, so that it is not trimmed in each tick
};

static pni_replica* replica_at(pni_client* client, size_t place)
{
    pni_extend(client->replicas, place + 1);
    if (!client->replicas.items[place]) {
        client->replicas.items[place] = pni_alloc(sizeof(pni_replica));
        client->replicas.items[place]->id = (uint32_t)place + 1;
    }
    return client->replicas.items[place];
}

static void remember(pni_replica* replica, pni_moment moment)
{
    pni_moments* timeline = &replica->timeline;
    pni_moments_insert(timeline, moment);
    if (timeline->count > SPARE_MOMENTS &&
        timeline->items[SPARE_MOMENTS].tick <= timeline->items[timeline->count - 1].tick - PNI_KEPT_TICKS) {
        pni_moments_drop(timeline, SPARE_MOMENTS);
    }
}

typedef struct lead {
    size_t next_place;
    pni_entry_form form;
    int32_t age, gap;
} lead;

static pni_state* state_at(const pni_replica* replica, int32_t tick)
{
    const pni_moment* moment = pni_moments_at(&replica->timeline, tick);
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

bool pni_entries_read(pni_net* net, pni_bit_reader* reader, int32_t tick)
{
    pni_habits_reset(&net->habits, &net->schema);
    net->stats.snapshots++;
    for (lead entry = {0}; read_lead(reader, &entry); net->stats.updates++) {
        pni_replica* replica = replica_at(net->client, entry.next_place - 1);
        if (!pni_expect(reader, replica->last_packet != net->stats.snapshots)) {
            return false;
        }
        replica->last_packet = net->stats.snapshots;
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
