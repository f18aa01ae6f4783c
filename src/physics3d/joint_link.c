// Joints take hold just before each step, from their fields alone. So the order in which bodies and joints
// come and go does not matter.
#include "physics3d/joint.h"
#include "scene/matrix.h"

// In radii of gyration. Farther out, the matrices that Jolt inverts lose every digit of a float.
static const float most_leverage = 300;

typedef struct end {
    pni_jolt_body* jolt; ///< NULL for the world.
    pn_vec3 scale;
    bool dynamic;
} end;

pni_joint3d* pni_joint3d_create(pn_world* world, pn_entity holder, const pn_joint3d* fields)
{
    pni_physics3d* physics = pni_physics3d_of(world);
    pni_joint3d* joint = pni_alloc(sizeof *joint);
    *joint = (pni_joint3d){physics, holder, physics->joints.count, .seen = *fields};
    pni_push(physics->joints, joint);
    return joint;
}

bool pni_joint3d_holds(const pni_joint3d* joint)
{
    return joint && joint->jolt && joint->physics->jolt->constraint->holds(joint->jolt);
}

static void release(pni_joint3d* joint)
{
    if (joint->jolt) {
        joint->physics->jolt->constraint->destroy(joint->jolt);
        joint->jolt = NULL;
    }
}

void pni_joint3d_destroy(pni_joint3d* joint)
{
    if (!joint) {
        return;
    }
    pni_physics3d* physics = joint->physics;
    release(joint);
    pni_joint3d* last = physics->joints.items[--physics->joints.count];
    last->index = joint->index;
    physics->joints.items[last->index] = last;
    free(joint);
}

static void warn(const pni_joint3d* joint, const char* complaint)
{
    pni_physics3d_warn(joint->physics->world, joint->holder, &pn_joint3d_type, "%s", complaint);
}

static void refuse(pni_joint3d* joint, const char* flaw)
{
    if (!joint->warned) {
        joint->warned = true;
        pni_physics3d_warn(joint->physics->world, joint->holder, &pn_joint3d_type, "%s, so it holds nothing",
                           flaw);
    }
}

static bool any_above(pn_vec3 a, pn_vec3 b)
{
    return a.x > b.x || a.y > b.y || a.z > b.z;
}

static void check_limits(const pni_joint3d* joint, const pn_joint3d* fields)
{
    bool twists =
        fields->kind == PN_JOINT3D_SWING_TWIST || (fields->kind == PN_JOINT3D_HINGE && fields->has_limit);
    if (((fields->has_limit || twists) && fields->lower_limit > fields->upper_limit) ||
        any_above(fields->linear_lower, fields->linear_upper) ||
        any_above(fields->angular_lower, fields->angular_upper)) {
        warn(joint, "has a lower limit above its upper one, so they swap places");
    }
    if (twists && fmaxf(fabsf(fields->lower_limit), fabsf(fields->upper_limit)) > 180) {
        warn(joint, "has a limit beyond 180 degrees from rest, so 180 is used");
    }
}

// Returns whether the fields have changed. C writes straight to the struct, so nothing else would tell.
static bool look_at(pni_joint3d* joint, pn_joint3d* fields)
{
    if (joint->checked && memcmp((char*)&joint->seen, (char*)fields, offsetof(pn_joint3d, internal)) == 0) {
        return false;
    }
    pn_joint3d before = joint->seen;
    pni_physics3d_take_fields(joint->physics->world, joint->holder, &pn_joint3d_type, fields, &joint->seen);
    if (pni_vec3_is_zero(fields->axis)) {
        warn(joint, "has an \"axis\" of zero, so +Y is used");
        fields->axis.y = 1;
    }
    check_limits(joint, fields);
    fields->auto_anchor &= pni_vec3_is_zero(fields->other_anchor);
    fields->measured &= !pni_joint3d_needs_measuring(&before, fields);
    joint->warned &= before.other == fields->other;
    joint->checked = true;
    memcpy(&joint->seen, fields, sizeof *fields);
    return true;
}

// A static collider is a body of its own.
static pni_jolt_body* fixture_of(const pni_node* node, bool* has_any)
{
    for (const pni_collider3d* collider = node ? node->colliders : NULL; collider;
         collider = collider->next) {
        *has_any |= !collider->seen.trigger && !collider->body;
        if (collider->own && !collider->own_is_trigger) {
            return collider->own;
        }
    }
    return NULL;
}

// False, without a word, for an actor that is inactive or has been destroyed.
static bool find_end(pni_joint3d* joint, pn_entity entity, end* found)
{
    const pni_physics3d* physics = joint->physics;
    bool is_own = entity == joint->holder;
    pn_entity actor = pn_actor_of(physics->world, entity);
    const pni_node* node = pni_node_find(physics, actor);
    bool has_body = node && node->body;
    if (has_body) {
        found->jolt = node->body->simulated ? node->body->jolt : NULL;
        found->dynamic = node->body->seen.body_type == PN_BODY_DYNAMIC;
    } else if (!is_own) {
        found->jolt = fixture_of(node, &has_body);
    }
    if (!has_body && pn_actor_alive(physics->world, actor)) {
        refuse(joint, is_own ? "has no Rigidbody3D beside it"
                             : "has an \"other\" with neither a Rigidbody3D nor a static Collider3D");
    }
    if (found->jolt) {
        found->scale = pni_node_scale(physics, node);
    }
    return found->jolt && physics->jolt->body->simulated(found->jolt);
}

static pn_pose pose_of(const pni_jolt* jolt, end at)
{
    pni_jolt_pose pose = at.jolt ? jolt->body->pose(at.jolt) : (pni_jolt_pose){.rotation.w = 1};
    return (pn_pose){pose.position, pni_quaternion_angles(pose.rotation), at.scale};
}

// Below a parent that turns, the last digits of a scale change all the time.
static bool is_rescaled(pn_vec3 before, pn_vec3 now)
{
    return !pni_within3d(pn_vec3_subtract(before, now), 1e-4f * pn_vec3_length(before));
}

static bool hold(pni_joint3d* joint, end own, end other)
{
    pni_jolt_constraint_def def = pni_joint3d_def(&joint->seen, own.scale, other.scale);
    if (!pni_within3d(def.frames[0].position, other.jolt ? PNI_MAX_SIZE3D : PNI_MAX_POSITION3D) ||
        !pni_within3d(def.frames[1].position, PNI_MAX_SIZE3D)) {
        refuse(joint, "has an anchor that is more than 100 km from its body");
        return false;
    }
    def.bodies[0] = other.jolt;
    def.bodies[1] = own.jolt;
    def.collide = joint->seen.collide_connected;
    if (joint->physics->jolt->constraint->leverage(&def) > most_leverage) {
        refuse(joint, "has an anchor too far from so small a body: more than 300 radii of gyration");
        return false;
    }
    if (joint->jolt) {
        joint->physics->jolt->constraint->tune(joint->jolt, &def);
    } else {
        joint->jolt = joint->physics->jolt->constraint->create(&def);
    }
    joint->def = def;
    joint->scales[0] = other.scale;
    joint->scales[1] = own.scale;
    return true;
}

// Returns whether it is to hold these two.
static bool join(pni_joint3d* joint, pn_joint3d* fields, bool changed, end own, end other)
{
    if (!fields->measured) {
        pni_joint3d_measure(fields, pose_of(joint->physics->jolt, own), pose_of(joint->physics->jolt, other));
        pni_physics3d_take_fields(joint->physics->world, joint->holder, &pn_joint3d_type, fields,
                                  &joint->seen);
    }
    if (!own.dynamic && !other.dynamic) {
        return false;
    }
    if (!pni_joint3d_holds(joint) || joint->def.bodies[0] != other.jolt || joint->def.bodies[1] != own.jolt) {
        release(joint);
    }
    changed |= !joint->jolt || is_rescaled(joint->scales[0], other.scale) ||
               is_rescaled(joint->scales[1], own.scale);
    return !changed || hold(joint, own, other);
}

static bool update(pni_joint3d* joint, pn_joint3d* fields)
{
    bool changed = look_at(joint, fields);
    if (fields->broken || fields->internal.disabled) {
        return false;
    }
    const pn_world* world = joint->physics->world;
    if (fields->other && pn_actor_of(world, fields->other) == pn_actor_of(world, joint->holder)) {
        refuse(joint, "has its own actor as \"other\"");
        return false;
    }
    end own = {0};
    end other = {.scale = {1, 1, 1}};
    return find_end(joint, joint->holder, &own) &&
           (!fields->other || find_end(joint, fields->other, &other)) &&
           join(joint, fields, changed, own, other);
}

void pni_joints3d_before_step(pni_physics3d* physics)
{
    for (size_t i = 0; i < physics->joints.count; i++) {
        pni_joint3d* joint = physics->joints.items[i];
        pn_joint3d* fields = pn_get(physics->world, joint->holder, &pn_joint3d_type);
        if (!fields || !update(joint, fields)) {
            release(joint);
        }
    }
}

static pni_jolt_motion load_of(const pni_joint3d* joint)
{
    pni_jolt_motion impulse = joint->physics->jolt->constraint->impulse(joint->jolt);
    float rate = joint->seconds > 0 ? 1 / joint->seconds : 0;
    return (pni_jolt_motion){pn_vec3_scale(impulse.linear, rate), pn_vec3_scale(impulse.angular, rate)};
}

static bool is_overloaded(const pni_joint3d* joint)
{
    float most_force = joint->seen.break_force;
    float most_torque = joint->seen.break_torque;
    pni_jolt_motion load = most_force > 0 || most_torque > 0 ? load_of(joint) : (pni_jolt_motion){0};
    return (most_force > 0 && pn_vec3_length(load.linear) > most_force) ||
           (most_torque > 0 && pn_vec3_length(load.angular) > most_torque);
}

// Jolt does not solve a joint that sleeps, and it keeps the impulse that it had.
static bool is_awake(const pni_joint3d* joint)
{
    const pni_jolt_bodies* jolt = joint->physics->jolt->body;
    return jolt->awake(joint->def.bodies[1]) || (joint->def.bodies[0] && jolt->awake(joint->def.bodies[0]));
}

// Jolt would put a slow motor to sleep, or a door that its spring has not quite shut.
static void stay_awake_while_driven(const pni_joint3d* joint)
{
    const float least_speed = 1e-3f;
    const pni_jolt* jolt = joint->physics->jolt;
    if (joint->def.linear.drive == PNI_JOLT_IDLE || joint->def.is_tether) {
        return;
    }
    pni_jolt_motion motion = jolt->constraint->stance(joint->jolt).motion;
    bool moves = !pni_within3d(motion.angular, least_speed) || !pni_within3d(motion.linear, least_speed);
    for (size_t i = 0; i < PNI_COUNT(joint->def.bodies) && moves; i++) {
        if (joint->def.bodies[i] && jolt->body->awake(joint->def.bodies[i])) {
            jolt->body->set_awake(joint->def.bodies[i], true);
        }
    }
}

void pni_joints3d_after_step(pni_physics3d* physics, float seconds)
{
    for (size_t i = 0; i < physics->joints.count; i++) {
        pni_joint3d* joint = physics->joints.items[i];
        if (!pni_joint3d_holds(joint) || !is_awake(joint)) {
            continue;
        }
        joint->seconds = seconds;
        stay_awake_while_driven(joint);
        if (is_overloaded(joint)) {
            release(joint);
            ((pn_joint3d*)pn_get(physics->world, joint->holder, &pn_joint3d_type))->broken = true;
            pni_push(physics->breaks, joint->holder);
            pni_push(physics->breaks, pn_actor_of(physics->world, joint->seen.other));
        }
    }
}

void pni_joints3d_announce(pni_physics3d* physics)
{
    for (size_t i = 0; i < physics->breaks.count; i += 2) {
        pni_signal_raise(physics->world, physics->breaks.items[i], "OnJointBreak",
                         physics->breaks.items[i + 1]);
    }
    physics->breaks.count = 0;
}

pn_joint3d_reading pn_joint3d_read(pn_world* world, pn_entity entity)
{
    const pn_joint3d* fields = pn_get(world, entity, &pn_joint3d_type);
    const pni_joint3d* joint = fields ? fields->internal.joint : NULL;
    pn_joint3d_reading reading = {.connected = pni_joint3d_holds(joint)};
    if (joint && reading.connected) {
        pni_joint3d_interpret(&reading, &joint->seen, joint->physics->jolt->constraint->stance(joint->jolt));
        pni_jolt_motion load = load_of(joint);
        reading.reaction_force = load.linear;
        reading.reaction_torque = load.angular;
    }
    return reading;
}
