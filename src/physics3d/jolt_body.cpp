// Bodies: what they are made of, where they are and how they move.
#include "physics3d/jolt_types.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

using namespace JPH;

namespace
{

constexpr float most_spin = 40 * JPH_PI; // Twenty turns a second, for wheels.
constexpr uint all_axes = 0b111;

// Added one by one, bodies make the trees deep.
void tidy_now_and_then(pni_jolt_world& world)
{
    if (++world.untidy > 256 + world.system->GetNumBodies() / 8) {
        world.system->OptimizeBroadPhase();
        world.untidy = 0;
    }
}

void wake(const pni_jolt_body& body)
{
    if (body.jolt->IsInBroadPhase() && !body.jolt->IsStatic()) {
        body.world->bodies().ActivateBody(body.jolt->GetID());
    }
}

// A trigger holds nothing up, and once it is awake it finds the sleepers by itself.
void disturb(pni_jolt_body& body)
{
    wake(body);
    if (body.jolt->IsSensor()) {
        return;
    }
    for (const pni_jolt_link& link : body.links) {
        if (!link.other->jolt->IsActive()) {
            wake(*link.other);
        }
    }
    body.wake_joined();
    if (body.jolt->IsStatic() && !body.disturbed) {
        body.disturbed = true;
        body.world->disturbed.push_back(body.jolt->GetID());
    }
}

pni_jolt_body* create(pni_jolt_world* world, pni_jolt_body_def def)
{
    if (!world->make_room_for_body()) {
        return nullptr;
    }
    auto* body = new pni_jolt_body{world, nullptr, def.owner, def.actor};
    body->walks = def.walks;
    body->traits.type = PN_BODY_STATIC;
    body->reported = pni_to_jolt(def.pose.rotation);
    BodyCreationSettings settings(new EmptyShape, pni_to_jolt(def.pose.position), body->reported,
                                  EMotionType::Static, PNI_JOLT_STATIC);
    settings.mUserData = reinterpret_cast<uintptr_t>(body);
    settings.mAllowDynamicOrKinematic = true;
    settings.mIsSensor = def.trigger;
    settings.mCollideKinematicVsNonDynamic = def.trigger;
    settings.mMaxAngularVelocity = most_spin;
    body->jolt = world->bodies().CreateBody(settings);
    return body;
}

pni_jolt_motion motion(const pni_jolt_body* body)
{
    const Body& jolt = *body->jolt;
    if (!jolt.IsInBroadPhase()) {
        return body->kept_motion;
    }
    return {pni_from_jolt(jolt.GetLinearVelocity()), pni_from_jolt(jolt.GetAngularVelocity())};
}

bool is_zero(pni_jolt_motion motion)
{
    return pni_to_jolt(motion.linear) == Vec3::sZero() && pni_to_jolt(motion.angular) == Vec3::sZero();
}

bool is_pinned(const pni_jolt_traits& traits)
{
    return traits.type == PN_BODY_DYNAMIC && (traits.locked_position & traits.locked_rotation) == all_axes;
}

// Jolt would put a slow lift to sleep.
void allow_sleep(pni_jolt_body& body)
{
    bool is_driven = body.jolt->IsKinematic() && !is_zero(motion(&body));
    body.jolt->SetAllowSleeping(!body.traits.stay_awake && !is_driven);
}

void set_motion(pni_jolt_body* body, pni_jolt_motion motion)
{
    Body& jolt = *body->jolt;
    if (!jolt.IsInBroadPhase()) {
        body->kept_motion = motion;
    } else if (!jolt.IsStatic() && !is_pinned(body->traits)) {
        jolt.SetLinearVelocityClamped(pni_to_jolt(motion.linear));
        jolt.SetAngularVelocityClamped(pni_to_jolt(motion.angular));
        allow_sleep(*body);
        if (!is_zero(motion)) {
            wake(*body);
        }
    }
}

void set_simulated(pni_jolt_body* body, bool simulated)
{
    pni_jolt_world& world = *body->world;
    if (simulated == body->jolt->IsInBroadPhase()) {
        return;
    }
    if (simulated) {
        world.bodies().AddBody(body->jolt->GetID(), EActivation::DontActivate);
        world.contacts.some_returned |= world.contacts.some_left;
        world.bodies().InvalidateContactCache(body->jolt->GetID());
        set_motion(body, body->kept_motion);
        disturb(*body);
        tidy_now_and_then(world);
    } else {
        body->sever_constraints();
        disturb(*body);
        world.contacts.end_all(*body);
        body->kept_motion = motion(body);
        world.contacts.some_left = true;
        world.bodies().RemoveBody(body->jolt->GetID());
    }
}

bool is_simulated(const pni_jolt_body* body)
{
    return body->jolt->IsInBroadPhase();
}

void forget_one(Array<pni_jolt_body*>& list, const pni_jolt_body* body)
{
    auto* found = std::find(list.begin(), list.end(), body);
    if (found != list.end()) {
        list.erase(found);
    }
}

void destroy(pni_jolt_body* body)
{
    set_simulated(body, false);
    for (pni_jolt_body* other : body->ignored) {
        forget_one(other->ignored, body);
    }
    if (body->pushed) {
        forget_one(body->world->pushed, body);
    }
    body->world->bodies().DestroyBody(body->jolt->GetID());
    delete body;
}

// NULL if Jolt's 32 bits cannot name every triangle of every piece.
RefConst<Shape> join(const pni_jolt_piece* pieces, size_t count)
{
    if (count == 0) {
        return new EmptyShape;
    }
    // Of one piece, Jolt makes no compound.
    StaticCompoundShapeSettings compound;
    for (size_t i = 0; i < count; i++) {
        compound.AddShape(pni_to_jolt(pieces[i].pose.position), pni_to_jolt(pieces[i].pose.rotation),
                          pni_to_jolt(pieces[i].shape), static_cast<uint32>(i));
    }
    Shape::ShapeResult result = compound.Create();
    return result.IsValid() ? result.Get() : nullptr;
}

// The body holds its old shapes, so none of the new ones can have the address of one.
bool has_form(const pni_jolt_body& body, pn_vec3 center_offset, const pni_jolt_piece* pieces, size_t count)
{
    auto same = [](const pni_jolt_piece& a, const pni_jolt_piece& b) {
        return a.shape == b.shape && pni_to_jolt(a.pose.position) == pni_to_jolt(b.pose.position) &&
               pni_to_jolt(a.pose.rotation) == pni_to_jolt(b.pose.rotation);
    };
    return pni_to_jolt(center_offset) == pni_to_jolt(body.traits.center_offset) &&
           std::equal(body.pieces.begin(), body.pieces.end(), pieces, pieces + count, same);
}

bool take_form(pni_jolt_body& body, pn_vec3 center_offset, const pni_jolt_piece* pieces, size_t count)
{
    RefConst<Shape> joined = join(pieces, count);
    RefConst<Shape> shape = joined ? joined : join(pieces, 0);
    if (pni_to_jolt(center_offset) != Vec3::sZero()) {
        shape = new OffsetCenterOfMassShape(shape, pni_to_jolt(center_offset));
    }
    body.world->bodies().SetShape(body.jolt->GetID(), shape, false, EActivation::DontActivate);

    // Only triangles must be static. Without this, a fast body hops on the edges between them.
    body.jolt->SetEnhancedInternalEdgeRemoval(shape->MustBeStatic());

    // Merged patches would not tell which piece they are on.
    body.jolt->SetUseManifoldReduction(count < 2 || !joined);
    return joined != nullptr;
}

void take_surface(pni_jolt_body& body)
{
    uint32_t layers = 0;
    uint32_t masks = 0;
    for (const pni_jolt_piece& piece : body.pieces) {
        layers |= piece.layer;
        masks |= piece.mask;
        body.jolt->SetFriction(piece.friction);
        body.jolt->SetRestitution(piece.bounciness);
    }
    body.jolt->SetCollisionGroup(CollisionGroup(body.world->layer_filter, layers, masks));
}

// To Jolt a trigger is kinematic, so that it can be woken. It cannot divide by a body that cannot move.
EMotionType motion_type_of(const pni_jolt_body& body)
{
    if (body.jolt->IsSensor() || body.traits.type == PN_BODY_KINEMATIC || is_pinned(body.traits)) {
        return EMotionType::Kinematic;
    }
    return body.traits.type == PN_BODY_STATIC ? EMotionType::Static : EMotionType::Dynamic;
}

// Jolt takes the inertia of anything as light as a coin for none, so it is worked out for a heavier twin.
void take_mass(pni_jolt_body& body)
{
    const pni_jolt_traits& traits = body.traits;
    MassProperties mass = body.jolt->GetShape()->GetMassProperties();
    if (body.pieces.empty() || !(mass.mMass > 0)) {
        mass.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1);
    }
    mass.ScaleToMass(mass.mMass / mass.mInertia.GetDiagonal3().ReduceMax());
    uint free = ~(traits.locked_position | traits.locked_rotation << 3) & uint(EAllowedDOFs::All);
    MotionProperties& properties = *body.jolt->GetMotionProperties();
    properties.SetMassProperties(EAllowedDOFs(free), mass);
    float lighter = mass.mMass / traits.mass;
    properties.SetInverseMass(properties.GetInverseMassUnchecked() * lighter);
    body.inverse_inertia = properties.GetInverseInertiaDiagonal() * lighter;
    properties.SetInverseInertia(body.inverse_inertia, properties.GetInertiaRotation());
}

void take_traits(pni_jolt_body& body)
{
    const pni_jolt_traits& traits = body.traits;
    BodyInterface& bodies = body.world->bodies();
    BodyID id = body.jolt->GetID();
    pni_jolt_motion before = is_pinned(traits) ? pni_jolt_motion{} : motion(&body);
    bodies.SetMotionType(id, motion_type_of(body), EActivation::DontActivate);
    bodies.SetObjectLayer(id, (traits.type == PN_BODY_STATIC ? PNI_JOLT_STATIC : PNI_JOLT_MOVING) |
                                  (body.jolt->IsSensor() ? PNI_JOLT_TRIGGER : PNI_JOLT_STATIC));
    if (body.jolt->IsStatic()) {
        return;
    }
    MotionProperties& properties = *body.jolt->GetMotionProperties();
    bool dynamic = body.jolt->IsDynamic();
    if (dynamic) {
        take_mass(body);
    } else {
        properties.SetMassProperties(EAllowedDOFs::All, EmptyShape().GetMassProperties());
    }
    properties.SetLinearDamping(traits.linear_damping);
    properties.SetAngularDamping(traits.angular_damping);
    properties.SetGravityFactor(traits.gravity_scale);
    bool sweeps = dynamic && traits.precise && !body.pieces.empty();
    bodies.SetMotionQuality(id, sweeps ? EMotionQuality::LinearCast : EMotionQuality::Discrete);

    // This takes out what lies along an axis that is now locked.
    body.jolt->SetLinearVelocityClamped(pni_to_jolt(before.linear));
    body.jolt->SetAngularVelocityClamped(pni_to_jolt(before.angular));
    allow_sleep(body);
}

// Jolt asks whether two bodies may meet only when it has no contacts of theirs to go on with.
void reconsider(pni_jolt_body& body)
{
    if (body.jolt->IsInBroadPhase()) {
        body.world->bodies().InvalidateContactCache(body.jolt->GetID());
        disturb(body);
    }
}

bool configure(pni_jolt_body* body, const pni_jolt_traits* traits, const pni_jolt_piece* pieces, size_t count)
{
    bool whole = has_form(*body, traits->center_offset, pieces, count) ||
                 take_form(*body, traits->center_offset, pieces, count);
    body->pieces.assign(pieces, pieces + (whole ? count : 0));
    body->traits = *traits;
    take_surface(*body);
    take_traits(*body);
    body->refit_constraints();
    reconsider(*body);
    return whole;
}

void set_ignoring(pni_jolt_body* a, pni_jolt_body* b, bool ignoring)
{
    if (ignoring) {
        a->ignored.push_back(b);
        b->ignored.push_back(a);
    } else {
        forget_one(a->ignored, b);
        forget_one(b->ignored, a);
    }
    reconsider(*a);
    reconsider(*b);
}

pni_jolt_pose pose(const pni_jolt_body* body)
{
    return {pni_from_jolt(body->jolt->GetPosition()), pni_from_jolt(body->jolt->GetRotation())};
}

void teleport(pni_jolt_body* body, pni_jolt_pose pose)
{
    body->reported = pni_to_jolt(pose.rotation);
    body->world->bodies().SetPositionAndRotation(body->jolt->GetID(), pni_to_jolt(pose.position),
                                                 body->reported, EActivation::DontActivate);
    disturb(*body);
}

void displace(pni_jolt_body* body, const pni_jolt_pose* elsewhere)
{
    if (!body->displaced) {
        body->true_pose = pose(body);
    }
    body->displaced = elsewhere != nullptr;
    const pni_jolt_pose& shown = elsewhere ? *elsewhere : body->true_pose;
    body->world->bodies().SetPositionAndRotationWhenChanged(body->jolt->GetID(), pni_to_jolt(shown.position),
                                                            pni_to_jolt(shown.rotation),
                                                            EActivation::DontActivate);
}

void steer(pni_jolt_body* body, pni_jolt_pose pose, float seconds)
{
    if (body->jolt->IsKinematic() && body->jolt->IsInBroadPhase()) {
        body->jolt->MoveKinematic(pni_to_jolt(pose.position), pni_to_jolt(pose.rotation), seconds);
        wake(*body);
    }
}

pn_vec3 center(const pni_jolt_body* body)
{
    return pni_from_jolt(body->jolt->GetCenterOfMassPosition());
}

void push(pni_jolt_body* body, pni_jolt_motion force)
{
    body->force = {pn_vec3_add(body->force.linear, force.linear),
                   pn_vec3_add(body->force.angular, force.angular)};
    if (!body->pushed && !is_zero(force)) {
        body->pushed = true;
        body->world->pushed.push_back(body);
    }
}

void strike(pni_jolt_body* body, pni_jolt_motion impulse)
{
    Body& jolt = *body->jolt;
    if (jolt.IsDynamic() && jolt.IsInBroadPhase() && !is_zero(impulse)) {
        jolt.AddImpulse(pni_to_jolt(impulse.linear));
        jolt.AddAngularImpulse(pni_to_jolt(impulse.angular));
        wake(*body);
    }
}

bool awake(const pni_jolt_body* body)
{
    return body->jolt->IsActive();
}

void set_awake(pni_jolt_body* body, bool awake)
{
    if (awake) {
        wake(*body);
    } else if (body->jolt->IsActive()) {
        body->world->bodies().DeactivateBody(body->jolt->GetID());
    }
}

} // namespace

const pni_jolt_piece& pni_jolt_body::piece_at(const SubShapeID& part) const
{
    const Shape* shape = jolt->GetShape();
    if (shape->GetSubType() == EShapeSubType::OffsetCenterOfMass) {
        shape = static_cast<const DecoratedShape*>(shape)->GetInnerShape();
    }
    if (shape->GetType() != EShapeType::Compound) {
        return pieces[0];
    }
    const auto* compound = static_cast<const CompoundShape*>(shape);
    SubShapeID rest;
    return pieces[compound->GetCompoundUserData(compound->GetSubShapeIndexFromID(part, rest))];
}

const pni_jolt_bodies pni_jolt_body_table = {
    create, destroy, configure,  set_simulated, is_simulated, set_ignoring, pose,  teleport,  displace,
    steer,  motion,  set_motion, center,        push,         strike,       awake, set_awake,
};
