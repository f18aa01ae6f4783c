// Joints take hold just before each step, and let go as soon as they must. So the order in which bodies and
// joints come and go does not matter.
#include "base/vectors.h"
#include "physics2d/joint.h"

#include <string.h>

// Only a solver that has run away gets here, and it would soon get to infinity.
static const float most_load = 1e18f;

pni_joint* pni_joint_create(pni_physics* physics, pn_entity holder, const pn_joint2d* fields)
{
    pni_joint* joint = pni_alloc(sizeof *joint);
    *joint = (pni_joint){physics, holder, physics->joints.count, .seen = *fields};
    pni_push(physics->joints, joint);
    return joint;
}

static void release(pni_joint* joint)
{
    if (!joint->box2d) {
        return;
    }
    pni_b2_joint_destroy(joint->box2d);
    if (joint->spring) {
        pni_b2_joint_destroy(joint->spring);
    }
    if (!joint->def.collide_connected) {
        pni_b2_body_refilter(joint->own->box2d);
    }
    joint->box2d = joint->spring = NULL;
    joint->own = joint->other = NULL;
    joint->force = (pn_vec2){0};
    joint->torque = 0;
}

void pni_joint_destroy(pni_joint* joint)
{
    pni_physics* physics = joint->physics;
    joint->holder = 0;
    if (!physics->stepping) {
        release(joint);
        pni_joint* last = physics->joints.items[--physics->joints.count];
        last->index = joint->index;
        physics->joints.items[last->index] = last;
        free(joint);
    }
}

void pni_body_release_joints(pni_body* body)
{
    for (pni_joint* joint; (joint = pni_b2_body_any_joint(body->box2d));) {
        release(joint);
    }
}

static const char* name_of(const pni_joint* joint)
{
    const pn_world* world = joint->physics->world;
    return pn_actor_name(world, pn_actor_of(world, joint->holder));
}

static void warn_once(pni_joint* joint, const char* flaw)
{
    if (!joint->warned) {
        joint->warned = true;
        pn_log(joint->physics->world, PN_LOG_WARNING,
               "the Joint2D of actor \"%.64s\" %s, so it holds nothing", name_of(joint), flaw);
    }
}

// NULL, without a word, for one that has yet to start, is inactive or has been destroyed.
static pni_body* body_of(pni_joint* joint, pn_entity entity, const char* if_missing)
{
    const pn_world* world = joint->physics->world;
    pn_entity actor = pn_actor_of(world, entity);
    pn_entity first = pni_actor_first(world, actor, &pn_rigidbody_type);
    const pn_rigidbody* rigidbody = pn_get(world, first ? first : actor, &pn_rigidbody_type);
    if (!rigidbody && pn_entity_alive(world, entity)) {
        warn_once(joint, if_missing);
    }
    pni_body* body = rigidbody ? rigidbody->internal.body : NULL;
    return body && body->simulated ? body : NULL;
}

// Returns whether the fields have changed. C writes straight to the struct, so nothing else would tell.
static bool look_at(pni_joint* joint, pn_joint2d* fields)
{
    if (joint->checked && memcmp(&joint->seen, (const void*)fields, offsetof(pn_joint2d, internal)) == 0) {
        return false;
    }
    pn_world* world = joint->physics->world;
    pn_joint2d given = *fields;
    pni_physics_bring_into_range(world, &pn_joint2d_type, fields, &given);
    fields->auto_anchor &= fields->other_anchor.x == 0 && fields->other_anchor.y == 0;
    fields->measured &= !pni_joint_needs_measuring(&joint->seen, fields);
    if (fields->has_limit && fields->lower_limit > fields->upper_limit) {
        pn_log(
            world, PN_LOG_WARNING,
            "\"lower_limit\" of the Joint2D of actor \"%.64s\" is above \"upper_limit\", so they swap places",
            name_of(joint));
    }
    joint->warned &= joint->seen.other == fields->other;
    joint->checked = true;
    memcpy(&joint->seen, fields, sizeof *fields);
    return true;
}

static pni_b2_body* ground_of(pni_physics* physics)
{
    if (!physics->ground) {
        physics->ground = pni_b2_body_create(physics->box2d, (pni_b2_body_def){.type = PN_BODY_STATIC});
    }
    return physics->ground;
}

static bool needs_spring(const pni_b2_joint_def* def)
{
    return def->stiffness > 0 && (def->kind == PN_JOINT2D_REVOLUTE || def->kind == PN_JOINT2D_PRISMATIC);
}

// A soft weld is a hinge with a spring, and a wheel is a slider with one.
static pni_b2_joint_def spring_of(pni_b2_joint_def def)
{
    def.kind = def.kind == PN_JOINT2D_REVOLUTE ? PN_JOINT2D_WELD : PN_JOINT2D_WHEEL;
    def.has_limit = def.has_motor = false;
    return def;
}

static bool can_be_tuned(const pni_b2_joint_def* from, const pni_b2_joint_def* to)
{
    bool has_target = to->kind == PN_JOINT2D_MOUSE || to->kind == PN_JOINT2D_MOTOR;
    return from->kind == to->kind && from->collide_connected == to->collide_connected &&
           pni_vec2_same(from->anchor_b, to->anchor_b) && pni_vec2_same(from->axis, to->axis) &&
           needs_spring(from) == needs_spring(to) &&
           (has_target || (pni_vec2_same(from->anchor_a, to->anchor_a) && from->angle == to->angle));
}

static void hold(pni_joint* joint, pni_b2_joint_def def, pni_body* own, pni_body* other)
{
    def.owner = joint;
    pni_b2_joint_def spring = spring_of(def);
    if (joint->own == own && joint->other == other && can_be_tuned(&joint->def, &def)) {
        pni_b2_joint_tune(joint->box2d, &def);
        if (joint->spring) {
            pni_b2_joint_tune(joint->spring, &spring);
        }
    } else {
        release(joint);
        joint->box2d = pni_b2_joint_create(&def);
        joint->spring = needs_spring(&def) ? pni_b2_joint_create(&spring) : NULL;
    }
    joint->def = def;
    joint->own = own;
    joint->other = other;
}

static bool is_dynamic(const pni_body* body)
{
    return body && body->traits.type == PN_BODY_DYNAMIC;
}

// Returns whether it is to hold these two.
static bool join(pni_joint* joint, pn_joint2d* fields, bool changed, pni_body* own, pni_body* other)
{
    if (!fields->measured) {
        pni_joint_measure(fields, own, other);
        memcpy(&joint->seen, fields, sizeof *fields);
    }
    if (!is_dynamic(own) && !is_dynamic(other)) {
        return false;
    }
    uint64_t weighings = own->weighings + (other ? other->weighings : 0);
    changed |= joint->own != own || joint->other != other || joint->weighings != weighings;
    pni_b2_joint_def def =
        changed ? pni_joint_def(fields, own, other, ground_of(joint->physics)) : joint->def;
    const char* flaw = pni_joint_flaw(&def, own, other);
    if (flaw) {
        warn_once(joint, flaw);
    } else if (changed) {
        hold(joint, def, own, other);
        joint->weighings = weighings;
    }
    return !flaw;
}

static bool update(pni_joint* joint, pn_joint2d* fields)
{
    bool changed = look_at(joint, fields);
    if (fields->broken || fields->internal.disabled) {
        return false;
    }
    bool has_other = fields->other && fields->kind != PN_JOINT2D_MOUSE;
    pni_body* own = body_of(joint, joint->holder, "has no Rigidbody beside it");
    pni_body* other =
        has_other ? body_of(joint, fields->other, "has an \"other\" without a Rigidbody") : NULL;
    if (own && own == other) {
        warn_once(joint, "has its own body as \"other\"");
        return false;
    }
    return own && (other || !has_other) && join(joint, fields, changed, own, other);
}

void pni_joints_before_step(pni_physics* physics)
{
    for (size_t i = 0; i < physics->joints.count; i++) {
        pni_joint* joint = physics->joints.items[i];
        pn_joint2d* fields = pn_get(physics->world, joint->holder, &pn_joint2d_type);
        if (!fields || !update(joint, fields)) {
            release(joint);
        }
    }
    for (size_t i = 0; physics->joints.count > 0 && i < physics->bodies.count; i++) {
        physics->bodies.items[i]->last_pose = pni_b2_body_pose(physics->bodies.items[i]->box2d);
    }
}

static void snap(pni_joint* joint)
{
    release(joint);
    pn_joint2d* fields = pn_get(joint->physics->world, joint->holder, &pn_joint2d_type);
    if (fields) {
        fields->broken = true;
        pni_push(joint->physics->breaks, ((pni_break){joint->holder, joint->seen.other}));
    }
}

// A static body shares the NaN of any island that it is in, and its other joints are not to blame.
static bool has_run_away(const pni_body* body)
{
    return is_dynamic(body) && !pni_b2_body_finite(body->box2d);
}

void pni_joints_undo_runaways(pni_physics* physics)
{
    bool any = false;
    for (size_t i = 0; i < physics->joints.count; i++) {
        pni_joint* joint = physics->joints.items[i];
        if (joint->box2d && (has_run_away(joint->own) || has_run_away(joint->other))) {
            warn_once(joint, "could not be solved together with the other joints");
            snap(joint);
            any = true;
        }
    }
    if (!any) {
        return;
    }
    pni_terrains_forget(&physics->terrains);
    pni_b2_body_restore(ground_of(physics), (pni_pose){0});
    for (size_t i = 0; i < physics->bodies.count; i++) {
        pni_body* body = physics->bodies.items[i];
        if (!pni_b2_body_finite(body->box2d)) {
            pni_b2_body_restore(body->box2d, body->last_pose);
            pni_body_weigh(body);
        }
    }
}

// Box2D does not solve a joint that sleeps, and it keeps the load that it had.
static void read_load(pni_joint* joint, float seconds)
{
    if (!pni_b2_body_awake(joint->def.a) && !pni_b2_body_awake(joint->def.b)) {
        return;
    }
    joint->force = pni_b2_joint_force(joint->box2d, seconds);
    joint->torque = pni_b2_joint_torque(joint->box2d, seconds);
    if (joint->spring) {
        joint->force = pn_vec2_add(joint->force, pni_b2_joint_force(joint->spring, seconds));
        joint->torque += pni_b2_joint_torque(joint->spring, seconds);
    }
}

static bool bears(float load, float limit)
{
    return fabsf(load) <= (limit > 0 ? limit : most_load);
}

void pni_joints_after_step(pni_physics* physics, float seconds)
{
    for (size_t i = physics->joints.count; i-- > 0;) {
        if (!physics->joints.items[i]->holder) {
            pni_joint_destroy(physics->joints.items[i]);
        }
    }
    for (size_t i = 0; i < physics->joints.count; i++) {
        pni_joint* joint = physics->joints.items[i];
        if (!joint->box2d) {
            continue;
        }
        read_load(joint, seconds);
        if (!bears(pn_vec2_length(joint->force), joint->seen.break_force) ||
            !bears(joint->torque, joint->seen.break_torque)) {
            snap(joint);
        }
    }
}

void pni_joints_announce(pni_physics* physics)
{
    pn_world* world = physics->world;
    for (size_t i = 0; i < physics->breaks.count; i++) {
        pni_break broken = physics->breaks.items[i];
        pni_signal_raise(world, broken.holder, "OnJointBreak", pn_actor_of(world, broken.other));
    }
    physics->breaks.count = 0;
}
