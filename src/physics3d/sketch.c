// Outlines what Jolt really has, so that the overlay shows where that differs from what is drawn.
#include "physics3d/sketch.h"

#include "base/series.h"
#include "physics3d/joint.h"

enum {
    SEGMENTS = 32, ///< Of a circle.
};

typedef struct drawing {
    pni_pen3d* pen;
    pn_vec2 circle[SEGMENTS / 2 + 1];

    // Of the shape in hand.
    pni_ink ink;
    pn_matrix to_world;
} drawing;

static pni_ink ink_of(const pni_jolt_sight* sight)
{
    if (sight->trigger) {
        return PNI_INK_TRIGGER;
    }
    if (sight->type == PN_BODY_STATIC) {
        return PNI_INK_STATIC;
    }
    return sight->awake ? PNI_INK_SOLID : PNI_INK_ASLEEP;
}

static void line(const drawing* self, pn_vec3 from, pn_vec3 to)
{
    self->pen->line(self->pen, self->ink, pn_matrix_point(self->to_world, from),
                    pn_matrix_point(self->to_world, to));
}

// From `center + start` through `center + middle` to `center - start`.
static void half_circle(const drawing* self, pn_vec3 center, pn_vec3 start, pn_vec3 middle)
{
    pn_vec3 last = pn_vec3_add(center, start);
    for (int i = 1; i <= SEGMENTS / 2; i++) {
        pn_vec3 arm =
            pn_vec3_add(pn_vec3_scale(start, self->circle[i].x), pn_vec3_scale(middle, self->circle[i].y));
        line(self, last, pn_vec3_add(center, arm));
        last = pn_vec3_add(center, arm);
    }
}

static void sketch_box(const drawing* self, pn_vec3 half)
{
    for (int corner = 0; corner < 4; corner++) {
        float a = corner & 1 ? 1 : -1;
        float b = corner & 2 ? 1 : -1;
        line(self, (pn_vec3){-half.x, a * half.y, b * half.z}, (pn_vec3){half.x, a * half.y, b * half.z});
        line(self, (pn_vec3){a * half.x, -half.y, b * half.z}, (pn_vec3){a * half.x, half.y, b * half.z});
        line(self, (pn_vec3){a * half.x, b * half.y, -half.z}, (pn_vec3){a * half.x, b * half.y, half.z});
    }
}

// A sphere is a capsule whose rims have met.
static void sketch_round(const drawing* self, pn_vec3 half, bool capped)
{
    float radius = half.x;
    float rim = capped ? half.y - radius : half.y;
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        pn_vec3 x = {sign * radius, 0, 0};
        pn_vec3 z = {0, 0, sign * radius};
        half_circle(self, (pn_vec3){0, rim, 0}, x, z);
        if (rim > 0) {
            half_circle(self, (pn_vec3){0, -rim, 0}, x, z);
            line(self, (pn_vec3){x.x, -rim, 0}, (pn_vec3){x.x, rim, 0});
            line(self, (pn_vec3){0, -rim, z.z}, (pn_vec3){0, rim, z.z});
        }
        if (capped) {
            half_circle(self, (pn_vec3){0, sign * rim, 0}, x, (pn_vec3){0, sign * radius, 0});
            half_circle(self, (pn_vec3){0, sign * rim, 0}, z, (pn_vec3){0, sign * radius, 0});
        }
    }
}

static void sketch_primitive(void* context, const pni_jolt_sight* sight)
{
    drawing* self = context;
    self->ink = ink_of(sight);
    self->to_world = pni_quaternion_matrix(sight->pose.rotation);
    self->to_world.origin = sight->pose.position;
    pn_vec3 half = pn_vec3_scale(sight->size, 0.5f);
    if (sight->kind == PNI_JOLT_BOX) {
        sketch_box(self, half);
    } else {
        sketch_round(self, half, sight->kind != PNI_JOLT_CYLINDER);
    }
}

static void sketch_edge(void* context, const pni_jolt_sight* sight, pn_vec3 from, pn_vec3 to)
{
    pni_pen3d* pen = ((drawing*)context)->pen;
    pen->line(pen, ink_of(sight), from, to);
}

// From each body to its anchor, and from one anchor to the other, with the X of each frame through it.
static void sketch_joint(drawing* self, const pni_joint3d* joint)
{
    const float reach = 0.15f;
    pn_vec3 anchors[2];
    self->ink = PNI_INK_JOINT;
    for (int end = 0; end < 2; end++) {
        const pni_jolt_body* body = joint->def.bodies[end];
        pni_jolt_pose pose = body ? joint->physics->jolt->body->pose(body) : (pni_jolt_pose){.rotation.w = 1};
        pni_jolt_pose frame = joint->def.frames[end];
        pn_vec3 axis = pn_vec3_scale(pni_quaternion_matrix(frame.rotation).x, reach);
        self->to_world = pni_quaternion_matrix(pose.rotation);
        self->to_world.origin = pose.position;
        line(self, pn_vec3_subtract(frame.position, axis), pn_vec3_add(frame.position, axis));
        if (body) {
            line(self, (pn_vec3){0}, frame.position);
        }
        anchors[end] = pn_matrix_point(self->to_world, frame.position);
    }
    self->pen->line(self->pen, PNI_INK_JOINT, anchors[0], anchors[1]);
}

void pni_physics3d_sketch(pn_world* world, pni_pen3d* pen)
{
    const pni_physics3d* physics = pni_physics3d_find(world);
    if (!physics || !physics->space) {
        return;
    }
    drawing self = {pen};
    for (int i = 0; i <= SEGMENTS / 2; i++) {
        self.circle[i] =
            (pn_vec2){(float)pni_cosine(360.0 * i / SEGMENTS), (float)pni_sine(360.0 * i / SEGMENTS)};
    }
    physics->jolt->query->survey(physics->space,
                                 &(pni_jolt_survey){pen->seen.min, pen->seen.max, sketch_primitive,
                                                    sketch_edge, &self, pen->near.min, pen->near.max});
    for (size_t i = 0; i < physics->joints.count; i++) {
        if (pni_joint3d_holds(physics->joints.items[i])) {
            sketch_joint(&self, physics->joints.items[i]);
        }
    }
}
