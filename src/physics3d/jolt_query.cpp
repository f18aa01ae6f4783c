// Finds bodies, and outlines them.
#include "physics3d/jolt_types.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

using namespace JPH;

namespace
{

/// One of Jolt's collectors, made of a function.
template <typename Base, typename Take> struct collector final : Base {
    Take take;

    explicit collector(Take function) : take(function)
    {
    }

    void AddHit(const typename Base::ResultType& result) override
    {
        take(*this, result);
    }
};

template <typename Base, typename Take> collector<Base, Take> collect(Take take)
{
    return collector<Base, Take>(take);
}

struct search final : BodyFilter {
    const pni_jolt_world& world;
    const pni_jolt_query& query;
    Vec3 start, travel;

    search(const pni_jolt_world& searched, const pni_jolt_query& asked)
        : world(searched), query(asked), start(pni_to_jolt(asked.pose.position)),
          travel(pni_to_jolt(asked.travel))
    {
    }

    bool ShouldCollideLocked(const Body& body) const override
    {
        return (body.GetCollisionGroup().GetGroupID() & query.mask) != 0;
    }

    // Returns whether nothing farther is wanted.
    bool report(BodyID id, SubShapeID part, pni_jolt_hit hit) const
    {
        const pni_jolt_body& body = *world.find(id);
        hit.actor = body.actor;
        hit.piece = &body.piece_at(part);
        hit.trigger = body.jolt->IsSensor();
        return (hit.piece->layer & query.mask) && query.take(query.context, &hit) && query.nearest;
    }

    const NarrowPhaseQuery& jolt() const
    {
        return world.system->GetNarrowPhaseQueryNoLock();
    }

    Mat44 placement() const
    {
        return Mat44::sRotationTranslation(pni_to_jolt(query.pose.rotation), start);
    }
};

// Hits as near as the nearest are kept, so that a tie does not hang on the shape of Jolt's trees.
template <typename Collector> void stop_beyond(Collector& hits, float fraction)
{
    float limit = std::nextafter(max(fraction, FLT_MIN), FLT_MAX);
    hits.UpdateEarlyOutFraction(min(limit, hits.GetEarlyOutFraction()));
}

void cast_ray(const search& self)
{
    RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    auto hits = collect<CastRayCollector>([&](CastRayCollector& collected, const RayCastResult& hit) {
        Vec3 point = self.start + hit.mFraction * self.travel;
        Vec3 normal = collected.GetContext()->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point);
        if (self.report(hit.mBodyID, hit.mSubShapeID2,
                        {0, nullptr, false, hit.mFraction, pni_from_jolt(point), pni_from_jolt(normal)})) {
            stop_beyond(collected, hit.mFraction);
        }
    });
    self.jolt().CastRay(RRayCast(self.start, self.travel), settings, hits, {}, {}, self);
}

void cast_shape(const search& self)
{
    auto hits = collect<CastShapeCollector>([&](CastShapeCollector& collected, const ShapeCastResult& hit) {
        Vec3 point = self.start + hit.mContactPointOn2;
        Vec3 normal = Vec3::sZero() - hit.mPenetrationAxis.NormalizedOr(self.travel.Normalized());
        if (self.report(hit.mBodyID2, hit.mSubShapeID2,
                        {0, nullptr, false, hit.mFraction, pni_from_jolt(point), pni_from_jolt(normal)})) {
            stop_beyond(collected, hit.mFraction);
        }
    });
    ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    RShapeCast cast(pni_to_jolt(self.query.shape), Vec3::sOne(), self.placement(), self.travel);
    self.jolt().CastShape(cast, settings, self.start, hits, {}, {}, self);
}

// A mesh is a surface, and has no inside.
void overlap_point(const search& self)
{
    auto hits = collect<CollidePointCollector>([&](CollidePointCollector&, const CollidePointResult& hit) {
        SubShapeID rest;
        const Shape* leaf =
            self.world.find(hit.mBodyID)->jolt->GetShape()->GetLeafShape(hit.mSubShapeID2, rest);
        if (leaf->GetType() == EShapeType::Convex) {
            self.report(hit.mBodyID, hit.mSubShapeID2, {});
        }
    });
    self.jolt().CollidePoint(self.start, hits, {}, {}, self);
}

void overlap_shape(const search& self)
{
    auto hits = collect<CollideShapeCollector>([&](CollideShapeCollector&, const CollideShapeResult& hit) {
        self.report(hit.mBodyID2, hit.mSubShapeID2, {});
    });
    CollideShapeSettings settings;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    self.jolt().CollideShape(pni_to_jolt(self.query.shape), Vec3::sOne(), self.placement(), settings,
                             self.start, hits, {}, {}, self);
}

void find(const pni_jolt_world* world, const pni_jolt_query* query)
{
    search self(*world, *query);
    if (self.travel == Vec3::sZero()) {
        (query->shape ? overlap_shape : overlap_point)(self);
    } else {
        (query->shape ? cast_shape : cast_ray)(self);
    }
}

// Outlines

void outline_hull(const pni_jolt_survey& survey, const pni_jolt_sight& sight, const TransformedShape& leaf)
{
    const auto& hull = static_cast<const ConvexHullShape&>(*leaf.mShape);
    Mat44 to_world = leaf.GetCenterOfMassTransform().PreScaled(leaf.GetShapeScale());
    for (uint face = 0; face < hull.GetNumFaces(); face++) {
        uint corners[ConvexHullShape::cMaxPointsInHull];
        uint count = hull.GetFaceVertices(face, ConvexHullShape::cMaxPointsInHull, corners);
        for (uint i = 0; i < count; i++) {
            uint next = corners[(i + 1) % count];
            if (corners[i] < next) {
                survey.edge(survey.context, &sight, pni_from_jolt(to_world * hull.GetPoint(corners[i])),
                            pni_from_jolt(to_world * hull.GetPoint(next)));
            }
        }
    }
}

void outline_triangles(const pni_jolt_survey& survey, const pni_jolt_sight& sight,
                       const TransformedShape& leaf)
{
    constexpr int batch = Shape::cGetTrianglesMinTrianglesRequested;
    Shape::GetTrianglesContext context;
    leaf.GetTrianglesStart(context, {pni_to_jolt(survey.near_min), pni_to_jolt(survey.near_max)},
                           Vec3::sZero());
    Float3 corners[3 * batch];
    for (int count; (count = leaf.GetTrianglesNext(context, batch, corners)) > 0;) {
        for (int i = 0; i < 3 * count; i++) {
            survey.edge(survey.context, &sight, pni_from_jolt(Vec3(corners[i])),
                        pni_from_jolt(Vec3(corners[i % 3 == 2 ? i - 2 : i + 1])));
        }
    }
}

void outline(const pni_jolt_survey& survey, const pni_jolt_body& body, const TransformedShape& leaf)
{
    pni_jolt_sight sight = {body.traits.type, body.jolt->IsSensor(), body.jolt->IsActive()};
    switch (leaf.mShape->GetSubType()) {
    case EShapeSubType::Box:
        sight.kind = PNI_JOLT_BOX;
        break;
    case EShapeSubType::Sphere:
        sight.kind = PNI_JOLT_SPHERE;
        break;
    case EShapeSubType::Capsule:
        sight.kind = PNI_JOLT_CAPSULE;
        break;
    case EShapeSubType::Cylinder:
        sight.kind = PNI_JOLT_CYLINDER;
        break;
    case EShapeSubType::ConvexHull:
        return outline_hull(survey, sight, leaf);
    default:
        return outline_triangles(survey, sight, leaf);
    }
    sight.size = pni_from_jolt(leaf.mShape->GetLocalBounds().GetSize());
    sight.pose = {pni_from_jolt(leaf.mShapePositionCOM), pni_from_jolt(leaf.mShapeRotation)};
    survey.primitive(survey.context, &sight);
}

void survey(const pni_jolt_world* world, const pni_jolt_survey* survey)
{
    auto leaves =
        collect<TransformedShapeCollector>([&](TransformedShapeCollector&, const TransformedShape& leaf) {
            outline(*survey, *world->find(leaf.mBodyID), leaf);
        });
    world->system->GetNarrowPhaseQueryNoLock().CollectTransformedShapes(
        {pni_to_jolt(survey->min), pni_to_jolt(survey->max)}, leaves);
}

} // namespace

const pni_jolt_queries pni_jolt_query_table = {find, survey};
