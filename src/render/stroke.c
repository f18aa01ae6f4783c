#include "render/stroke.h"

#include "base/numbers.h"

// A sharper corner than this would reach too far, and is cut off.
#define MITRE_LIMIT 3.0f

pn_color pni_corner_color(pn_color color, const pn_list* colors, size_t corner)
{
    if (!colors || colors->count == 0) {
        return color;
    }
    return pni_multiply_colors(color, ((const pn_color*)colors->items)[PNI_MIN(corner, colors->count - 1)]);
}

void pni_list_circle(pni_scenery* scenery, const pni_affine* frame, pn_vec2 center, float radius)
{
    // A side then strays from the circle by a tenth of a pixel at most.
    const float sides_per_root = 7;
    float pixels = radius * fmaxf(pn_vec2_length(frame->x), pn_vec2_length(frame->y));
    int32_t quarter = pni_truncate(ceilf(sides_per_root * sqrtf(pixels) / 4));
    int32_t sides = 4 * PNI_CLAMP(quarter, 2, 128);
    scenery->points.count = 0;
    for (int32_t i = 0; i < sides; i++) {
        pn_vec2 arm = pn_vec2_rotate((pn_vec2){radius, 0}, 360.0f * (float)i / (float)sides);
        pni_push(scenery->points, pni_affine_point(frame, pn_vec2_add(center, arm)));
    }
}

static pn_vec2 point_at(const pni_stroke* stroke, size_t index)
{
    return stroke->points[index % stroke->count];
}

// Of the segment that starts at this point. Zero if that has no length.
static pn_vec2 normal_at(const pni_stroke* stroke, size_t index)
{
    pn_vec2 along = pn_vec2_normalize(pn_vec2_subtract(point_at(stroke, index + 1), point_at(stroke, index)));
    return (pn_vec2){along.y, -along.x};
}

static bool is_zero(pn_vec2 normal)
{
    return normal.x == 0 && normal.y == 0;
}

// Of the nearest segment with a length, going by `way` from this one, so that a repeated point leaves no
// notch.
static pn_vec2 next_normal(const pni_stroke* stroke, size_t index, int way)
{
    size_t left = stroke->closed ? stroke->count - 1 : (way > 0 ? stroke->count - 2 - index : index);
    pn_vec2 normal = {0};
    for (size_t i = 1; i <= left && is_zero(normal); i++) {
        normal = normal_at(stroke, way > 0 ? index + i : index + stroke->count - i);
    }
    return normal;
}

typedef struct joint {
    pn_vec2 arm; ///< From the point to the edge of the stroke.
    bool is_cut;
} joint;

// Of the segment with the normal `own`, where it meets the one with `other`.
static joint join(pn_vec2 own, pn_vec2 other, float reach)
{
    float agreement = 1 + pn_vec2_dot(own, other);
    if (agreement < 2 / (MITRE_LIMIT * MITRE_LIMIT)) {
        return (joint){pn_vec2_scale(own, reach), true};
    }
    return (joint){pn_vec2_scale(pn_vec2_add(own, other), reach / agreement)};
}

static void paint_segment(pni_painter* painter, const pni_stroke* stroke, size_t index, pn_vec2 start,
                          pn_vec2 end)
{
    pn_vec2 from = point_at(stroke, index);
    pn_vec2 to = point_at(stroke, index + 1);
    pn_color near = pni_corner_color(stroke->color, stroke->colors, index);
    pn_color far = pni_corner_color(stroke->color, stroke->colors, (index + 1) % stroke->count);
    pn_vec2 corners[] = {pn_vec2_add(from, start), pn_vec2_subtract(from, start), pn_vec2_add(to, end),
                         pn_vec2_subtract(to, end)};
    pn_color colors[] = {near, near, far, far};
    pni_paint_triangle(painter, corners, colors);
    pni_paint_triangle(painter, corners + 1, colors + 1);
}

// Fills the wedge outside a corner that has been cut off.
static void paint_bevel(pni_painter* painter, const pni_stroke* stroke, size_t index, pn_vec2 before,
                        pn_vec2 after)
{
    float reach = pn_vec2_cross(before, after) > 0 ? stroke->thickness / 2 : -stroke->thickness / 2;
    pn_vec2 point = point_at(stroke, index);
    pn_color color = pni_corner_color(stroke->color, stroke->colors, index);
    pn_vec2 corners[] = {point, pn_vec2_add(point, pn_vec2_scale(before, reach)),
                         pn_vec2_add(point, pn_vec2_scale(after, reach))};
    pni_paint_triangle(painter, corners, (pn_color[]){color, color, color});
}

void pni_paint_stroke(pni_painter* painter, const pni_stroke* stroke)
{
    size_t segments = stroke->closed ? stroke->count : stroke->count - 1;
    pn_vec2 before = next_normal(stroke, 0, -1);
    for (size_t i = 0; i < segments; i++) {
        pn_vec2 own = normal_at(stroke, i);
        if (!is_zero(own)) {
            pn_vec2 after = next_normal(stroke, i, 1);
            joint start = join(own, before, stroke->thickness / 2);
            paint_segment(painter, stroke, i, start.arm, join(own, after, stroke->thickness / 2).arm);
            if (start.is_cut) {
                paint_bevel(painter, stroke, i, before, own);
            }
            before = own;
        }
    }
}
