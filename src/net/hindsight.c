// Showing a server's queries the world as one player saw it.
#include "net/client.h"
#include "net/server.h"
#include "physics2d/physics.h"
#include "physics3d/physics.h"

#include <math.h>

typedef struct displaced {
    pn_entity actor;
    pn_pose pose; // at present
} displaced;

// As a client blends it. False if the actor has not moved since, or was not there.
static bool recall(const pni_moments* track, double tick, pn_transform* transform)
{
    const pni_moment* then = pni_moments_at(track, (int32_t)floor(tick));
    if (!then || then == &track->items[track->count - 1] || !pni_state_transform(then->state)) {
        return false;
    }
    const pni_moment* next = then + 1;
    pni_source_piece from = {pni_state_transform(then->state)};
    if (tick > then->until && pni_states_can_blend(then->state, next->state)) {
        from.next = pni_state_transform(next->state);
        from.blend = (float)((tick - then->until) / (next->tick - then->until));
    }
    pni_piece_write(from, transform, &(pni_naming){0});
    return true;
}

typedef PNI_ARRAY(displaced) displacements;

static displacements go_back(const pni_net* net, int player, double tick)
{
    const pni_server* server = net->server;
    displacements moved = {0};
    for (size_t place = 0; place < server->records.count; place++) {
        const pni_beacon* beacon = &server->beacons.items[place];
        if (!beacon->is_live || beacon->changed <= tick ||
            (beacon->owner == player && beacon->is_predicted)) {
            continue;
        }
        const pni_server_record* record = server->records.items[place];
        const pn_transform* now = pn_get(net->world, record->actor, &pn_transform_type);
        pn_transform then = {0};
        if (now && pn_actor_alive(net->world, record->actor) && recall(&record->tracks[false], tick, &then)) {
            pni_push(moved, ((displaced){record->actor, pni_pose_of(now)}));
            pni_pose_put(net->world, record->actor, pni_pose_of(&then));
        }
    }
    return moved;
}

// Colliders follow their transforms by themselves, and bodies only in a step.
static void displace_bodies(pn_world* world, const pni_entities* actors, bool are_displaced)
{
    for (size_t i = 0; i < actors->count; i++) {
        pni_body_displace(world, actors->items[i], are_displaced);
        pni_bodies3d_displace(world, actors->items[i], are_displaced);
    }
}

static void add_subtree(const pn_world* world, pni_entities* actors, pn_entity root)
{
    for (pn_entity actor = root; actor; actor = pni_actor_after(world, root, actor, true)) {
        pni_push(*actors, actor);
    }
}

// A client's puppets are where its player sees them, but their bodies are a step behind.
void pn_net_as_seen_by(pn_world* world, int player, void (*test)(pn_world* world, void* context),
                       void* context)
{
    pni_net* net = pni_net_of(world);
    const pni_peer* peer = pni_peer_of(net, player);
    if (net->looks_back) {
        test(world, context);
        return;
    }
    displacements moved = {0};
    if (peer) {
        moved = go_back(net, player,
                        net->server->tick - fmin((double)peer->input.lag / PNI_LAG_STEPS, PNI_HISTORY));
    }
    pni_entities carried = {0};
    for (size_t i = 0; i < moved.count; i++) {
        add_subtree(world, &carried, moved.items[i].actor);
    }
    for (size_t i = 0; net->client && i < net->client->replicas.count; i++) {
        const pni_replica* replica = net->client->replicas.items[i];
        add_subtree(world, &carried, replica && replica->has_pose ? replica->actor : 0);
    }
    displace_bodies(world, &carried, true);
    net->looks_back = true;
    test(world, context);
    net->looks_back = false;
    for (size_t i = 0; i < moved.count; i++) {
        pni_pose_put(world, moved.items[i].actor, moved.items[i].pose);
    }
    displace_bodies(world, &carried, false);
    free(carried.items);
    free(moved.items);
}
