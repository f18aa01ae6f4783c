#include "physics2d/sketch.h"

#include "physics2d/joint.h"

static pni_ink ink_of(const pni_b2_sighting* seen)
{
    const pni_body* body = seen->owner;
    if (seen->category == PNI_CATEGORY_TRIGGER) {
        return PNI_INK_TRIGGER;
    }
    if (body->traits.type == PN_BODY_STATIC) {
        return PNI_INK_STATIC;
    }
    return pni_b2_body_awake(body->box2d) ? PNI_INK_SOLID : PNI_INK_ASLEEP;
}

static void sketch_shape(void* context, const pni_b2_sighting* seen)
{
    pni_pen* pen = context;
    if (!pni_body_is_seen(seen->owner, PN_ALL_LAYERS)) {
        return;
    }
    pni_ink ink = ink_of(seen);
    const pn_vec2* corners = seen->corners;
    if (seen->count == 1) {
        const pni_body* body = seen->owner;
        pn_vec2 spoke = pni_b2_body_world_vector(body->box2d, (pn_vec2){seen->radius, 0});
        pen->circle(pen, ink, corners[0], seen->radius);
        pen->line(pen, ink, corners[0], pn_vec2_add(corners[0], spoke));
        return;
    }
    for (int i = 0; i < (seen->count == 2 ? 1 : seen->count); i++) {
        pen->line(pen, ink, corners[i], corners[(i + 1) % seen->count]);
    }
}

static void sketch_contact(void* context, pn_vec2 point, pn_vec2 normal)
{
    pni_pen* pen = context;
    if (pni_boxes_overlap(pen->seen, (pni_box){point, point})) {
        pen->mark(pen, PNI_INK_CONTACT, point, normal);
    }
}

static void sketch_joint(const pni_joint* joint, pni_pen* pen)
{
    const pni_b2_joint_def* def = &joint->def;
    pn_vec2 a = pni_b2_body_world_point(def->a, def->anchor_a);
    pn_vec2 b = pni_b2_body_world_point(def->b, def->anchor_b);
    if (joint->other) {
        pen->line(pen, PNI_INK_JOINT, pni_b2_body_pose(def->a).position, a);
    }
    pen->line(pen, PNI_INK_JOINT, a, b);
    pen->line(pen, PNI_INK_JOINT, b, pni_b2_body_pose(def->b).position);
    pen->mark(pen, PNI_INK_JOINT, a, (pn_vec2){0});
    pen->mark(pen, PNI_INK_JOINT, b, (pn_vec2){0});
}

void pni_physics_sketch(pn_world* world, pni_pen* pen)
{
    const pni_physics* physics = pni_physics_find(world);
    if (!physics) {
        return;
    }
    pni_b2_world_survey(physics->box2d, pen->seen.min, pen->seen.max, PNI_CATEGORY_SEEN, sketch_shape, pen);
    for (size_t i = 0; i < physics->joints.count; i++) {
        if (physics->joints.items[i]->box2d) {
            sketch_joint(physics->joints.items[i], pen);
        }
    }
    pni_b2_world_contacts(physics->box2d, sketch_contact, pen);
}
