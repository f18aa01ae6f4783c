// The contacts that go out to scripts.
//
// A shape of several pieces touches while any of them does. Its exit waits for the step's end, since Box2D
// may report that one piece was left before it reports that the next was reached.
#include "physics2d/physics.h"

static const pn_vec2 no_point = {-999, -999};

typedef struct pair_key {
    uint64_t older, newer; ///< The serials of the bodies.
    uint64_t sensor;
} pair_key;

typedef struct pni_touch {
    pair_key key;
    int count;      ///< Of the pairs of pieces that touch.
    bool lingering; ///< It is in the simulation's list of that name.
    pni_notice exit;
} touch;

static pni_notice notice_of(const pni_b2_contact* contact)
{
    static const pni_callback callbacks[2][2] = {{PNI_CALL_COLLISION_EXIT, PNI_CALL_COLLISION_ENTER},
                                                 {PNI_CALL_TRIGGER_EXIT, PNI_CALL_TRIGGER_ENTER}};
    const pni_body* a = contact->owner_a;
    const pni_body* b = contact->owner_b;
    pni_notice notice = {
        .actor_a = a->actor,
        .callback = callbacks[contact->sensor][contact->began],
        .contact = {b->actor, no_point, no_point, contact->relative_velocity},
    };
    if (notice.callback == PNI_CALL_COLLISION_ENTER) {
        notice.contact.point = contact->point;
        notice.contact.normal = contact->normal;
    }
    return notice;
}

static void deliver(const pni_physics* physics, pni_notice notice)
{
    pn_entity actor_b = notice.contact.other;
    pni_actor_notify(physics->stage, notice.actor_a, notice.callback, &notice.contact);
    notice.contact.other = notice.actor_a;
    pni_actor_notify(physics->stage, actor_b, notice.callback, &notice.contact);
}

// Returns whether this is the first pair of pieces to touch.
static bool count_pieces(pni_physics* physics, const pni_b2_contact* contact)
{
    uint64_t a = ((const pni_body*)contact->owner_a)->serial;
    uint64_t b = ((const pni_body*)contact->owner_b)->serial;
    pair_key key = {PNI_MIN(a, b), PNI_MAX(a, b), contact->sensor};
    touch* pair = pni_map_find(&physics->touches, &key, sizeof key);
    if (!pair) {
        pair = pni_alloc(sizeof *pair);
        *pair = (touch){.key = key, .count = 1};
        pni_map_insert(&physics->touches, &key, sizeof key, pair);
        return true;
    }
    pair->count += contact->began ? 1 : -1;
    if (pair->count == 0) {
        pair->exit = notice_of(contact);
    }
    if (pair->count == 0 && !pair->lingering) {
        pair->lingering = true;
        pni_push(physics->lingering, pair);
    }
    return false;
}

static void on_contact(void* context, const pni_b2_contact* contact)
{
    pni_physics* physics = context;
    if (contact->of_piece && !count_pieces(physics, contact)) {
        return;
    }
    // Outside a step a body is half taken out, and a script's ray could still hit it.
    if (physics->stepping) {
        deliver(physics, notice_of(contact));
    } else {
        pni_push(physics->exits, notice_of(contact));
    }
}

static bool may_meet(const void* owner_a, const void* owner_b)
{
    const pni_traits* a = &((const pni_body*)owner_a)->traits;
    const pni_traits* b = &((const pni_body*)owner_b)->traits;
    return (a->mask >> b->layer & 1) && (b->mask >> a->layer & 1);
}

pni_b2_listener pni_contacts_listener(pni_physics* physics)
{
    return (pni_b2_listener){physics, on_contact, may_meet};
}

static void end_lingering(pni_physics* physics)
{
    for (size_t i = 0; i < physics->lingering.count; i++) {
        touch* pair = physics->lingering.items[i];
        pair->lingering = false;
        if (pair->count == 0) {
            pni_push(physics->exits, pair->exit);
            pni_map_erase(&physics->touches, &pair->key, sizeof pair->key);
            free(pair);
        }
    }
    physics->lingering.count = 0;
}

void pni_contacts_send_exits(pni_physics* physics)
{
    end_lingering(physics);
    physics->sending_exits = true;
    for (size_t i = 0; i < physics->exits.count; i++) {
        deliver(physics, physics->exits.items[i]);
    }
    physics->exits.count = 0;
    physics->sending_exits = false;
}
