// Keeps a body from tripping where one collider of a floor adjoins the next.
//
// Jolt smooths the edges within a mesh, but meets those of another collider as if they stood free. Such a
// contact is left out if the face that it is on lies flush with, or below, a surface that the body is on.
#include "physics3d/jolt_types.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

using namespace JPH;

namespace
{

constexpr float flush = 2e-3f;       // Metres.
constexpr float parallel = 0.99999f; // The cosine of a quarter of a degree.

// What could hide a face of `met` from `body`. The pieces of a compound have seams among themselves.
struct floors final : BodyFilter {
    const pni_jolt_body &body, &met;

    floors(const pni_jolt_body& moving, const pni_jolt_body& fixed) : body(moving), met(fixed)
    {
    }

    bool ShouldCollideLocked(const Body& jolt) const override
    {
        const pni_jolt_body& floor = pni_body_of(jolt);
        return !jolt.IsDynamic() && !jolt.IsSensor() && (&floor != &met || floor.pieces.size() > 1) &&
               !body.ignores(floor);
    }
};

float reach_in(const pni_jolt_world& world)
{
    return world.system->GetPhysicsSettings().mSpeculativeContactDistance;
}

// Both have the moving body as their first shape. A footing must be about as deep, or two could hide each
// other.
bool hides(const CollideShapeResult& footing, const CollideShapeResult& contact)
{
    Vec3 inward = footing.mPenetrationAxis.NormalizedOr(Vec3::sZero());
    if (footing.mPenetrationDepth < contact.mPenetrationDepth - flush / 2 || inward == Vec3::sZero() ||
        inward.Dot(contact.mPenetrationAxis.NormalizedOr(inward)) > parallel) {
        return false;
    }
    auto is_covered = [&](Vec3 corner) { return inward.Dot(corner - footing.mContactPointOn2) > -flush; };
    bool reaches_below = inward.Dot(contact.mContactPointOn1 - footing.mContactPointOn1) > flush;
    return !reaches_below && !contact.mShape2Face.empty() &&
           std::all_of(contact.mShape2Face.begin(), contact.mShape2Face.end(), is_covered);
}

struct any_floor final : CollideShapeBodyCollector {
    const floors& filter;

    explicit any_floor(const floors& wanted) : filter(wanted)
    {
    }

    void AddHit(const BodyID& id) override
    {
        if (filter.ShouldCollideLocked(*filter.body.world->find(id)->jolt)) {
            ForceEarlyOut();
        }
    }
};

} // namespace

// Of a dynamic body and one that is not, Jolt names the dynamic one first.
bool pni_may_meet_at_seam(const pni_jolt_body& first, const pni_jolt_body& second)
{
    if (second.jolt->IsDynamic() || second.jolt->IsSensor() || !first.jolt->IsDynamic() || first.walks) {
        return false;
    }
    AABox around = first.jolt->GetWorldSpaceBounds();
    around.ExpandBy(Vec3::sReplicate(reach_in(*first.world)));
    floors filter(first, second);
    any_floor search(filter);
    first.world->system->GetBroadPhaseQuery().CollideAABox(around, search);
    return search.ShouldEarlyOut();
}

bool pni_meet_at_seam(const pni_jolt_body& first, const pni_jolt_body& second, RVec3Arg base,
                      CollideShapeResult contact)
{
    // The cast of a fast sphere comes without a face.
    if (contact.mShape2Face.empty()) {
        second.jolt->GetTransformedShape().GetSupportingFace(contact.mSubShapeID2, contact.mPenetrationAxis,
                                                             base, contact.mShape2Face);
    }
    const pni_jolt_world& world = *first.world;
    CollideShapeSettings settings;
    settings.mMaxSeparationDistance = reach_in(world);
    AllHitCollisionCollector<CollideShapeCollector> footings;
    world.system->GetNarrowPhaseQueryNoLock().CollideShape(first.jolt->GetShape(), Vec3::sOne(),
                                                           first.jolt->GetCenterOfMassTransform(), settings,
                                                           base, footings, {}, {}, floors(first, second));
    return std::any_of(footings.mHits.begin(), footings.mHits.end(), [&](const CollideShapeResult& footing) {
        const pni_jolt_piece& floor = world.find(footing.mBodyID2)->piece_at(footing.mSubShapeID2);
        return pni_pieces_meet(first.piece_at(footing.mSubShapeID1), floor) && hides(footing, contact);
    });
}
