// Every joint is one of two of Jolt's constraints: that of a distance, or that of six degrees of freedom.
#include "physics3d/jolt_types.h"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>

using namespace JPH;

struct pni_jolt_constraint {
    pni_jolt_constraint_def def;
    Vec3 arms[2]; ///< From the centres of mass to the frames.
    Ref<TwoBodyConstraint> jolt;
};

namespace
{

using axis = SixDOFConstraint::EAxis;

// Jolt's own 10 and 2 are for contacts. With those, a chain sags under any load.
constexpr uint velocity_steps = 30;
constexpr uint position_steps = 8;

Body& body_at(const pni_jolt_constraint_def& def, int end)
{
    return def.bodies[end] ? *def.bodies[end]->jolt : Body::sFixedToWorld;
}

Vec3 arm_at(const pni_jolt_constraint_def& def, int end)
{
    return pni_to_jolt(def.frames[end].position) - body_at(def, end).GetShape()->GetCenterOfMass();
}

Quat axes_at(const pni_jolt_constraint_def& def, int end)
{
    return body_at(def, end).GetRotation() * pni_to_jolt(def.frames[end].rotation);
}

Vec3 point_at(const pni_jolt_constraint_def& def, int end)
{
    return body_at(def, end).GetWorldTransform() * pni_to_jolt(def.frames[end].position);
}

float leverage(const pni_jolt_constraint_def* def)
{
    float most = 0;
    for (int end = 0; end < 2; end++) {
        const Body& body = body_at(*def, end);
        if (body.IsDynamic()) {
            const MotionProperties& properties = *body.GetMotionProperties();
            Vec3 arm = properties.GetInertiaRotation().Conjugated() * arm_at(*def, end);
            Vec3 from_axes = Vec3::sReplicate(arm.LengthSq()) - arm * arm;
            Vec3 squares = from_axes * properties.GetInverseInertiaDiagonal() * def->bodies[end]->traits.mass;
            most = max(most, squares.ReduceMax());
        }
    }
    return std::sqrt(most);
}

void wake(const pni_jolt_constraint& self)
{
    for (pni_jolt_body* body : self.def.bodies) {
        if (body && body->jolt->IsDynamic()) {
            pni_jolt_body_table.set_awake(body, true);
        }
    }
}

TwoBodyConstraint* make_tether(const pni_jolt_constraint& self)
{
    DistanceConstraintSettings settings;
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = self.arms[0];
    settings.mPoint2 = self.arms[1];
    return settings.Create(body_at(self.def, 0), body_at(self.def, 1));
}

TwoBodyConstraint* make_six_dof(const pni_jolt_constraint& self)
{
    SixDOFConstraintSettings settings;
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mSwingType = self.def.is_round ? ESwingType::Cone : ESwingType::Pyramid;
    settings.mPosition1 = self.arms[0];
    settings.mAxisX1 = pni_to_jolt(self.def.frames[0].rotation).RotateAxisX();
    settings.mAxisY1 = pni_to_jolt(self.def.frames[0].rotation).RotateAxisY();
    settings.mPosition2 = self.arms[1];
    settings.mAxisX2 = pni_to_jolt(self.def.frames[1].rotation).RotateAxisX();
    settings.mAxisY2 = pni_to_jolt(self.def.frames[1].rotation).RotateAxisY();
    return settings.Create(body_at(self.def, 0), body_at(self.def, 1));
}

void remake(pni_jolt_constraint& self)
{
    PhysicsSystem& system = *self.def.bodies[1]->world->system;
    if (self.jolt) {
        system.RemoveConstraint(self.jolt);
    }
    self.arms[0] = arm_at(self.def, 0);
    self.arms[1] = arm_at(self.def, 1);
    self.jolt = self.def.is_tether ? make_tether(self) : make_six_dof(self);
    self.jolt->SetNumVelocityStepsOverride(velocity_steps);
    self.jolt->SetNumPositionStepsOverride(position_steps);
    system.AddConstraint(self.jolt);
}

bool needs_remaking(const pni_jolt_constraint& self, const pni_jolt_constraint_def& def)
{
    auto moved = [&](int end) {
        return self.arms[end] != arm_at(def, end) ||
               pni_to_jolt(self.def.frames[end].rotation) != pni_to_jolt(def.frames[end].rotation);
    };
    return !self.jolt || self.def.is_tether != def.is_tether || self.def.is_round != def.is_round ||
           moved(0) || moved(1);
}

// How readily a body turns about an axis of its frame, while the frame stays where it is.
float inverse_inertia_about(const pni_jolt_constraint& self, int end, Vec3Arg frame_axis)
{
    const Body& body = body_at(self.def, end);
    if (!body.IsDynamic()) {
        return 0;
    }
    Vec3 about = pni_to_jolt(self.def.frames[end].rotation) * frame_axis;
    float inverse = about.Dot(body.GetMotionProperties()->GetLocalSpaceInverseInertia().Multiply3x3(about));
    float orbit = self.def.bodies[end]->traits.mass * self.arms[end].Cross(about).LengthSq();
    return inverse / (1 + inverse * orbit);
}

// Jolt would size it for a turn about the centre of mass, and a door would swing at half its frequency.
SpringSettings turning_spring(const pni_jolt_constraint& self, int about)
{
    Vec3 frame_axis = Mat44::sIdentity().GetColumn3(static_cast<uint>(about));
    float inverse = inverse_inertia_about(self, 0, frame_axis) + inverse_inertia_about(self, 1, frame_axis);
    float inertia = inverse > 0 ? 1 / inverse : 0;
    float omega = 2 * JPH_PI * self.def.frequency;
    return {ESpringMode::StiffnessAndDamping, inertia * omega * omega,
            2 * inertia * self.def.damping_ratio * omega};
}

SpringSettings sliding_spring(const pni_jolt_constraint_def& def)
{
    return {ESpringMode::FrequencyAndDamping, def.frequency, def.damping_ratio};
}

void drive(SixDOFConstraint& jolt, int index, const pni_jolt_freedom& freedom, const SpringSettings& spring)
{
    constexpr EMotorState states[] = {EMotorState::Off, EMotorState::Velocity, EMotorState::Position};
    auto which = static_cast<axis>(index);
    MotorSettings& motor = jolt.GetMotorSettings(which);
    motor.mSpringSettings = spring;
    motor.SetForceLimit(freedom.strength);
    motor.SetTorqueLimit(freedom.strength);
    jolt.SetMaxFriction(which, freedom.drive == PNI_JOLT_IDLE ? freedom.strength : 0);
    jolt.SetMotorState(which, jolt.IsFixedAxis(which) ? EMotorState::Off : states[freedom.drive]);
}

void tune_six_dof(const pni_jolt_constraint& self, SixDOFConstraint& jolt)
{
    const pni_jolt_constraint_def& def = self.def;
    jolt.SetTranslationLimits(pni_to_jolt(def.linear.lower), pni_to_jolt(def.linear.upper));
    jolt.SetRotationLimits(pni_to_jolt(def.angular.lower), pni_to_jolt(def.angular.upper));
    for (int i = 0; i < 3; i++) {
        drive(jolt, axis::TranslationX + i, def.linear, sliding_spring(def));
        drive(jolt, axis::RotationX + i, def.angular, turning_spring(self, i));
    }
    jolt.SetTargetVelocityCS(pni_to_jolt(def.linear.target));
    jolt.SetTargetPositionCS(Vec3::sClamp(pni_to_jolt(def.linear.target), pni_to_jolt(def.linear.lower),
                                          pni_to_jolt(def.linear.upper)));
    jolt.SetTargetAngularVelocityCS(pni_to_jolt(def.angular.target));
    jolt.SetTargetOrientationCS(pni_to_jolt(def.target_rotation));
}

void apply(pni_jolt_constraint& self)
{
    if (self.def.is_tether) {
        auto& jolt = static_cast<DistanceConstraint&>(*self.jolt);
        jolt.SetDistance(self.def.linear.lower.x, self.def.linear.upper.x);
        jolt.SetLimitsSpringSettings(sliding_spring(self.def));
    } else {
        tune_six_dof(self, static_cast<SixDOFConstraint&>(*self.jolt));
    }
    wake(self);
}

void set_colliding(pni_jolt_constraint_def& def, bool collide)
{
    if (def.bodies[0] && def.collide != collide) {
        pni_jolt_body_table.set_ignoring(def.bodies[0], def.bodies[1], !collide);
    }
    def.collide = collide;
}

void tune(pni_jolt_constraint* self, const pni_jolt_constraint_def* def)
{
    bool is_other = needs_remaking(*self, *def);
    set_colliding(self->def, def->collide);
    self->def = *def;
    if (is_other) {
        remake(*self);
    }
    apply(*self);
}

pni_jolt_constraint* create(const pni_jolt_constraint_def* def)
{
    auto* self = new pni_jolt_constraint{*def};
    self->def.collide = true;
    for (pni_jolt_body* body : def->bodies) {
        if (body) {
            body->constraints.push_back(self);
        }
    }
    tune(self, def);
    return self;
}

bool holds(const pni_jolt_constraint* self)
{
    return self->jolt != nullptr;
}

void sever(pni_jolt_constraint& self)
{
    wake(self);
    set_colliding(self.def, true);
    self.def.bodies[1]->world->system->RemoveConstraint(self.jolt);
    self.jolt = nullptr;
    for (pni_jolt_body* body : self.def.bodies) {
        if (body) {
            *std::find(body->constraints.begin(), body->constraints.end(), &self) = body->constraints.back();
            body->constraints.pop_back();
        }
    }
}

void destroy(pni_jolt_constraint* self)
{
    if (holds(self)) {
        sever(*self);
    }
    delete self;
}

pni_jolt_stance stance(const pni_jolt_constraint* self)
{
    const Body& first = body_at(self->def, 0);
    const Body& second = body_at(self->def, 1);
    Quat into_first = axes_at(self->def, 0).Conjugated();
    Vec3 point = point_at(self->def, 1);
    return {
        {pni_from_jolt(into_first * (point - point_at(self->def, 0))),
         pni_from_jolt(into_first * axes_at(self->def, 1))},
        {pni_from_jolt(into_first * (second.GetPointVelocity(point) - first.GetPointVelocity(point))),
         pni_from_jolt(into_first * (second.GetAngularVelocity() - first.GetAngularVelocity()))},
    };
}

// Jolt gives the impulse of a limit about an axis that points into the limit.
Vec3 limit_impulse(const pni_jolt_constraint_def& def, const SixDOFConstraint& jolt)
{
    Quat swing;
    Quat twist;
    jolt.GetRotationInConstraintSpace().GetSwingTwist(swing, twist);
    Vec3 turns = swing.EnsureWPositive().GetXYZ() + twist.EnsureWPositive().GetXYZ();
    Vec3 impulse = jolt.GetTotalLambdaRotation();
    if (!jolt.IsFixedAxis(axis::RotationY) && !jolt.IsFixedAxis(axis::RotationZ)) {
        Vec3 lean = swing.EnsureWPositive().GetXYZ().NormalizedOr(Vec3::sZero());
        impulse = Vec3(impulse.GetX(), 0, 0) + impulse.GetY() * lean.Abs();
    }
    Vec3 middle = (pni_to_jolt(def.angular.lower) + pni_to_jolt(def.angular.upper)) / 2;
    for (uint i = 0; i < 3; i++) {
        if (!jolt.IsFixedAxis(static_cast<axis>(axis::RotationX + i)) && turns[i] < Sin(middle[i] / 2)) {
            impulse.SetComponent(i, -impulse[i]);
        }
    }
    return axes_at(def, 0) * swing * impulse;
}

bool is_locked(const pni_jolt_freedom& freedom)
{
    return pni_to_jolt(freedom.lower) == pni_to_jolt(freedom.upper);
}

// Where all three axes are locked, Jolt's impulses are in the world's axes, and otherwise in a frame's.
pni_jolt_motion impulse(const pni_jolt_constraint* self)
{
    const pni_jolt_constraint_def& def = self->def;
    if (def.is_tether) {
        Vec3 outward = (point_at(def, 1) - point_at(def, 0)).NormalizedOr(Vec3::sAxisY());
        float strength = static_cast<const DistanceConstraint&>(*self->jolt).GetTotalLambdaPosition();
        return {pni_from_jolt(outward * strength), {}};
    }
    const auto& jolt = static_cast<const SixDOFConstraint&>(*self->jolt);
    Vec3 linear = jolt.GetTotalLambdaPosition();
    Vec3 angular = jolt.GetTotalLambdaRotation();
    if (!is_locked(def.linear)) {
        linear = axes_at(def, 0) * (linear + jolt.GetTotalLambdaMotorTranslation());
    }
    if (!is_locked(def.angular)) {
        angular = limit_impulse(def, jolt) + axes_at(def, 1) * jolt.GetTotalLambdaMotorRotation();
    }
    return {pni_from_jolt(linear), pni_from_jolt(angular)};
}

} // namespace

// A load at the end of an arm turns a body as a spring would. If that spring is too quick for the step, each
// swing is wider than the last, until a chain flies apart. So the body gets the inertia that slows it enough.
void pni_jolt_body::steady(float seconds)
{
    constexpr float share = 0.3f;  // A quarter is the very least that is stable.
    constexpr float fading = 0.9f; // A chain that has just gone slack will snap taut again.
    float needed = 0;
    for (const pni_jolt_constraint* constraint : constraints) {
        Vec3 arm = jolt->GetRotation() * constraint->arms[constraint->def.bodies[1] == this];
        needed += share * seconds * abs(arm.Dot(pni_to_jolt(impulse(constraint).linear)));
    }
    least_inertia = constraints.empty() ? 0 : max(needed, fading * least_inertia);
    MotionProperties& properties = *jolt->GetMotionProperties();
    Vec3 most = Vec3::sReplicate(1 / max(least_inertia, FLT_MIN));
    properties.SetInverseInertia(Vec3::sMin(inverse_inertia, most), properties.GetInertiaRotation());
}

void pni_jolt_body::wake_joined() const
{
    for (const pni_jolt_constraint* constraint : constraints) {
        wake(*constraint);
    }
}

void pni_jolt_body::refit_constraints() const
{
    for (pni_jolt_constraint* constraint : constraints) {
        tune(constraint, &constraint->def);
    }
}

void pni_jolt_body::sever_constraints() const
{
    while (!constraints.empty()) {
        sever(*constraints.front());
    }
}

const pni_jolt_constraints pni_jolt_constraint_table = {leverage, create, destroy, tune,
                                                        holds,    stance, impulse};
