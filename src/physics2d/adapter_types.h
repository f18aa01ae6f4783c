// What the C++ files of the adapter share.
#pragma once

#include "physics2d/adapter.h"

#include <box2d/box2d.h>

static_assert(PNI_B2_SLOP == b2_linearSlop && PNI_B2_MAX_TRANSLATION == b2_maxTranslation &&
              PNI_B2_MAX_CORNERS == b2_maxPolygonVertices);

/// The bits of a fixture's user data.
enum : uintptr_t {
    PNI_FIXTURE_PIECE = 1 << 0,
    PNI_FIXTURE_ONE_WAY = 1 << 1,
    PNI_FIXTURE_TILE = 1 << 2,
};

inline bool is(b2Fixture* fixture, uintptr_t flag)
{
    return (fixture->GetUserData().pointer & flag) != 0;
}

inline void* owner_of(b2Fixture* fixture)
{
    return reinterpret_cast<void*>(fixture->GetBody()->GetUserData().pointer);
}

inline b2Vec2 to_box2d(pn_vec2 vector)
{
    return {vector.x, vector.y};
}

inline pn_vec2 from_box2d(b2Vec2 vector)
{
    return {vector.x, vector.y};
}

inline b2Body* unwrap(pni_b2_body* body)
{
    return reinterpret_cast<b2Body*>(body);
}

inline const b2Body* unwrap(const pni_b2_body* body)
{
    return reinterpret_cast<const b2Body*>(body);
}

b2World* unwrap(pni_b2_world* world);
const b2World* unwrap(const pni_b2_world* world);

/// Whether a normal that points away from the fixture is on a side from which it is solid.
bool pni_b2_faces(b2Fixture* fixture, b2Vec2 normal);
