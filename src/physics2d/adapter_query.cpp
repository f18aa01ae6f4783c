// Rays, areas, and what the debug overlay shows.
#include "physics2d/adapter_types.h"

#include <box2d/b2_distance.h>

namespace
{

// What b2Distance may leave between shapes that touch.
constexpr float touching = 10 * b2_epsilon;

uint16_t category_of(const b2Fixture* fixture)
{
    return fixture->GetFilterData().categoryBits;
}

bool is_in_another_piece(b2Fixture* piece, b2Vec2 point)
{
    if (!is(piece, PNI_FIXTURE_PIECE) || piece->GetType() != b2Shape::e_polygon) {
        return false;
    }
    for (b2Fixture* other = piece->GetBody()->GetFixtureList(); other; other = other->GetNext()) {
        if (category_of(other) == category_of(piece) && other->TestPoint(point)) {
            return true;
        }
    }
    return false;
}

struct RayListener final : b2RayCastCallback {
    b2Vec2 origin = {0, 0};
    uint16_t mask = 0;
    pni_b2_hit_fn* on_hit = nullptr;
    void* context = nullptr;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal,
                        float fraction) override
    {
        constexpr float ignore = -1;
        if (!(category_of(fixture) & mask) || is_in_another_piece(fixture, origin) ||
            (is(fixture, PNI_FIXTURE_ONE_WAY) && !pni_b2_faces(fixture, normal))) {
            return ignore;
        }
        pni_b2_hit hit = {owner_of(fixture), category_of(fixture), is(fixture, PNI_FIXTURE_PIECE),
                          from_box2d(point), from_box2d(normal),   fraction};
        return on_hit(context, &hit);
    }
};

template <typename Visit> void each_near(const b2World* world, const b2AABB& box, uint16_t mask, Visit visit)
{
    struct Listener final : b2QueryCallback {
        uint16_t categories = 0;
        Visit* found = nullptr;

        bool ReportFixture(b2Fixture* fixture) override
        {
            if (category_of(fixture) & categories) {
                (*found)(fixture);
            }
            return true;
        }
    } listener;
    listener.categories = mask;
    listener.found = &visit;
    world->QueryAABB(&listener, box);
}

// The radius of a polygon or an edge is only its skin.
float true_radius(const b2Shape* shape)
{
    return shape->GetType() == b2Shape::e_circle ? shape->m_radius : 0;
}

bool reaches(const b2Vec2* corners, int count, float radius, b2Fixture* fixture)
{
    b2DistanceInput input;
    input.proxyA.Set(corners, count, 0);
    input.proxyB.Set(fixture->GetShape(), 0);
    input.transformA.SetIdentity();
    input.transformB = fixture->GetBody()->GetTransform();
    input.useRadii = false;
    b2SimplexCache cache = {};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    return output.distance <= radius + true_radius(fixture->GetShape()) + touching ||
           fixture->TestPoint(corners[0]);
}

pni_b2_sighting sighting_of(b2Fixture* fixture)
{
    b2DistanceProxy outline;
    outline.Set(fixture->GetShape(), 0);
    pni_b2_sighting seen = {
        owner_of(fixture), category_of(fixture), outline.m_count, {}, true_radius(fixture->GetShape())};
    for (int i = 0; i < seen.count; i++) {
        seen.corners[i] = from_box2d(fixture->GetBody()->GetWorldPoint(outline.m_vertices[i]));
    }
    return seen;
}

} // namespace

void pni_b2_world_cast(const pni_b2_world* world, pn_vec2 from, pn_vec2 to, uint16_t mask,
                       pni_b2_hit_fn* on_hit, void* context)
{
    RayListener listener;
    listener.origin = to_box2d(from);
    listener.mask = mask;
    listener.on_hit = on_hit;
    listener.context = context;
    unwrap(world)->RayCast(&listener, to_box2d(from), to_box2d(to));
}

void pni_b2_world_overlap(const pni_b2_world* world, const pni_b2_area* area, uint16_t mask,
                          void (*visit)(void* context, void* owner), void* context)
{
    b2Vec2 corners[PNI_B2_MAX_CORNERS] = {};
    b2Vec2 reach = {area->radius, area->radius};
    b2AABB box = {to_box2d(area->corners[0]), to_box2d(area->corners[0])};
    for (int i = 0; i < area->count; i++) {
        corners[i] = to_box2d(area->corners[i]);
        box.Combine({corners[i] - reach, corners[i] + reach});
    }
    each_near(unwrap(world), box, mask, [&](b2Fixture* fixture) {
        if (reaches(corners, area->count, area->radius, fixture)) {
            visit(context, owner_of(fixture));
        }
    });
}

void pni_b2_world_survey(const pni_b2_world* world, pn_vec2 min, pn_vec2 max, uint16_t mask,
                         void (*visit)(void* context, const pni_b2_sighting* seen), void* context)
{
    each_near(unwrap(world), {to_box2d(min), to_box2d(max)}, mask, [&](b2Fixture* fixture) {
        pni_b2_sighting seen = sighting_of(fixture);
        visit(context, &seen);
    });
}

void pni_b2_world_contacts(const pni_b2_world* world,
                           void (*visit)(void* context, pn_vec2 point, pn_vec2 normal), void* context)
{
    for (const b2Contact* contact = unwrap(world)->GetContactList(); contact; contact = contact->GetNext()) {
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        int count = contact->IsTouching() && contact->IsEnabled() ? contact->GetManifold()->pointCount : 0;
        for (int i = 0; i < count; i++) {
            visit(context, from_box2d(manifold.points[i]), from_box2d(manifold.normal));
        }
    }
}
