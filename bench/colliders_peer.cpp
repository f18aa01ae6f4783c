// The drifters in Box2D alone, as sensors. They are dynamic, since two kinematic bodies never meet.
extern "C" {
#include "colliders.h"
}

#include <box2d/box2d.h>

static void add_drifter(b2World& world, int index, int count)
{
    drifter start = drifter_at(index, count);
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position.Set(start.position.x, start.position.y);
    def.linearVelocity.Set(start.velocity.x, start.velocity.y);
    def.userData.pointer = static_cast<uintptr_t>(index);

    b2CircleShape ball;
    ball.m_radius = start.half_size;
    b2PolygonShape box;
    box.SetAsBox(start.half_size, start.half_size);
    b2FixtureDef fixture;
    fixture.shape = start.is_ball ? static_cast<b2Shape*>(&ball) : &box;
    fixture.isSensor = true;
    world.CreateBody(&def)->CreateFixture(&fixture);
}

static bool counts(b2Contact* contact, int size)
{
    b2Body* a = contact->GetFixtureA()->GetBody();
    b2Body* b = contact->GetFixtureB()->GetBody();
    return contact->IsTouching() && drifters_overlap_clearly(static_cast<int>(a->GetUserData().pointer),
                                                             {a->GetPosition().x, a->GetPosition().y},
                                                             static_cast<int>(b->GetUserData().pointer),
                                                             {b->GetPosition().x, b->GetPosition().y}, size);
}

measurement box2d_drifters(int size)
{
    b2World world({0, 0});
    world.SetAllowSleeping(false);
    world.SetContinuousPhysics(false); // it does nothing for sensors
    for (int i = 0; i < size; i++) {
        add_drifter(world, i, size);
    }

    double start = 0;
    for (int tick = 0; tick < DRIFT_WARMING_TICKS + DRIFT_TIMED_TICKS; tick++) {
        start = tick == DRIFT_WARMING_TICKS ? milliseconds_now() : start;
        world.Step(1.0f / float{DRIFT_TICK_RATE}, 1, 1);
    }
    measurement result = {(milliseconds_now() - start) / double{DRIFT_TIMED_TICKS}, 0};
    world.Step(0, 1, 1); // a step tests its contacts before it moves the bodies
    for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext()) {
        result.result += counts(contact, size);
    }
    return result;
}
