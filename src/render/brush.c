#include "render/brush.h"

#include "base/numbers.h"
#include "render/paint_text.h"
#include "render/scenery.h"

enum {
    MAX_CORNER_POINTS = 9,
    MAX_RIM_POINTS = 4 * MAX_CORNER_POINTS,
};

/// A rounded box, whose edge fades out over one pixel of the framebuffer.
typedef struct rounded {
    pni_affine frame;
    pni_box box;
    float radius;
    float fade; ///< Half that pixel.
    int corner_points;
    pn_vec2 quarter[MAX_CORNER_POINTS]; ///< Of a unit circle.
} rounded;

typedef struct rim {
    pn_vec2 points[MAX_RIM_POINTS];
    int count;
    pn_color color;
} rim;

void pni_brush_use(const pni_brush* brush)
{
    pni_painter_clip(brush->scenery->painter, brush->clip);
}

pni_brush pni_brush_within(const pni_brush* brush, pni_box box)
{
    pni_brush inner = *brush;
    inner.clip = pni_box_intersect(brush->clip, pni_box_map(&brush->frame, box));
    pni_brush_use(&inner);
    return inner;
}

void pni_brush_put_down(pni_scenery* scenery)
{
    pni_painter_clip(scenery->painter, (pni_box){{0, 0}, scenery->extent});
}

static pn_color faded(const pni_brush* brush, pn_color color)
{
    color.a = (uint8_t)((float)color.a * brush->opacity + 0.5f);
    return color;
}

static bool is_upright(const pni_affine* frame)
{
    return frame->x.y == 0 && frame->y.x == 0;
}

// Moves a point to the nearest corner of a pixel of the framebuffer.
static pn_vec2 snap(const pni_brush* brush, pn_vec2 point)
{
    const pni_affine* frame = &brush->frame;
    if (!is_upright(frame)) {
        return point;
    }
    pn_vec2 snapped = pni_painter_snap(brush->scenery->painter, pni_affine_point(frame, point));
    return (pn_vec2){(snapped.x - frame->origin.x) / frame->x.x, (snapped.y - frame->origin.y) / frame->y.y};
}

// In the brush's pixels.
static float device_pixel(const pni_brush* brush)
{
    float stretch = fmaxf(pn_vec2_length(brush->frame.x), pn_vec2_length(brush->frame.y));
    return 1 / (stretch * brush->scenery->painter->density.x);
}

// False if there is nothing to paint.
static bool shape(const pni_brush* brush, pni_box box, float radius, rounded* result)
{
    pn_vec2 size = pn_vec2_subtract(box.max, box.min);
    *result = (rounded){brush->frame, box, fmaxf(fminf(radius, fminf(size.x, size.y) / 2), 0),
                        device_pixel(brush) / 2};
    result->frame.origin = pn_vec2_add(result->frame.origin, (pn_vec2){PNI_PIXEL_NUDGE, PNI_PIXEL_NUDGE});
    int32_t segments = pni_truncate(ceilf(sqrtf(result->radius / result->fade)));
    result->corner_points = 1 + PNI_CLAMP(segments, 0, MAX_CORNER_POINTS - 1);
    for (int i = 0; i < result->corner_points; i++) {
        result->quarter[i] =
            result->corner_points == 1
                ? (pn_vec2){1, 1}
                : pn_vec2_rotate((pn_vec2){1, 0}, 90.0f * (float)i / (float)(result->corner_points - 1));
    }
    pni_painter_style(brush->scenery->painter, (pni_style){0});
    return size.x > 0 && size.y > 0;
}

static bool shape_snapped(const pni_brush* brush, pni_box box, float radius, rounded* result)
{
    return shape(brush, (pni_box){snap(brush, box.min), snap(brush, box.max)}, radius, result);
}

// Clockwise, from the right of the lower right corner.
static rim rim_of(const rounded* self, float inset, pn_color color)
{
    pn_vec2 half = pn_vec2_scale(pn_vec2_subtract(self->box.max, self->box.min), 0.5f);
    pn_vec2 center = pn_vec2_add(self->box.min, half);
    inset = fminf(inset, fminf(half.x, half.y));
    float radius = fmaxf(self->radius - inset, 0);
    pn_vec2 reach = {half.x - inset - radius, half.y - inset - radius};
    rim result = {.color = color};
    for (int corner = 0; corner < 4; corner++) {
        pn_vec2 side = {corner == 0 || corner == 3 ? 1.0f : -1.0f, corner < 2 ? 1.0f : -1.0f};
        for (int i = 0; i < self->corner_points; i++) {
            pn_vec2 unit = self->quarter[corner % 2 ? self->corner_points - 1 - i : i];
            pn_vec2 point = {center.x + side.x * (reach.x + unit.x * radius),
                             center.y + side.y * (reach.y + unit.y * radius)};
            result.points[result.count++] = pni_affine_point(&self->frame, point);
        }
    }
    return result;
}

static void paint_band(pni_painter* painter, const rim* outer, const rim* inner)
{
    pn_color colors[] = {outer->color, inner->color, outer->color, inner->color};
    for (int i = 0; i < outer->count; i++) {
        int next = (i + 1) % outer->count;
        pn_vec2 corners[] = {outer->points[i], inner->points[i], outer->points[next], inner->points[next]};
        pni_paint_triangle(painter, corners, colors);
        pni_paint_triangle(painter, corners + 1, colors + 1);
    }
}

static pn_color cleared(pn_color color)
{
    return (pn_color){color.r, color.g, color.b, 0};
}

static void fill(pni_painter* painter, const rounded* figure, pn_color color)
{
    rim outer = rim_of(figure, -figure->fade, cleared(color));
    rim inner = rim_of(figure, figure->fade, color);
    paint_band(painter, &outer, &inner);
    for (int i = 2; i < inner.count; i++) {
        pni_paint_triangle(painter, (pn_vec2[]){inner.points[0], inner.points[i - 1], inner.points[i]},
                           (pn_color[]){color, color, color});
    }
}

void pni_brush_fill(const pni_brush* brush, pni_box box, float radius, pn_color color)
{
    rounded figure;
    if (color.a > 0 && shape_snapped(brush, box, radius, &figure)) {
        fill(brush->scenery->painter, &figure, faded(brush, color));
    }
}

void pni_brush_outline(const pni_brush* brush, pni_box box, float radius, float thickness, pn_color color)
{
    rounded figure;
    if (color.a == 0 || !(thickness > 0) || !shape_snapped(brush, box, radius, &figure)) {
        return;
    }
    float fade = figure.fade;
    thickness = fmaxf(roundf(thickness / (2 * fade)), 1) * 2 * fade;
    color = faded(brush, color);
    rim rims[] = {rim_of(&figure, -fade, cleared(color)), rim_of(&figure, fade, color),
                  rim_of(&figure, thickness - fade, color),
                  rim_of(&figure, thickness + fade, cleared(color))};
    for (size_t i = 1; i < PNI_COUNT(rims); i++) {
        paint_band(brush->scenery->painter, &rims[i - 1], &rims[i]);
    }
}

void pni_brush_line(const pni_brush* brush, pn_vec2 from, pn_vec2 to, float thickness, pn_color color)
{
    pn_vec2 way = pn_vec2_subtract(to, from);
    pn_vec2 along = pn_vec2_normalize(way);
    pni_brush turned = *brush;
    turned.frame = pni_affine_multiply(&brush->frame, &(pni_affine){along, {-along.y, along.x}, from});
    float reach = thickness / 2;
    rounded figure;
    if (shape(&turned, (pni_box){{-reach, -reach}, {pn_vec2_length(way) + reach, reach}}, reach, &figure)) {
        fill(brush->scenery->painter, &figure, faded(brush, color));
    }
}

/// Where a nine-patch is cut along one axis.
typedef struct cuts {
    uint16_t texels[4];
    float places[4];
} cuts;

// Edges that do not fit shrink together.
static cuts cut(float side, float before, float after, float from, float to)
{
    before = floorf(fminf(fmaxf(before, 0), side - 1));
    after = floorf(fminf(fmaxf(after, 0), side - 1 - before));
    float scale = fminf((to - from) / (before + after), 1);
    return (cuts){{0, (uint16_t)before, (uint16_t)(side - after), (uint16_t)side},
                  {from, from + before * scale, to - after * scale, to}};
}

void pni_brush_patch(const pni_brush* brush, pni_box box, pni_patch patch)
{
    pni_painter* painter = brush->scenery->painter;
    const pni_uploaded_image* image = pni_painter_image(painter, patch.image);
    if (!image || !(box.max.x > box.min.x && box.max.y > box.min.y)) {
        return;
    }
    cuts x = cut(image->size.x, patch.min.x, patch.max.x, box.min.x, box.max.x);
    cuts y = cut(image->size.y, patch.min.y, patch.max.y, box.min.y, box.max.y);
    pni_painter_style(painter, (pni_style){.linear = patch.linear});
    for (int cell = 0; cell < 9; cell++) {
        int column = cell % 3;
        int row = cell / 3;
        pni_rectangle area = {x.texels[column], y.texels[row],
                              (uint16_t)(x.texels[column + 1] - x.texels[column]),
                              (uint16_t)(y.texels[row + 1] - y.texels[row])};
        pn_vec2 corners[4];
        for (int i = 0; i < 4; i++) {
            pn_vec2 corner = {x.places[column + i % 2], y.places[row + i / 2]};
            corners[i] = pni_affine_point(&brush->frame, snap(brush, corner));
        }
        if (area.width > 0 && area.height > 0) {
            pni_paint_area(painter, &image->region, area, corners, faded(brush, patch.color));
        }
    }
}

void pni_brush_text(const pni_brush* brush, const pni_layout* layout, int32_t size, pn_vec2 corner,
                    pn_color color)
{
    pni_affine frame = brush->frame;
    frame.origin = pni_affine_point(&frame, corner);
    pni_paint_layout(brush->scenery->painter, layout, size, frame, faded(brush, color), PN_BLEND_ALPHA);
}
