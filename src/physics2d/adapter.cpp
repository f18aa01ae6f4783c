// The world, and its contacts.
#include "physics2d/adapter_types.h"

#include <unordered_set>

namespace
{

// A one-way fixture holds what meets it within 60 degrees of its top, has not sunk into it, and is not
// already on its way out.
constexpr float least_upness = 0.5f;
constexpr float deepest_landing = 6 * b2_linearSlop;
constexpr float fastest_leaving = 0.1f;

// The impulses of a much shorter step are no guide to this one's.
constexpr float most_step_growth = 4;

pni_b2_contact describe(b2Contact* contact, bool began)
{
    b2Fixture* a = contact->GetFixtureA();
    b2Fixture* b = contact->GetFixtureB();
    pni_b2_contact description = {};
    description.owner_a = owner_of(a);
    description.owner_b = owner_of(b);
    description.began = began;
    description.sensor = a->IsSensor() || b->IsSensor();
    description.of_piece = is(a, PNI_FIXTURE_PIECE) || is(b, PNI_FIXTURE_PIECE);
    description.relative_velocity =
        from_box2d(a->GetBody()->GetLinearVelocity() - b->GetBody()->GetLinearVelocity());
    if (began && !description.sensor) {
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        description.point = from_box2d(manifold.points[0]);
        description.normal = from_box2d(manifold.normal);
    }
    return description;
}

bool is_one_way(b2Contact* contact)
{
    return is(contact->GetFixtureA(), PNI_FIXTURE_ONE_WAY) || is(contact->GetFixtureB(), PNI_FIXTURE_ONE_WAY);
}

bool lands(b2Contact* contact, const b2WorldManifold& manifold, float seconds)
{
    const b2Body* a = contact->GetFixtureA()->GetBody();
    const b2Body* b = contact->GetFixtureB()->GetBody();
    bool stays = false;
    for (int i = 0; i < contact->GetManifold()->pointCount; i++) {
        b2Vec2 point = manifold.points[i];
        float approach = b2Dot(manifold.normal, a->GetLinearVelocityFromWorldPoint(point) -
                                                    b->GetLinearVelocityFromWorldPoint(point));
        if (-manifold.separations[i] > deepest_landing + b2Max(approach, 0.0f) * seconds) {
            return false;
        }
        stays |= approach > -fastest_leaving;
    }
    return stays;
}

bool holds(b2Contact* contact, bool held, float seconds)
{
    if (!is_one_way(contact)) {
        return true;
    }
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    if (!pni_b2_faces(contact->GetFixtureA(), manifold.normal) ||
        !pni_b2_faces(contact->GetFixtureB(), -manifold.normal)) {
        return false;
    }
    return held || lands(contact, manifold, seconds);
}

struct Listener final : b2ContactListener, b2ContactFilter {
    pni_b2_listener client = {};
    float seconds = 0; // of the running or the last step

    // They touch, but one is passing through the other, and the client does not hear of it.
    std::unordered_set<const b2Contact*> passing;

    void report(b2Contact* contact, bool began) const
    {
        pni_b2_contact description = describe(contact, began);
        client.on_contact(client.context, &description);
    }

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override
    {
        return b2ContactFilter::ShouldCollide(a, b) && client.may_meet(owner_of(a), owner_of(b));
    }

    void BeginContact(b2Contact* contact) override
    {
        if (is_one_way(contact)) {
            passing.insert(contact);
        } else {
            report(contact, true);
        }
    }

    void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override
    {
        bool held = passing.empty() || passing.count(contact) == 0;
        bool solid = holds(contact, held, seconds);
        if (!solid) {
            contact->SetEnabled(false);
            passing.insert(contact);
        } else if (!held) {
            passing.erase(contact);
        }
        if (solid != held) {
            report(contact, solid);
        }
    }

    void EndContact(b2Contact* contact) override
    {
        if (passing.erase(contact) == 0) {
            report(contact, false);
        }
    }
};

} // namespace

bool pni_b2_faces(b2Fixture* fixture, b2Vec2 normal)
{
    b2Vec2 up = {0, -1};
    if (is(fixture, PNI_FIXTURE_TILE)) {
        const auto* edge = static_cast<const b2EdgeShape*>(fixture->GetShape());
        up = b2Cross(edge->m_vertex2 - edge->m_vertex1, 1.0f);
        up.Normalize();
    }
    return !is(fixture, PNI_FIXTURE_ONE_WAY) ||
           b2Dot(fixture->GetBody()->GetWorldVector(up), normal) >= least_upness;
}

struct pni_b2_world {
    Listener listener;
    b2World box2d;
};

b2World* unwrap(pni_b2_world* world)
{
    return &world->box2d;
}

const b2World* unwrap(const pni_b2_world* world)
{
    return &world->box2d;
}

pni_b2_world* pni_b2_world_create(pn_vec2 gravity, pni_b2_listener listener)
{
    auto* world = new pni_b2_world{{}, b2World(to_box2d(gravity))};
    world->listener.client = listener;
    world->box2d.SetContactListener(&world->listener);
    world->box2d.SetContactFilter(&world->listener);
    world->box2d.SetAutoClearForces(false);
    return world;
}

void pni_b2_world_destroy(pni_b2_world* world)
{
    delete world;
}

void pni_b2_world_set_gravity(pni_b2_world* world, pn_vec2 gravity)
{
    if (world->box2d.GetGravity() != to_box2d(gravity)) {
        world->box2d.SetGravity(to_box2d(gravity));
        for (b2Body* body = world->box2d.GetBodyList(); body; body = body->GetNext()) {
            body->SetAwake(true);
        }
    }
}

void pni_b2_world_step(pni_b2_world* world, float seconds, int velocity_iterations, int position_iterations)
{
    float last = world->listener.seconds;
    world->listener.seconds = seconds;
    world->box2d.SetWarmStarting(last == 0 || seconds <= last * most_step_growth);
    world->box2d.Step(seconds, velocity_iterations, position_iterations);
}

void pni_b2_world_clear_forces(pni_b2_world* world)
{
    world->box2d.ClearForces();
}
