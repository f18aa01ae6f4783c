#include "physics2d/adapter.h"

#include <box2d/box2d.h>

namespace
{

b2Vec2 to_box2d(pn_vec2 vector)
{
    return {vector.x, vector.y};
}

pn_vec2 from_box2d(b2Vec2 vector)
{
    return {vector.x, vector.y};
}

b2BodyType to_box2d(pn_body_type type)
{
    switch (type) {
    case PN_BODY_STATIC:
        return b2_staticBody;
    case PN_BODY_KINEMATIC:
        return b2_kinematicBody;
    default:
        return b2_dynamicBody;
    }
}

b2Body* unwrap(pni_b2_body* body)
{
    return reinterpret_cast<b2Body*>(body);
}

const b2Body* unwrap(const pni_b2_body* body)
{
    return reinterpret_cast<const b2Body*>(body);
}

void* owner_of(b2Fixture* fixture)
{
    return reinterpret_cast<void*>(fixture->GetBody()->GetUserData().pointer);
}

pni_b2_contact describe(b2Contact* contact, bool began)
{
    b2Fixture* a = contact->GetFixtureA();
    b2Fixture* b = contact->GetFixtureB();
    pni_b2_contact description = {};
    description.owner_a = owner_of(a);
    description.owner_b = owner_of(b);
    description.began = began;
    description.sensor = a->IsSensor() || b->IsSensor();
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

struct ContactListener final : b2ContactListener {
    pni_b2_contact_fn* on_contact = nullptr;
    void* context = nullptr;

    void BeginContact(b2Contact* contact) override
    {
        pni_b2_contact description = describe(contact, true);
        on_contact(context, &description);
    }

    void EndContact(b2Contact* contact) override
    {
        pni_b2_contact description = describe(contact, false);
        on_contact(context, &description);
    }
};

struct RayListener final : b2RayCastCallback {
    uint16_t mask = 0;
    pni_b2_hit_fn* on_hit = nullptr;
    void* context = nullptr;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal,
                        float fraction) override
    {
        constexpr float ignore = -1;
        pni_b2_hit hit = {owner_of(fixture), fixture->GetFilterData().categoryBits, from_box2d(point),
                          from_box2d(normal), fraction};
        return hit.category & mask ? on_hit(context, &hit) : ignore;
    }
};

} // namespace

struct pni_b2_world {
    ContactListener listener;
    b2World box2d;
};

pni_b2_world* pni_b2_world_create(pn_vec2 gravity, pni_b2_contact_fn* on_contact, void* context)
{
    auto* world = new pni_b2_world{{}, b2World(to_box2d(gravity))};
    world->listener.on_contact = on_contact;
    world->listener.context = context;
    world->box2d.SetContactListener(&world->listener);
    return world;
}

void pni_b2_world_destroy(pni_b2_world* world)
{
    delete world;
}

void pni_b2_world_step(pni_b2_world* world, float seconds, int velocity_iterations, int position_iterations)
{
    world->box2d.Step(seconds, velocity_iterations, position_iterations);
}

void pni_b2_world_cast(const pni_b2_world* world, pn_vec2 from, pn_vec2 to, uint16_t mask,
                       pni_b2_hit_fn* on_hit, void* context)
{
    RayListener listener;
    listener.mask = mask;
    listener.on_hit = on_hit;
    listener.context = context;
    world->box2d.RayCast(&listener, to_box2d(from), to_box2d(to));
}

pni_b2_body* pni_b2_body_create(pni_b2_world* world, pni_b2_body_def def)
{
    b2BodyDef body;
    body.userData.pointer = reinterpret_cast<uintptr_t>(def.owner);
    body.type = to_box2d(def.type);
    body.position = to_box2d(def.pose.position);
    body.angle = def.pose.angle;
    body.bullet = def.bullet;
    body.gravityScale = def.gravity_scale;
    body.angularDamping = def.angular_damping;
    return reinterpret_cast<pni_b2_body*>(world->box2d.CreateBody(&body));
}

void pni_b2_body_add_fixture(pni_b2_body* body, pni_b2_fixture_def def)
{
    b2CircleShape circle;
    b2PolygonShape box;
    b2FixtureDef fixture;
    if (def.shape == PN_BODY_CIRCLE) {
        circle.m_radius = def.radius;
        fixture.shape = &circle;
    } else {
        box.SetAsBox(def.width * 0.5f, def.height * 0.5f);
        fixture.shape = &box;
    }
    fixture.density = def.density;
    fixture.friction = def.friction;
    fixture.restitution = def.restitution;
    fixture.isSensor = def.sensor;
    fixture.filter.categoryBits = def.category;
    fixture.filter.maskBits = def.mask;
    unwrap(body)->CreateFixture(&fixture);
}

void pni_b2_body_set_pose(pni_b2_body* body, pni_pose pose)
{
    unwrap(body)->SetTransform(to_box2d(pose.position), pose.angle);
}

void pni_b2_body_set_enabled(pni_b2_body* body, bool enabled)
{
    unwrap(body)->SetEnabled(enabled);
}

void pni_b2_body_destroy(pni_b2_body* body)
{
    unwrap(body)->GetWorld()->DestroyBody(unwrap(body));
}

pni_pose pni_b2_body_pose(const pni_b2_body* body)
{
    return {from_box2d(unwrap(body)->GetPosition()), unwrap(body)->GetAngle()};
}

pn_vec2 pni_b2_body_velocity(const pni_b2_body* body)
{
    return from_box2d(unwrap(body)->GetLinearVelocity());
}

float pni_b2_body_angular_velocity(const pni_b2_body* body)
{
    return unwrap(body)->GetAngularVelocity();
}

float pni_b2_body_gravity_scale(const pni_b2_body* body)
{
    return unwrap(body)->GetGravityScale();
}

void pni_b2_body_set_velocity(pni_b2_body* body, pn_vec2 velocity)
{
    unwrap(body)->SetLinearVelocity(to_box2d(velocity));
}

void pni_b2_body_set_angular_velocity(pni_b2_body* body, float velocity)
{
    unwrap(body)->SetAngularVelocity(velocity);
}

void pni_b2_body_set_gravity_scale(pni_b2_body* body, float scale)
{
    unwrap(body)->SetGravityScale(scale);
}

void pni_b2_body_add_force(pni_b2_body* body, pn_vec2 force)
{
    unwrap(body)->ApplyForceToCenter(to_box2d(force), true);
}

void pni_b2_body_wake(pni_b2_body* body)
{
    unwrap(body)->SetAwake(true);
}
