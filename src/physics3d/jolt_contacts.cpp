// Turns Jolt's contacts into touches between bodies.
//
// Jolt reports each patch of a contact by itself, from any thread, and forgets those of bodies that sleep. So
// the reports are sorted after the step, and a touch ends only when Jolt has looked for it and found nothing.
//
// A character moves after the step, so Jolt sees it where it was. It looks for its touches by itself.
#include "physics3d/jolt_types.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <tuple>

using namespace JPH;

namespace
{

struct link_place {
    pni_jolt_body* body;
    size_t index; ///< Past the end if they do not touch.

    bool exists() const
    {
        return index < body->links.size();
    }
};

// A floor has many links, and what lies on it has few.
link_place find_link(pni_jolt_body& a, pni_jolt_body& b)
{
    link_place place = {a.links.size() <= b.links.size() ? &a : &b, 0};
    const pni_jolt_body* other = place.body == &a ? &b : &a;
    while (place.exists() && place.body->links[place.index].other != other) {
        place.index++;
    }
    return place;
}

void drop_link(pni_jolt_body& body, size_t index)
{
    pni_jolt_link last = body.links.back();
    body.links.pop_back();
    if (index < body.links.size()) {
        body.links[index] = last;
        last.other->links[last.twin].twin = index;
    }
}

bool is_compound(const Body& body)
{
    return !body.GetUseManifoldReduction();
}

void combine_surfaces(const Body& first, const Body& second, const ContactManifold& manifold,
                      ContactSettings& settings)
{
    if (is_compound(first) || is_compound(second)) {
        const pni_jolt_piece& a = pni_body_of(first).piece_at(manifold.mSubShapeID1);
        const pni_jolt_piece& b = pni_body_of(second).piece_at(manifold.mSubShapeID2);
        settings.mCombinedFriction = std::sqrt(a.friction * b.friction);
        settings.mCombinedRestitution = max(a.bounciness, b.bounciness);
    }
}

Vec3 middle_of(const ContactManifold& manifold)
{
    Vec3 sum = Vec3::sZero();
    for (uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); i++) {
        sum += manifold.mRelativeContactPointsOn1[i] + manifold.mRelativeContactPointsOn2[i];
    }
    return manifold.mBaseOffset + sum / static_cast<float>(2 * manifold.mRelativeContactPointsOn1.size());
}

Vec3 velocity_at(const pni_jolt_body& body, Vec3Arg point)
{
    return body.walks ? pni_to_jolt(body.pace) : body.jolt->GetPointVelocity(point);
}

pni_jolt_touch first_touch(const pni_jolt_body& a, const pni_jolt_body& b, const SubShapeIDPair& pair,
                           Vec3Arg point, Vec3Arg toward_b)
{
    return {
        {a.actor, b.actor},
        a.jolt->IsSensor() || b.jolt->IsSensor(),
        true,
        {a.piece_at(pair.GetSubShapeID1()).actor, b.piece_at(pair.GetSubShapeID2()).actor},
        pni_from_jolt(point),
        pni_from_jolt(Vec3::sZero() - toward_b),
        pni_from_jolt(velocity_at(a, point) - velocity_at(b, point)),
    };
}

// One that moves with a body may be keeping pace with what would seem to cross it.
struct crossable_triggers final : BroadPhaseLayerFilter, BodyFilter {
    const pni_jolt_body& body;

    explicit crossable_triggers(const pni_jolt_body& crossing) : body(crossing)
    {
    }

    using BodyFilter::ShouldCollide;

    bool ShouldCollide(BroadPhaseLayer tree) const override
    {
        return (tree.GetValue() & PNI_JOLT_TRIGGER) != 0;
    }

    bool ShouldCollideLocked(const Body& jolt) const override
    {
        const pni_jolt_body& trigger = pni_body_of(jolt);
        bool moves = trigger.traits.type != PN_BODY_STATIC &&
                     (jolt.IsActive() || trigger.awake_step == body.world->steps);
        return !moves && !body.ignores(trigger);
    }
};

// Only a loose body may have come and gone between two arrivals of a character.
bool is_left_to_character(const pni_jolt_body& a, const pni_jolt_body& b)
{
    const pni_jolt_body& other = a.walks ? b : a;
    return (a.walks || b.walks) && (other.walks || !other.jolt->IsDynamic());
}

// Of two characters, the one that moves second says whether they touch.
struct felt_bodies final : BodyFilter {
    const pni_jolt_body& body;

    explicit felt_bodies(const pni_jolt_body& feeling) : body(feeling)
    {
    }

    bool judges(const pni_jolt_body& other) const
    {
        return !other.walks || other.arrived_step == body.arrived_step;
    }

    bool ShouldCollideLocked(const Body& jolt) const override
    {
        const pni_jolt_body& other = pni_body_of(jolt);
        return judges(other) && !body.ignores(other);
    }
};

// Body by body, and the deepest first. Its points are relative to the body's centre of mass.
Array<CollideShapeResult> surroundings_of(const felt_bodies& filter, float reach)
{
    const Body& jolt = *filter.body.jolt;
    CollideShapeSettings settings;
    settings.mMaxSeparationDistance = reach;
    AllHitCollisionCollector<CollideShapeCollector> hits;
    filter.body.world->system->GetNarrowPhaseQueryNoLock().CollideShape(
        jolt.GetShape(), Vec3::sOne(), jolt.GetCenterOfMassTransform(), settings,
        jolt.GetCenterOfMassPosition(), hits, {}, {}, filter);
    auto rank = [](const CollideShapeResult& hit) {
        return std::make_tuple(hit.mBodyID2, -hit.mPenetrationDepth, hit.mSubShapeID2.GetValue());
    };
    std::sort(hits.mHits.begin(), hits.mHits.end(),
              [&](const CollideShapeResult& a, const CollideShapeResult& b) { return rank(a) < rank(b); });
    return std::move(hits.mHits);
}

} // namespace

bool pni_jolt_body::ignores(const pni_jolt_body& other) const
{
    return (traits.family && traits.family == other.traits.family) ||
           std::find(ignored.begin(), ignored.end(), &other) != ignored.end();
}

ValidateResult pni_jolt_contacts::OnContactValidate(const Body& first, const Body& second, RVec3Arg base,
                                                    const CollideShapeResult& result)
{
    const pni_jolt_body& a = pni_body_of(first);
    const pni_jolt_body& b = pni_body_of(second);
    if (a.ignores(b)) {
        return ValidateResult::RejectAllContactsForThisBodyPair;
    }
    bool may_be_seam = pni_may_meet_at_seam(a, b);
    if (!may_be_seam && !is_compound(first) && !is_compound(second)) {
        return ValidateResult::AcceptAllContactsForThisBodyPair;
    }
    bool meet = pni_pieces_meet(a.piece_at(result.mSubShapeID1), b.piece_at(result.mSubShapeID2)) &&
                !(may_be_seam && pni_meet_at_seam(a, b, base, result));
    return meet ? ValidateResult::AcceptContact : ValidateResult::RejectContact;
}

void pni_jolt_contacts::OnContactPersisted(const Body& first, const Body& second,
                                           const ContactManifold& manifold, ContactSettings& settings)
{
    // Jolt still knows the contacts of a body that has just left, and takes them for those of the next to
    // have its id.
    if (some_returned) {
        OnContactAdded(first, second, manifold, settings);
    } else {
        combine_surfaces(first, second, manifold, settings);
    }
}

void pni_jolt_contacts::OnContactAdded(const Body& first, const Body& second, const ContactManifold& manifold,
                                       ContactSettings& settings)
{
    combine_surfaces(first, second, manifold, settings);
    pni_jolt_body& a = pni_body_of(first);
    pni_jolt_body& b = pni_body_of(second);
    if (is_left_to_character(a, b) || find_link(a, b).exists()) {
        return;
    }
    SubShapeIDPair pair(first.GetID(), manifold.mSubShapeID1, second.GetID(), manifold.mSubShapeID2);
    pni_jolt_touch touch = first_touch(a, b, pair, middle_of(manifold), manifold.mWorldSpaceNormal);
    std::lock_guard<std::mutex> lock(mutex);
    met.push_back({pair, touch});
}

void pni_jolt_contacts::OnContactRemoved(const SubShapeIDPair& pair)
{
    std::lock_guard<std::mutex> lock(mutex);
    parted.push_back(pair);
}

void pni_jolt_contacts::begin(pni_jolt_body& first, pni_jolt_body& second, const pni_jolt_touch& touch)
{
    first.links.push_back({&second, second.links.size()});
    second.links.push_back({&first, first.links.size() - 1});
    touches.push_back(touch);
    count++;
}

void pni_jolt_contacts::end(pni_jolt_body& body, size_t link)
{
    auto [other, twin] = body.links[link];
    drop_link(body, link);
    drop_link(*other, twin);
    touches.push_back({{body.actor, other->actor}, body.jolt->IsSensor() || other->jolt->IsSensor(), false});
    count--;
}

void pni_jolt_contacts::end_all(pni_jolt_body& body)
{
    while (!body.links.empty()) {
        end(body, body.links.size() - 1);
    }
}

void pni_jolt_contacts::cross_triggers(pni_jolt_body& body, Mat44Arg start)
{
    // What it only just reaches is left to the next step, which might not agree that they touch.
    constexpr float doubt = 1e-3f;
    Vec3 travel = body.jolt->GetCenterOfMassPosition() - start.GetTranslation();
    if (travel.Length() <= doubt) {
        return;
    }
    RShapeCast cast(body.jolt->GetShape(), Vec3::sOne(), start, travel - doubt * travel.Normalized());
    crossable_triggers filter(body);
    AllHitCollisionCollector<CastShapeCollector> hits;
    body.world->system->GetNarrowPhaseQueryNoLock().CastShape(cast, {}, start.GetTranslation(), hits, filter,
                                                              {}, filter);
    auto rank = [](const ShapeCastResult& hit) {
        return std::make_tuple(hit.mFraction, hit.mBodyID2, hit.mSubShapeID1.GetValue());
    };
    std::sort(hits.mHits.begin(), hits.mHits.end(),
              [&](const ShapeCastResult& a, const ShapeCastResult& b) { return rank(a) < rank(b); });
    for (const ShapeCastResult& hit : hits.mHits) {
        pni_jolt_body& trigger = *body.world->find(hit.mBodyID2);
        if (hit.mFraction > 0 && pni_pieces_meet(body.piece_at(hit.mSubShapeID1), trigger.pieces[0]) &&
            !find_link(body, trigger).exists()) {
            SubShapeIDPair pair(body.jolt->GetID(), hit.mSubShapeID1, hit.mBodyID2, hit.mSubShapeID2);
            begin(body, trigger,
                  first_touch(body, trigger, pair, start.GetTranslation() + hit.mContactPointOn2,
                              hit.mPenetrationAxis.NormalizedOr(travel.Normalized())));
            body.unsure = true;
        }
    }
}

void pni_jolt_contacts::feel_around(pni_jolt_body& body)
{
    // A touch ends a little farther out than it begins, or rounding could do both in every tick.
    constexpr float slack = 1e-3f;
    float reach = body.world->system->GetPhysicsSettings().mSpeculativeContactDistance;
    felt_bodies filter(body);
    Array<const pni_jolt_body*> near;
    for (const CollideShapeResult& hit : surroundings_of(filter, reach + slack)) {
        pni_jolt_body& other = *body.world->find(hit.mBodyID2);
        float gap = -hit.mPenetrationDepth - (other.jolt->IsSensor() ? 0 : reach);
        if (gap > slack || !pni_pieces_meet(body.pieces[0], other.piece_at(hit.mSubShapeID2))) {
            continue;
        }
        near.push_back(&other);
        if (gap <= 0 && !find_link(body, other).exists()) {
            SubShapeIDPair pair(body.jolt->GetID(), hit.mSubShapeID1, hit.mBodyID2, hit.mSubShapeID2);
            begin(body, other,
                  first_touch(body, other, pair, body.jolt->GetCenterOfMassPosition() + hit.mContactPointOn2,
                              hit.mPenetrationAxis.NormalizedOr(-Vec3::sAxisY())));
        }
    }
    for (size_t i = body.links.size(); i-- > 0;) {
        const pni_jolt_body* other = body.links[i].other;
        if (filter.judges(*other) && std::find(near.begin(), near.end(), other) == near.end()) {
            end(body, i);
        }
    }
}

void pni_jolt_contacts::end_if_apart(pni_jolt_body& body, size_t link)
{
    pni_jolt_body& other = *body.links[link].other;
    const pni_jolt_world& world = *body.world;
    if (body.walks || other.walks ||
        world.system->WereBodiesInContact(body.jolt->GetID(), other.jolt->GetID())) {
        return;
    }
    if (body.awake_step == world.steps || other.awake_step == world.steps) {
        end(body, link);
    } else {
        body.unsure = true;
        other.unsure = true;
    }
}

void pni_jolt_contacts::conclude(pni_jolt_world& world, const Array<pni_jolt_body*>& stirred)
{
    // Stable, since a fast body may report the same pair twice, and those two come in a fixed order.
    std::stable_sort(met.begin(), met.end(),
                     [](const meeting& a, const meeting& b) { return a.pair < b.pair; });
    for (const meeting& each : met) {
        pni_jolt_body& first = *world.find(each.pair.GetBody1ID());
        pni_jolt_body& second = *world.find(each.pair.GetBody2ID());
        if (!find_link(first, second).exists()) {
            begin(first, second, each.touch);
        }
    }
    met.clear();
    some_left = some_returned = false;

    for (pni_jolt_body* body : stirred) {
        for (size_t i = 0; body->unsure && i < body->links.size(); i++) {
            parted.push_back({body->jolt->GetID(), {}, body->links[i].other->jolt->GetID(), {}});
        }
        body->unsure = false;
    }
    std::sort(parted.begin(), parted.end());
    for (const SubShapeIDPair& pair : parted) {
        pni_jolt_body* first = world.find(pair.GetBody1ID());
        pni_jolt_body* second = world.find(pair.GetBody2ID());
        link_place place = first && second ? find_link(*first, *second) : link_place{};
        if (place.body && place.exists()) {
            end_if_apart(*place.body, place.index);
        }
    }
    parted.clear();
}
