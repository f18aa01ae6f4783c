// Joints. Each is made with Box2D's defaults for whatever can be tuned, and then tuned.
#include "physics2d/adapter_types.h"

namespace
{

b2Joint* unwrap(pni_b2_joint* joint)
{
    return reinterpret_cast<b2Joint*>(joint);
}

const b2Joint* unwrap(const pni_b2_joint* joint)
{
    return reinterpret_cast<const b2Joint*>(joint);
}

template <typename Def> Def anchored(const pni_b2_joint_def& def)
{
    Def result;
    result.localAnchorA = to_box2d(def.anchor_a);
    result.localAnchorB = to_box2d(def.anchor_b);
    return result;
}

template <typename Def> Def angled(const pni_b2_joint_def& def)
{
    Def result = anchored<Def>(def);
    result.referenceAngle = def.angle;
    return result;
}

template <typename Def> Def along_axis(Def result, const pni_b2_joint_def& def)
{
    result.localAxisA = to_box2d(def.axis);
    return result;
}

// A mouse joint takes hold of whatever point is its first target.
b2MouseJointDef grabbing(const pni_b2_joint_def& def)
{
    b2MouseJointDef result;
    result.target = ::unwrap(def.b)->GetWorldPoint(to_box2d(def.anchor_b));
    return result;
}

template <typename Def> b2Joint* join(Def joint, const pni_b2_joint_def& def)
{
    joint.userData.pointer = reinterpret_cast<uintptr_t>(def.owner);
    joint.bodyA = ::unwrap(def.a);
    joint.bodyB = ::unwrap(def.b);
    joint.collideConnected = def.collide_connected;
    return joint.bodyA->GetWorld()->CreateJoint(&joint);
}

b2Joint* create(const pni_b2_joint_def& def)
{
    switch (def.kind) {
    case PN_JOINT2D_REVOLUTE:
        return join(angled<b2RevoluteJointDef>(def), def);
    case PN_JOINT2D_PRISMATIC:
        return join(along_axis(angled<b2PrismaticJointDef>(def), def), def);
    case PN_JOINT2D_MOUSE:
        return join(grabbing(def), def);
    case PN_JOINT2D_WHEEL:
        return join(along_axis(anchored<b2WheelJointDef>(def), def), def);
    case PN_JOINT2D_WELD:
        return join(angled<b2WeldJointDef>(def), def);
    case PN_JOINT2D_MOTOR:
        return join(b2MotorJointDef(), def);
    default:
        return join(anchored<b2DistanceJointDef>(def), def);
    }
}

template <typename Joint> Joint* sprung(b2Joint* any, const pni_b2_joint_def& def)
{
    auto* joint = static_cast<Joint*>(any);
    joint->SetStiffness(def.stiffness);
    joint->SetDamping(def.damping);
    return joint;
}

template <typename Joint> Joint* driven(b2Joint* any, const pni_b2_joint_def& def)
{
    auto* joint = static_cast<Joint*>(any);
    joint->EnableLimit(def.has_limit);
    joint->SetLimits(def.lower, def.upper);
    joint->EnableMotor(def.has_motor);
    joint->SetMotorSpeed(def.speed);
    return joint;
}

// Each limit is clamped by the other as it is set.
void tune_distance(b2DistanceJoint* joint, const pni_b2_joint_def& def)
{
    joint->SetLength(def.length);
    joint->SetMinLength(0);
    joint->SetMaxLength(def.upper);
    joint->SetMinLength(def.lower);
}

void tune_mouse(b2MouseJoint* joint, const pni_b2_joint_def& def)
{
    joint->SetTarget(to_box2d(def.anchor_a));
    joint->SetMaxForce(def.max_force);
}

void tune_motor(b2MotorJoint* joint, const pni_b2_joint_def& def)
{
    joint->SetLinearOffset(to_box2d(def.anchor_a));
    joint->SetAngularOffset(def.angle);
    joint->SetMaxForce(def.max_force);
    joint->SetMaxTorque(def.max_torque);
}

} // namespace

pni_b2_joint* pni_b2_joint_create(const pni_b2_joint_def* def)
{
    auto* joint = reinterpret_cast<pni_b2_joint*>(create(*def));
    pni_b2_joint_tune(joint, def);
    return joint;
}

void pni_b2_joint_tune(pni_b2_joint* joint, const pni_b2_joint_def* def)
{
    b2Joint* any = unwrap(joint);
    any->GetBodyA()->SetAwake(true);
    any->GetBodyB()->SetAwake(true);
    switch (def->kind) {
    case PN_JOINT2D_REVOLUTE:
        driven<b2RevoluteJoint>(any, *def)->SetMaxMotorTorque(def->max_torque);
        break;
    case PN_JOINT2D_PRISMATIC:
        driven<b2PrismaticJoint>(any, *def)->SetMaxMotorForce(def->max_force);
        break;
    case PN_JOINT2D_MOUSE:
        tune_mouse(sprung<b2MouseJoint>(any, *def), *def);
        break;
    case PN_JOINT2D_WHEEL:
        driven<b2WheelJoint>(sprung<b2WheelJoint>(any, *def), *def)->SetMaxMotorTorque(def->max_torque);
        break;
    case PN_JOINT2D_WELD:
        sprung<b2WeldJoint>(any, *def);
        break;
    case PN_JOINT2D_MOTOR:
        tune_motor(static_cast<b2MotorJoint*>(any), *def);
        break;
    default:
        tune_distance(sprung<b2DistanceJoint>(any, *def), *def);
        break;
    }
}

void pni_b2_joint_destroy(pni_b2_joint* joint)
{
    unwrap(joint)->GetBodyA()->GetWorld()->DestroyJoint(unwrap(joint));
}

pn_vec2 pni_b2_joint_force(const pni_b2_joint* joint, float seconds)
{
    return from_box2d(unwrap(joint)->GetReactionForce(1 / seconds));
}

float pni_b2_joint_torque(const pni_b2_joint* joint, float seconds)
{
    return unwrap(joint)->GetReactionTorque(1 / seconds);
}

void* pni_b2_body_any_joint(const pni_b2_body* body)
{
    const b2JointEdge* edge = unwrap(body)->GetJointList();
    return edge ? reinterpret_cast<void*>(edge->joint->GetUserData().pointer) : nullptr;
}
