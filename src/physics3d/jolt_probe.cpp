// What a character feels of the bodies around it.
#include "physics3d/jolt_types.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <tuple>

using namespace JPH;

namespace
{

// A surface that the way leads into by less than this sine is only being followed.
constexpr float grazing = 0.01f;

struct sighting {
    pni_jolt_surface surface;
    float facing;
    uint32 body, part;

    bool operator<(const sighting& other) const
    {
        return std::tie(surface.distance, facing, body, part) <
               std::tie(other.surface.distance, other.facing, other.body, other.part);
    }
};

// The shape of Jolt's trees depends on its threads, so all hits are gathered, and then put in order.
struct search final : BodyFilter {
    const pni_jolt_probe& probe;
    const pni_jolt_piece& own;
    Array<sighting> found;

    explicit search(const pni_jolt_probe& asked) : probe(asked), own(asked.self->pieces[0])
    {
    }

    bool carries(const pni_jolt_body& body) const
    {
        auto is_carrier = [&](const pni_jolt_piece& piece) { return piece.actor == probe.carrier; };
        return body.jolt->IsDynamic() || std::any_of(body.pieces.begin(), body.pieces.end(), is_carrier);
    }

    bool ShouldCollideLocked(const Body& jolt) const override
    {
        const pni_jolt_body& body = pni_body_of(jolt);
        return !jolt.IsSensor() && &body != probe.self && !probe.self->ignores(body) &&
               jolt.GetCollisionGroup().CanCollide(probe.self->jolt->GetCollisionGroup()) &&
               !(probe.carrier && carries(body)) && !(body.owner && probe.holds(probe.context, body.actor));
    }

    const NarrowPhaseQuery& jolt() const
    {
        return probe.self->world->system->GetNarrowPhaseQueryNoLock();
    }

    Vec3 center() const
    {
        return pni_to_jolt(probe.feet) + Vec3(0, probe.height / 2, 0);
    }

    // Jolt has no capsule without a straight part.
    CapsuleShape capsule(float skin) const
    {
        return {max(probe.height / 2 - probe.radius, 1e-6f), probe.radius - skin};
    }

    void add(BodyID id, SubShapeID part, Vec3Arg point, Vec3Arg normal, float distance, float facing)
    {
        pni_jolt_body& body = *probe.self->world->find(id);
        const pni_jolt_piece& piece = body.piece_at(part);
        if (pni_pieces_meet(piece, own)) {
            float mass = body.jolt->IsDynamic() ? body.traits.mass : 0;
            found.push_back({{&body, piece.actor, mass, mass > 0 && body.constraints.empty(),
                              pni_from_jolt(point), pni_from_jolt(normal), distance},
                             facing,
                             id.GetIndex(),
                             part.GetValue()});
        }
    }

    bool take_first(pni_jolt_surface* hit) const
    {
        if (!found.empty()) {
            *hit = std::min_element(found.begin(), found.end())->surface;
        }
        return !found.empty();
    }
};

Vec3 normal_of(const CollideShapeResult& hit)
{
    return Vec3::sZero() - hit.mPenetrationAxis.NormalizedOr(-Vec3::sAxisY());
}

bool sweep(const pni_jolt_probe* probe, float skin, pn_vec3 direction, float length, pni_jolt_surface* first)
{
    search self(*probe);
    CapsuleShape capsule = self.capsule(skin);
    ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    RShapeCast cast(&capsule, Vec3::sOne(), Mat44::sTranslation(self.center()),
                    pni_to_jolt(direction) * length);
    AllHitCollisionCollector<CastShapeCollector> hits;
    self.jolt().CastShape(cast, settings, self.center(), hits, {}, {}, self);
    for (const ShapeCastResult& hit : hits.mHits) {
        float facing = normal_of(hit).Dot(pni_to_jolt(direction));
        if (facing < -grazing) {
            self.add(hit.mBodyID2, hit.mSubShapeID2, self.center() + hit.mContactPointOn2, normal_of(hit),
                     hit.mFraction * length, facing);
        }
    }
    return self.take_first(first);
}

size_t overlap(const pni_jolt_probe* probe, float margin, pni_jolt_surface* found, size_t room)
{
    search self(*probe);
    CapsuleShape capsule = self.capsule(0);
    CollideShapeSettings settings;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    settings.mMaxSeparationDistance = margin;
    AllHitCollisionCollector<CollideShapeCollector> hits;
    self.jolt().CollideShape(&capsule, Vec3::sOne(), Mat44::sTranslation(self.center()), settings,
                             self.center(), hits, {}, {}, self);
    for (const CollideShapeResult& hit : hits.mHits) {
        self.add(hit.mBodyID2, hit.mSubShapeID2, self.center() + hit.mContactPointOn2, normal_of(hit),
                 -hit.mPenetrationDepth, 0);
    }
    std::sort(self.found.begin(), self.found.end());
    size_t count = min(room, self.found.size());
    for (size_t i = 0; i < count; i++) {
        found[i] = self.found[i].surface;
    }
    return count;
}

bool plumb(const pni_jolt_probe* probe, pn_vec3 from, float length, pni_jolt_surface* first)
{
    search self(*probe);
    RRayCast ray(pni_to_jolt(from), {0, -length, 0});
    AllHitCollisionCollector<CastRayCollector> hits;
    self.jolt().CastRay(ray, {}, hits, {}, {}, self);
    for (const RayCastResult& hit : hits.mHits) {
        Vec3 point = ray.GetPointOnRay(hit.mFraction);
        const Body& body = *probe->self->world->find(hit.mBodyID)->jolt;
        self.add(hit.mBodyID, hit.mSubShapeID2, point,
                 body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point), hit.mFraction * length, 0);
    }
    return self.take_first(first);
}

void shove(const pni_jolt_surface* surface, pn_vec3 direction, float speed, float most)
{
    const Body& body = *surface->body->jolt;
    Vec3 way = pni_to_jolt(direction);
    Vec3 point(surface->point.x, body.GetCenterOfMassPosition().GetY(), surface->point.z);
    Vec3 arm = (point - body.GetCenterOfMassPosition()).Cross(way);
    float give = 1 / surface->mass + arm.Dot(body.GetInverseInertia().Multiply3x3(arm));
    float impulse = min((speed - body.GetPointVelocity(point).Dot(way)) / give, most);
    if (impulse > 0 && surface->body->owner) {
        surface->body->world->bodies().AddImpulse(body.GetID(), impulse * way, point);
    }
}

void arrive(pni_jolt_body* body, pn_vec3 travel, pn_vec3 velocity)
{
    body->pace = velocity;
    body->arrived_step = body->world->steps;
    Mat44 start = body->jolt->GetCenterOfMassTransform().PostTranslated(-pni_to_jolt(travel));
    body->world->contacts.cross_triggers(*body, start);
    body->world->contacts.feel_around(*body);
}

} // namespace

const pni_jolt_probes pni_jolt_probe_table = {sweep, overlap, plumb, shove, arrive};
