// Bodies and their fixtures.
#include "physics2d/adapter_types.h"

namespace
{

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

// Holds whichever of Box2D's shapes is asked for.
class AnyShape
{
public:
    const b2Shape* from(const pni_b2_shape& shape)
    {
        const pn_vec2* points = shape.points;
        switch (shape.kind) {
        case PNI_B2_CIRCLE:
            circle.m_p = ::to_box2d(points[0]);
            circle.m_radius = shape.radius;
            return &circle;
        case PNI_B2_EDGE:
            edge.SetOneSided(::to_box2d(points[0]), ::to_box2d(points[1]), ::to_box2d(points[2]),
                             ::to_box2d(points[3]));
            return &edge;
        case PNI_B2_BOX:
            polygon.SetAsBox(points[0].x, points[0].y);
            return &polygon;
        default:
            set_polygon(points, shape.count);
            return &polygon;
        }
    }

private:
    b2CircleShape circle;
    b2EdgeShape edge;
    b2PolygonShape polygon;

    // Box2D's own Set welds corners and builds a hull, and asserts on what is left of a thin piece.
    void set_polygon(const pn_vec2* points, int count)
    {
        polygon.m_count = count;
        for (int i = 0; i < count; i++) {
            polygon.m_vertices[i] = ::to_box2d(points[i]);
            polygon.m_normals[i] = b2Cross(::to_box2d(points[(i + 1) % count]) - polygon.m_vertices[i], 1.0f);
            polygon.m_normals[i].Normalize();
        }
        b2MassData mass;
        polygon.ComputeMass(&mass, 1);
        polygon.m_centroid = mass.center;
    }
};

// Nothing else makes Box2D look for new pairs before it solves the next step.
void ask_for_pairs(b2Body* body)
{
    body->SetTransform(body->GetPosition(), body->GetAngle());
}

struct Waker final : b2QueryCallback {
    bool ReportFixture(b2Fixture* fixture) override
    {
        fixture->GetBody()->SetAwake(true);
        return true;
    }
};

} // namespace

pni_b2_mass pni_b2_weigh(const pni_b2_shape* shapes, size_t count, float density)
{
    b2MassData sum = {0, {0, 0}, 0};
    for (size_t i = 0; i < count; i++) {
        b2MassData part;
        AnyShape().from(shapes[i])->ComputeMass(&part, density);
        sum.mass += part.mass;
        sum.center += part.mass * part.center;
        sum.I += part.I;
    }
    if (sum.mass > 0) {
        sum.center *= 1.0f / sum.mass;
    }
    return {sum.mass, from_box2d(sum.center), sum.I};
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
    return reinterpret_cast<pni_b2_body*>(unwrap(world)->CreateBody(&body));
}

void pni_b2_body_add_fixture(pni_b2_body* body, const pni_b2_shape* shape, pni_b2_fixture_def def)
{
    AnyShape any;
    b2FixtureDef fixture;
    fixture.shape = any.from(*shape);
    fixture.friction = def.friction;
    fixture.restitution = def.restitution;
    fixture.isSensor = def.sensor;
    fixture.filter.categoryBits = def.category;
    fixture.filter.maskBits = def.mask;
    fixture.userData.pointer =
        def.piece * PNI_FIXTURE_PIECE | def.one_way * PNI_FIXTURE_ONE_WAY | def.tile * PNI_FIXTURE_TILE;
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

void pni_b2_body_set_type(pni_b2_body* body, pn_body_type type)
{
    unwrap(body)->SetType(to_box2d(type));
    ask_for_pairs(unwrap(body));
}

void pni_b2_body_set_one_way(pni_b2_body* body, bool one_way)
{
    for (b2Fixture* fixture = unwrap(body)->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        uintptr_t& flags = fixture->GetUserData().pointer;
        flags = one_way && !fixture->IsSensor() ? flags | PNI_FIXTURE_ONE_WAY : flags & ~PNI_FIXTURE_ONE_WAY;
    }
    pni_b2_body_wake_all_near(body);
}

void pni_b2_body_destroy(pni_b2_body* body)
{
    unwrap(body)->GetWorld()->DestroyBody(unwrap(body));
}

void pni_b2_body_set_mass(pni_b2_body* body, pni_b2_mass mass, bool fixed_rotation)
{
    b2Vec2 center = to_box2d(mass.center);
    b2MassData data = {mass.mass, center,
                       b2Max(mass.inertia, mass.mass * b2Dot(center, center) * PNI_B2_LEAST_INERTIA_RATIO)};
    b2Vec2 velocity = unwrap(body)->GetLinearVelocity();
    unwrap(body)->SetFixedRotation(fixed_rotation);
    if (mass.mass > 0) {
        unwrap(body)->SetMassData(&data);
    } else {
        unwrap(body)->ResetMassData();
    }
    unwrap(body)->SetLinearVelocity(velocity);
}

void pni_b2_body_refilter(pni_b2_body* body)
{
    for (b2Fixture* fixture = unwrap(body)->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        fixture->Refilter();
    }
    ask_for_pairs(unwrap(body));
    pni_b2_body_wake_all_near(body);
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

bool pni_b2_body_awake(const pni_b2_body* body)
{
    return unwrap(body)->IsAwake();
}

pn_vec2 pni_b2_body_world_point(const pni_b2_body* body, pn_vec2 local_point)
{
    return from_box2d(unwrap(body)->GetWorldPoint(to_box2d(local_point)));
}

pn_vec2 pni_b2_body_world_vector(const pni_b2_body* body, pn_vec2 local_vector)
{
    return from_box2d(unwrap(body)->GetWorldVector(to_box2d(local_vector)));
}

pn_vec2 pni_b2_body_local_point(const pni_b2_body* body, pn_vec2 point)
{
    return from_box2d(unwrap(body)->GetLocalPoint(to_box2d(point)));
}

pn_vec2 pni_b2_body_velocity_at(const pni_b2_body* body, pn_vec2 point)
{
    return from_box2d(unwrap(body)->GetLinearVelocityFromWorldPoint(to_box2d(point)));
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

void pni_b2_body_set_linear_damping(pni_b2_body* body, float damping)
{
    unwrap(body)->SetLinearDamping(damping);
}

void pni_b2_body_allow_sleep(pni_b2_body* body, bool allowed)
{
    unwrap(body)->SetSleepingAllowed(allowed);
}

void pni_b2_body_add_force(pni_b2_body* body, pn_vec2 force)
{
    unwrap(body)->ApplyForceToCenter(to_box2d(force), true);
}

void pni_b2_body_add_torque(pni_b2_body* body, float torque)
{
    unwrap(body)->ApplyTorque(torque, true);
}

void pni_b2_body_wake(pni_b2_body* body)
{
    unwrap(body)->SetAwake(true);
}

void pni_b2_body_sleep(pni_b2_body* body)
{
    unwrap(body)->SetAwake(false);
}

void pni_b2_body_wake_all_near(pni_b2_body* body)
{
    Waker waker;
    b2Body* self = unwrap(body);
    for (b2Fixture* fixture = self->GetFixtureList(); fixture && self->IsEnabled();
         fixture = fixture->GetNext()) {
        self->GetWorld()->QueryAABB(&waker, fixture->GetAABB(0));
    }
}

bool pni_b2_body_finite(const pni_b2_body* body)
{
    const b2Body* self = unwrap(body);
    return self->GetPosition().IsValid() && self->GetLinearVelocity().IsValid() &&
           b2IsValid(self->GetAngle() + self->GetAngularVelocity());
}

// Becoming static is the only way to clear the velocity of a static body, and it drops every contact.
void pni_b2_body_restore(pni_b2_body* body, pni_pose pose)
{
    b2BodyType type = unwrap(body)->GetType();
    pni_b2_body_set_pose(body, pose);
    unwrap(body)->SetType(b2_kinematicBody);
    unwrap(body)->SetType(b2_staticBody);
    unwrap(body)->SetType(type);
}
