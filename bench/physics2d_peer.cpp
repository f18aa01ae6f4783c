// The pile in Box2D alone.
extern "C" {
#include "bench.h"
}

#include <box2d/box2d.h>
#include <vector>

static b2Body* add_box(b2World& world, int index)
{
    pile_box box = pile_box_at(index);
    b2BodyDef def;
    def.type = index < PILE_WALLS ? b2_staticBody : b2_dynamicBody;
    def.position.Set(box.position.x, box.position.y);
    def.angularDamping = 0.3f;
    b2Body* body = world.CreateBody(&def);

    b2PolygonShape shape;
    shape.SetAsBox(box.size.x / 2, box.size.y / 2);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0.3f;
    fixture.restitution = 0.3f;
    body->CreateFixture(&fixture);
    return body;
}

measurement box2d_pile(int size)
{
    b2World world({0, 9.8f});
    std::vector<b2Body*> boxes(static_cast<size_t>(size) + PILE_WALLS);
    for (size_t i = 0; i < boxes.size(); i++) {
        boxes[i] = add_box(world, static_cast<int>(i));
    }

    double start = 0;
    for (int tick = 0; tick < PILE_SETTLING_TICKS + PILE_TIMED_TICKS; tick++) {
        start = tick == PILE_SETTLING_TICKS ? milliseconds_now() : start;
        world.Step(1.0f / 60, 8, 3);
    }
    measurement result = {(milliseconds_now() - start) / double{PILE_TIMED_TICKS}, 0};
    for (const b2Body* box : boxes) {
        result.result += box->GetPosition().y;
    }
    return result;
}
