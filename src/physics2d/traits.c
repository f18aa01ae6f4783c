// The fields of a Rigidbody that may change while it has a body.
#include "base/numbers.h"
#include "physics2d/physics.h"

static pni_traits traits_of(const pn_rigidbody* self)
{
    return (pni_traits){
        .type = self->body_type,
        .layer = self->layer,
        .mask = self->mask,
        .mass = self->mass,
        .linear_damping = self->linear_damping,
        .fixed_rotation = self->fixed_rotation,
        .one_way = self->one_way,
        .stay_awake = self->stay_awake,
    };
}

static bool weigh_alike(pni_traits a, pni_traits b)
{
    return a.type == b.type && a.mass == b.mass && a.fixed_rotation == b.fixed_rotation;
}

static bool meet_alike(pni_traits a, pni_traits b)
{
    return a.layer == b.layer && a.mask == b.mask;
}

static bool are_alike(pni_traits a, pni_traits b)
{
    return weigh_alike(a, b) && meet_alike(a, b) && a.linear_damping == b.linear_damping &&
           a.one_way == b.one_way && a.stay_awake == b.stay_awake;
}

pni_b2_mass pni_bulk_mass(pni_bulk bulk, float given)
{
    if (given > 0) {
        return (pni_b2_mass){given, bulk.mass.center, given * (bulk.mass.inertia / bulk.mass.mass)};
    }
    return bulk.weightless ? (pni_b2_mass){0} : bulk.mass;
}

float pni_mass_inertia_about(pni_b2_mass mass, pn_vec2 point)
{
    // The same floor as the adapter's, where a float cannot tell the body's own inertia from its centre's.
    float of_center = mass.mass * pn_vec2_dot(mass.center, mass.center);
    float own = fmaxf(mass.inertia, of_center * PNI_B2_LEAST_INERTIA_RATIO) - of_center;
    pn_vec2 arm = pn_vec2_subtract(point, mass.center);
    return own + mass.mass * pn_vec2_dot(arm, arm);
}

void pni_body_weigh(pni_body* body)
{
    pni_b2_body_set_mass(body->box2d, pni_bulk_mass(body->bulk, body->traits.mass),
                         body->traits.fixed_rotation);
    body->weighings++;
}

static void set_plain_traits(pni_body* body)
{
    pni_b2_body_set_linear_damping(body->box2d, body->traits.linear_damping);
    pni_b2_body_allow_sleep(body->box2d, !body->traits.stay_awake);
}

void pni_body_take_traits(pni_body* body, const pn_rigidbody* rigidbody)
{
    body->traits = traits_of(rigidbody);
    pni_body_weigh(body);
    set_plain_traits(body);
    if (body->traits.one_way) {
        pni_b2_body_set_one_way(body->box2d, true);
    }
}

static void change(pni_body* body, pni_traits traits)
{
    pni_traits old = body->traits;
    body->traits = traits;
    pn_vec2 velocity = pni_b2_body_velocity(body->box2d);
    if (traits.type != old.type) {
        pni_b2_body_set_type(body->box2d, traits.type);
        pni_b2_body_set_velocity(body->box2d, old.type == PN_BODY_STATIC ? body->due_velocity : velocity);
    }
    if (!weigh_alike(traits, old)) {
        pni_body_weigh(body);
        pni_b2_body_wake(body->box2d);
    }
    if (old.type == PN_BODY_STATIC && !traits.fixed_rotation) {
        pni_b2_body_set_angular_velocity(body->box2d, body->due_spin);
    }
    if (!meet_alike(traits, old)) {
        pni_b2_body_refilter(body->box2d);
    }
    if (traits.one_way != old.one_way) {
        pni_b2_body_set_one_way(body->box2d, traits.one_way);
    }
    set_plain_traits(body);
    body->due_velocity = (pn_vec2){0};
    body->due_spin = 0;
}

void pni_rigidbody_refresh(pn_rigidbody* rigidbody)
{
    pni_body* body = rigidbody->internal.body;
    if (body && !body->physics->stepping && !are_alike(traits_of(rigidbody), body->traits)) {
        pni_rigidbody_bring_into_range(body->physics->world, rigidbody);
        change(body, traits_of(rigidbody));
    }
}

static void refresh_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world, (void)context;
    pn_rigidbody* rigidbodies = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        pni_rigidbody_refresh(&rigidbodies[i]);
    }
}

void pni_bodies_refresh(pni_physics* physics)
{
    if (physics->bodies.count > 0) {
        pn_query query = {.with = {&pn_rigidbody_type}, .optional = {&pn_inactive_type}};
        pn_each(physics->world, &query, refresh_chunk, NULL);
    }
}
