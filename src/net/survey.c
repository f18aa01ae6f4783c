// What one client is to be told of, and in what order.
#include "net/server.h"

enum {
    RESEND_TICKS = 4,       // after which the same is sent again, unless the client has confirmed it
    RESEND_WHOLE_TICKS = 2, // likewise for a whole state, even if it has changed
    RANKS = 128,
};

#define LEEWAY 1.1f      // of the radius, so that an actor on its edge does not come and go
#define NEWS_WEIGHT 4.0f // of an actor's coming or going

// The square of the distance to the nearest of the peer's actors, as a share of the radius's.
static float remoteness(const pni_peer* peer, pn_vec3 position, float radius)
{
    float nearest = 0;
    for (size_t i = 0; i < PNI_MAX(peer->focus_count, 1); i++) {
        pn_vec3 way = pn_vec3_subtract(position, peer->foci[i]);
        float square = way.x * way.x + way.y * way.y + way.z * way.z;
        nearest = i == 0 || square < nearest ? square : nearest;
    }
    return nearest / (radius * radius);
}

// What is near counts for more.
static pni_view_form form_for(const pni_server* server, const pni_peer* peer, const pni_beacon* beacon,
                              pni_view_form present, float* weight)
{
    if (!beacon->is_live) {
        return present == PNI_SEES_NOTHING ? present : PNI_SEES_GONE;
    }
    if (beacon->owner == peer->player.number) {
        return beacon->is_predicted ? PNI_SEES_EXACT : PNI_SEES_COARSE;
    }
    if (server->interest == 0 || beacon->is_everywhere) {
        return PNI_SEES_COARSE;
    }
    float far = remoteness(peer, beacon->position, server->interest);
    if (far <= (present == PNI_SEES_COARSE ? LEEWAY * LEEWAY : 1)) {
        *weight *= 2 - far;
        return PNI_SEES_COARSE;
    }
    return present == PNI_SEES_NOTHING ? present : PNI_SEES_HIDDEN;
}

// A hidden actor of the scene is still on the client, which must hear when it goes.
static bool is_over(const pni_server* server, const pni_sight* sight, size_t place)
{
    return sight->acked != 0 &&
           (sight->form == PNI_SEES_GONE || (sight->form == PNI_SEES_HIDDEN &&
                                             server->records.items[place]->origin.origin != PNI_FROM_SCENE));
}

// News of an actor must not overtake the parcel that it is in, which may take seconds.
static void review(const pni_server* server, pni_peer* peer, size_t place, float* weight)
{
    pni_sight* sight = &peer->sights.items[place];
    if (sight->is_in_parcel) {
        return;
    }
    pni_view_form form = form_for(server, peer, &server->beacons.items[place], sight->form, weight);
    if (form != sight->form) {
        *sight = (pni_sight){server->tick, .form = (uint8_t)form};
    } else if (is_over(server, sight, place)) {
        *sight = (pni_sight){server->tick};
    }
}

// A predicted actor is always due, since its client must also hear that nothing has changed.
static bool is_due(const pni_sight* sight, const pni_beacon* beacon, int32_t tick)
{
    if (sight->form == PNI_SEES_NOTHING || sight->is_in_parcel) {
        return false;
    }
    if (sight->form == PNI_SEES_EXACT) {
        return true;
    }
    int32_t changed = sight->form == PNI_SEES_COARSE ? PNI_MAX(beacon->changed, sight->since) : sight->since;
    int32_t pause = sight->acked ? 0 : RESEND_WHOLE_TICKS;
    pause = sight->sent >= changed ? RESEND_TICKS : pause;
    return sight->acked < changed && (sight->sent == 0 || tick - sight->sent >= pause);
}

static float urgency_of(const pni_sight* sight, float weight, int32_t tick)
{
    return sight->sent ? (float)(tick - sight->sent) * weight
                       : (float)(tick - sight->since + 1) * weight * NEWS_WEIGHT;
}

// Eight ranks for each doubling, which the high bits of a float give. The first is the most urgent.
static uint16_t rank_of(float urgency)
{
    const int32_t least = (127 - 4) << 3;
    int32_t bits;
    memcpy(&bits, &urgency, sizeof bits);
    return (uint16_t)(RANKS - 1 - PNI_CLAMP((bits >> 20) - least, 0, RANKS - 2));
}

// Within a rank the places stay in order, which makes them short to write.
static void sort_by_rank(pni_server* server, size_t counts[RANKS])
{
    for (size_t rank = 0, start = 0; rank < RANKS; rank++) {
        start += counts[rank];
        counts[rank] = start - counts[rank];
    }
    pni_reserve(server->order, server->due.count);
    server->order.count = server->due.count;
    for (size_t i = 0; i < server->due.count; i++) {
        server->order.items[counts[server->due.items[i].rank]++] = server->due.items[i].place;
    }
}

// It reads every record for every client, so all that the loop needs is kept in locals.
void pni_survey(pni_server* server, pni_peer* peer)
{
    const size_t count = server->beacons.count;
    const int32_t tick = server->tick;
    const int player = peer->player.number;
    const bool sees_all = server->interest == 0;
    const float least_urgency = peer->needs_scene ? 0 : peer->least_urgency;
    pni_extend(peer->sights, count);
    pni_reserve(server->due, count);
    const pni_beacon* beacons = server->beacons.items;
    pni_sight* sights = peer->sights.items;
    pni_due* due = server->due.items;
    size_t counts[RANKS] = {0};
    int32_t oldest_base = tick;
    for (size_t place = 0; place < count; place++) {
        const pni_beacon* beacon = &beacons[place];
        pni_sight* sight = &sights[place];
        float weight = beacon->priority;
        if (!(sees_all && sight->form == PNI_SEES_COARSE && beacon->is_live && beacon->owner != player)) {
            review(server, peer, place, &weight);
        }
        int32_t base = sight->acked - sight->gap;
        oldest_base = base > 0 && base < oldest_base && sight->acked < beacon->changed ? base : oldest_base;
        float urgency = urgency_of(sight, weight, tick);
        if ((urgency >= least_urgency || sight->form == PNI_SEES_EXACT) && is_due(sight, beacon, tick)) {
            uint16_t rank = sight->form == PNI_SEES_EXACT ? 0 : rank_of(urgency);
            counts[rank]++;
            *due++ = (pni_due){(uint16_t)place, rank};
        }
    }
    server->due.count = (size_t)(due - server->due.items);
    peer->oldest_base = oldest_base;
    sort_by_rank(server, counts);
}

void pni_survey_conclude(const pni_server* server, pni_peer* peer, size_t sent)
{
    const float margin = 0.8f;
    if (sent < server->order.count) {
        size_t place = server->order.items[sent];
        peer->least_urgency =
            urgency_of(&peer->sights.items[place], server->beacons.items[place].priority, server->tick);
    } else {
        peer->least_urgency = peer->least_urgency > 1 ? peer->least_urgency / 2 : 0;
    }
    peer->least_urgency *= margin;
}
