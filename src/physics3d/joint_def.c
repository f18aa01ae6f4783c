// Between the fields of a Joint3D and the constraint that Jolt is asked for.
#include "base/numbers.h"
#include "physics3d/joint.h"
#include "scene/matrix.h"

#include <float.h>

static const float motor_frequency = 5;

static bool is_tether(pn_joint3d_kind kind)
{
    return kind == PN_JOINT3D_DISTANCE || kind == PN_JOINT3D_ROPE;
}

static pn_vec3 other_anchor(const pn_joint3d* fields)
{
    return fields->auto_anchor && !is_tether(fields->kind) ? fields->rest_anchor : fields->other_anchor;
}

static pn_vec3 all(float number)
{
    return (pn_vec3){number, number, number};
}

static pn_vec3 turned(pn_vec3 rotation, pn_vec3 vector)
{
    return pn_matrix_vector(pni_rotation_matrix(rotation), vector);
}

// From the frame of the constraint, whose X is the joint's axis, to the body's space.
static pn_vec3 frame_of(const pn_joint3d* fields)
{
    if (fields->kind == PN_JOINT3D_SIX_DOF) {
        return (pn_vec3){0};
    }
    pn_vec3 axis = fields->axis;
    return (pn_vec3){0, pni_angle_of(axis.x, -axis.z),
                     pni_angle_of(pni_vec3_length((pn_vec3){axis.x, 0, axis.z}), axis.y)};
}

bool pni_joint3d_needs_measuring(const pn_joint3d* before, const pn_joint3d* now)
{
    return before->kind != now->kind || before->other != now->other ||
           !pni_vec3_is_zero(pn_vec3_subtract(before->anchor, now->anchor));
}

void pni_joint3d_measure(pn_joint3d* fields, pn_pose own, pn_pose other)
{
    pn_matrix space = pn_matrix_from_pose(other);
    pn_matrix into_other = PN_IDENTITY;
    pn_matrix_invert(pni_matrix_inflate(space), &into_other);
    pn_vec3 anchor = pn_matrix_point(pn_matrix_from_pose(own), fields->anchor);
    fields->rest_anchor = pn_matrix_point(into_other, anchor);
    fields->rest_length =
        pn_vec3_length(pn_vec3_subtract(anchor, pn_matrix_point(space, other_anchor(fields))));
    fields->rest_rotation = pni_rotation_remainder(other.rotation, own.rotation);
    fields->measured = true;
}

static void limit(pni_jolt_freedom* freedom, pn_vec3 a, pn_vec3 b, float unit)
{
    freedom->lower = pn_vec3_scale((pn_vec3){fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)}, unit);
    freedom->upper = pn_vec3_scale((pn_vec3){fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z)}, unit);
}

static void limit_tether(pni_jolt_constraint_def* def, const pn_joint3d* fields)
{
    float length = fields->length > 0 ? fields->length : fields->rest_length;
    bool is_rope = fields->kind == PN_JOINT3D_ROPE;
    if (fields->has_limit && !is_rope) {
        limit(&def->linear, all(fmaxf(0, fields->lower_limit)), all(fmaxf(0, fields->upper_limit)), 1);
    } else {
        limit(&def->linear, all(is_rope ? 0 : length), all(length), 1);
    }
}

static void set_limits(pni_jolt_constraint_def* def, const pn_joint3d* fields)
{
    const float degree = pni_radians(1);
    const float any = 360;
    float lower = fields->lower_limit;
    float upper = fields->upper_limit;
    float swing = fields->swing_limit;
    switch (fields->kind) {
    case PN_JOINT3D_FIXED:
        limit(&def->angular, all(fields->frequency > 0 ? -any : 0), all(fields->frequency > 0 ? any : 0),
              degree);
        break;
    case PN_JOINT3D_POINT:
        limit(&def->angular, all(-any), all(any), degree);
        break;
    case PN_JOINT3D_HINGE:
        limit(&def->angular, (pn_vec3){.x = fields->has_limit ? lower : -any},
              (pn_vec3){.x = fields->has_limit ? upper : any}, degree);
        break;
    case PN_JOINT3D_SLIDER:
        limit(&def->linear, (pn_vec3){.x = fields->has_limit ? lower : -FLT_MAX},
              (pn_vec3){.x = fields->has_limit ? upper : FLT_MAX}, 1);
        break;
    case PN_JOINT3D_CONE:
        limit(&def->angular, (pn_vec3){-any, -swing, -swing}, (pn_vec3){any, swing, swing}, degree);
        break;
    case PN_JOINT3D_SWING_TWIST:
        limit(&def->angular, (pn_vec3){lower, -swing, -swing}, (pn_vec3){upper, swing, swing}, degree);
        break;
    case PN_JOINT3D_SIX_DOF:
        limit(&def->linear, fields->linear_lower, fields->linear_upper, 1);
        limit(&def->angular, fields->angular_lower, fields->angular_upper, degree);
        break;
    default:
        limit_tether(def, fields);
    }
}

static void set_motor(pni_jolt_constraint_def* def, const pn_joint3d* fields)
{
    bool seeks_place = fields->motor_mode == PN_MOTOR_POSITION;
    def->linear.drive = def->angular.drive = seeks_place ? PNI_JOLT_TO_PLACE : PNI_JOLT_TO_SPEED;
    def->linear.strength = fields->max_force;
    def->angular.strength = fields->max_torque;
    def->frequency = fields->frequency > 0 ? fields->frequency : motor_frequency;

    pn_vec3 turn = {seeks_place ? fields->motor_target : fields->motor_speed, 0, 0};
    if (fields->kind == PN_JOINT3D_HINGE || fields->kind == PN_JOINT3D_SLIDER) {
        def->linear.target = turn;
        def->angular.target = pn_vec3_scale(turn, pni_radians(1));
    } else {
        pn_vec3 frame = frame_of(fields);
        pn_vec3 into_frame = pni_rotation_remainder(frame, (pn_vec3){0});
        def->linear.target = fields->linear_target;
        def->angular.target = turned(into_frame, pn_vec3_scale(fields->angular_target, pni_radians(1)));
        turn = pni_rotation_remainder(frame, pni_rotation_combine(fields->angular_target, frame));
    }
    def->target_rotation = pni_quaternion_of(turn);
}

pni_jolt_constraint_def pni_joint3d_def(const pn_joint3d* fields, pn_vec3 own_scale, pn_vec3 other_scale)
{
    pn_vec3 frame = frame_of(fields);
    pni_jolt_constraint_def def = {
        .frames = {{pni_vec3_multiply(other_anchor(fields), other_scale),
                    pni_quaternion_of(pni_rotation_combine(fields->rest_rotation, frame))},
                   {pni_vec3_multiply(fields->anchor, own_scale), pni_quaternion_of(frame)}},
        .is_tether = is_tether(fields->kind),
        .is_round = fields->kind != PN_JOINT3D_SIX_DOF,
        .target_rotation = {.w = 1},
        .frequency = fields->frequency,
        .damping_ratio = fields->damping_ratio,
    };
    set_limits(&def, fields);
    if (fields->has_motor && !def.is_tether && fields->kind != PN_JOINT3D_FIXED) {
        set_motor(&def, fields);
    } else if (fields->frequency > 0) {
        def.linear.drive = def.angular.drive = PNI_JOLT_TO_PLACE;
        def.linear.strength = def.angular.strength = FLT_MAX;
    } else {
        def.linear.strength = def.angular.strength = fields->friction;
    }
    return def;
}

void pni_joint3d_interpret(pn_joint3d_reading* reading, const pn_joint3d* fields, pni_jolt_stance stance)
{
    pn_vec3 frame = frame_of(fields);
    pn_vec3 axis = fields->kind == PN_JOINT3D_SIX_DOF ? pn_vec3_normalize(fields->axis) : (pn_vec3){1, 0, 0};
    pni_quaternion turn = stance.pose.rotation;
    pn_vec3 part = {turn.x, turn.y, turn.z};
    pn_vec3 leaning = pn_matrix_vector(pni_quaternion_matrix(turn), axis);
    reading->angle = pni_angle_near(2 * pni_angle_of(turn.w, pn_vec3_dot(part, axis)), 0);
    reading->angular_speed = pni_degrees(pn_vec3_dot(stance.motion.angular, leaning));
    reading->swing = pni_angle_of(pn_vec3_dot(axis, leaning), pni_vec3_length(pn_vec3_cross(axis, leaning)));
    reading->rotation = pni_rotation_combine(pni_rotation_combine(frame, pni_quaternion_angles(turn)),
                                             pni_rotation_remainder(frame, (pn_vec3){0}));

    pn_vec3 direction = fields->kind == PN_JOINT3D_SLIDER ? axis : pn_vec3_normalize(stance.pose.position);
    reading->translation = pn_vec3_dot(stance.pose.position, direction);
    reading->speed = pn_vec3_dot(stance.motion.linear, direction);
    reading->offset = turned(frame, stance.pose.position);
}
