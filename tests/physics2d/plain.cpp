#include "physics2d/plain.h"

#include <box2d/box2d.h>

#include <algorithm>
#include <string>
#include <vector>

namespace
{

pn_vec2 pair(b2Vec2 vector)
{
    return {vector.x, vector.y};
}

int number_of(b2Fixture* fixture)
{
    return static_cast<int>(fixture->GetBody()->GetUserData().pointer);
}

void add_fixture(b2Body* body, const pn_rigidbody& settings, uint16 category, pn_body_shape shape,
                 b2Vec2 size, float radius)
{
    b2PolygonShape box;
    box.SetAsBox(size.x / 2, size.y / 2);
    b2CircleShape circle;
    circle.m_radius = radius;
    b2FixtureDef def;
    def.shape = shape == PN_BODY_BOX ? static_cast<b2Shape*>(&box) : &circle;
    def.density = settings.density;
    def.friction = settings.friction;
    def.restitution = settings.bounciness;
    def.isSensor = category != 1;
    def.filter.categoryBits = category;
    def.filter.maskBits = category & 3;
    body->CreateFixture(&def);
}

struct Collector final : b2RayCastCallback {
    std::vector<pn_ray_hit> hits;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal,
                        float fraction) override
    {
        if (fixture->GetFilterData().categoryBits != 4) {
            hits.push_back({static_cast<pn_entity>(number_of(fixture)), pair(point), pair(normal), fraction,
                            fixture->IsSensor()});
        }
        return 1;
    }
};

} // namespace

struct plain_world final : b2ContactListener {
    b2World box2d{b2Vec2(0, 9.8f)};
    std::vector<b2Body*> bodies;
    void (*on_contact)(void* context, plain_contact contact) = nullptr;
    void* context = nullptr;

    b2Body* operator[](int number) const
    {
        return bodies[static_cast<size_t>(number)];
    }

    void report(b2Contact* contact, bool began) const
    {
        b2Fixture* a = contact->GetFixtureA();
        b2Fixture* b = contact->GetFixtureB();
        b2WorldManifold manifold;
        manifold.points[0] = manifold.normal = b2Vec2(-999, -999);
        if (began && !a->IsSensor()) {
            contact->GetWorldManifold(&manifold);
        }
        on_contact(context, {number_of(a), number_of(b), began, a->IsSensor(), pair(manifold.points[0]),
                             pair(manifold.normal),
                             pair(a->GetBody()->GetLinearVelocity() - b->GetBody()->GetLinearVelocity())});
    }

    void BeginContact(b2Contact* contact) override
    {
        report(contact, true);
    }

    void EndContact(b2Contact* contact) override
    {
        report(contact, false);
    }
};

plain_world* plain_create(void (*on_contact)(void* context, plain_contact contact), void* context)
{
    auto* world = new plain_world;
    world->on_contact = on_contact;
    world->context = context;
    world->box2d.SetContactListener(world);
    return world;
}

void plain_destroy(plain_world* world)
{
    delete world;
}

void plain_step(plain_world* world)
{
    world->box2d.Step(1.0f / 60.0f, 8, 3);
}

void plain_add(plain_world* world, const pn_rigidbody* settings)
{
    const b2BodyType types[] = {b2_dynamicBody, b2_staticBody, b2_kinematicBody};
    b2BodyDef def;
    def.type = types[settings->body_type];
    def.position.Set(settings->x, settings->y);
    def.angle = settings->rotation * (b2_pi / 180.0f);
    def.bullet = settings->precise;
    def.gravityScale = settings->gravity_scale;
    def.angularDamping = settings->angular_friction;
    def.userData.pointer = world->bodies.size();
    b2Body* body = world->box2d.CreateBody(&def);
    world->bodies.push_back(body);

    b2Vec2 size(settings->width, settings->height);
    if (settings->has_collider) {
        add_fixture(body, *settings, 1, settings->collider_type, size, settings->radius);
    }
    if (settings->has_trigger) {
        add_fixture(body, *settings, 2, settings->trigger_type,
                    b2Vec2(settings->trigger_width, settings->trigger_height), settings->trigger_radius);
    }
    if (!body->GetFixtureList()) {
        add_fixture(body, *settings, 4, PN_BODY_BOX, size, 0);
    }
}

void plain_remove(plain_world* world, int body)
{
    world->box2d.DestroyBody((*world)[body]);
}

plain_state plain_read(const plain_world* world, int body)
{
    const b2Body* source = (*world)[body];
    float angle = source->GetAngle();
    return {pair(source->GetPosition()), pair(source->GetLinearVelocity()),
            {sinf(angle), -cosf(angle)}, {cosf(angle), sinf(angle)},
            angle * (180.0f / b2_pi),    source->GetAngularVelocity() * (180.0f / b2_pi)};
}

void plain_call(plain_world* world, int body, const char* method, pn_vec2 value)
{
    b2Body* target = (*world)[body];
    const std::string name = method;
    const b2Vec2 vector(value.x, value.y);
    if (name == "AddForce") {
        target->ApplyForceToCenter(vector, true);
    } else if (name == "SetVelocity") {
        target->SetLinearVelocity(vector);
    } else if (name == "SetAngularVelocity") {
        target->SetAngularVelocity(value.x * (b2_pi / 180.0f));
    } else if (name == "SetGravityScale") {
        target->SetGravityScale(value.x);
    } else if (name == "SetPosition") {
        target->SetTransform(vector, target->GetAngle());
    } else if (name == "SetRotation") {
        target->SetTransform(target->GetPosition(), value.x * (b2_pi / 180.0f));
    } else if (name == "SetUpDirection") {
        target->SetTransform(target->GetPosition(), atan2f(value.x, -value.y));
    } else if (name == "SetRightDirection") {
        target->SetTransform(target->GetPosition(), atan2f(value.x, -value.y) - b2_pi / 2);
    }
}

size_t plain_raycast(const plain_world* world, pn_vec2 origin, pn_vec2 direction, float distance,
                     pn_ray_hit* hits)
{
    b2Vec2 from(origin.x, origin.y);
    b2Vec2 unit(direction.x, direction.y);
    unit.Normalize();
    Collector found;
    world->box2d.RayCast(&found, from, from + distance * unit);
    std::stable_sort(found.hits.begin(), found.hits.end(),
                     [](const pn_ray_hit& a, const pn_ray_hit& b) { return a.distance < b.distance; });
    std::copy(found.hits.begin(), found.hits.end(), hits);
    return found.hits.size();
}
