#include "render/overlay.h"

#include "collide/queries.h"
#include "physics2d/sketch.h"
#include "render/stroke.h"
#include "scene/pen.h"

// In pixels.
#define DOT_SIZE 4.0f
#define NORMAL_LENGTH 12.0f

typedef struct overlay {
    pni_pen pen;
    pni_scenery* scenery;
} overlay;

static const pn_color inks[] = {
    [PNI_INK_SOLID] = {0, 224, 64, 255},     [PNI_INK_STATIC] = {48, 128, 255, 255},
    [PNI_INK_ASLEEP] = {144, 144, 144, 255}, [PNI_INK_TRIGGER] = {255, 192, 0, 255},
    [PNI_INK_JOINT] = {224, 64, 224, 255},   [PNI_INK_CONTACT] = {255, 32, 32, 255},
};

pn_color pni_ink_color(pni_ink ink)
{
    return inks[ink];
}

static void stroke(pni_scenery* scenery, pni_ink ink, const pn_vec2* pixels, size_t count)
{
    pni_paint_stroke(scenery->painter, &(pni_stroke){pixels, count, count > 2, 1, inks[ink]});
}

static void line(pni_pen* pen, pni_ink ink, pn_vec2 from, pn_vec2 to)
{
    pni_scenery* scenery = ((overlay*)pen)->scenery;
    if (pni_boxes_overlap(pen->seen, pni_box_add((pni_box){from, from}, to))) {
        pn_vec2 ends[] = {pni_affine_point(&scenery->to_canvas, from),
                          pni_affine_point(&scenery->to_canvas, to)};
        stroke(scenery, ink, ends, PNI_COUNT(ends));
    }
}

static void circle(pni_pen* pen, pni_ink ink, pn_vec2 center, float radius)
{
    pni_scenery* scenery = ((overlay*)pen)->scenery;
    pn_vec2 reach = {radius, radius};
    if (pni_boxes_overlap(pen->seen,
                          (pni_box){pn_vec2_subtract(center, reach), pn_vec2_add(center, reach)})) {
        pni_list_circle(scenery, &scenery->to_canvas, center, radius);
        stroke(scenery, ink, scenery->points.items, scenery->points.count);
    }
}

static void mark(pni_pen* pen, pni_ink ink, pn_vec2 point, pn_vec2 normal)
{
    pni_scenery* scenery = ((overlay*)pen)->scenery;
    pn_vec2 pixel = pni_affine_point(&scenery->to_canvas, point);
    pn_vec2 along = pn_vec2_normalize(pni_affine_vector(&scenery->to_canvas, normal));
    pni_paint_rectangle(scenery->painter, (pn_vec2){pixel.x - DOT_SIZE / 2, pixel.y - DOT_SIZE / 2},
                        (pn_vec2){DOT_SIZE, DOT_SIZE}, inks[ink]);
    stroke(scenery, ink, (pn_vec2[]){pixel, pn_vec2_add(pixel, pn_vec2_scale(along, NORMAL_LENGTH))}, 2);
}

void pni_overlay_paint(pni_scenery* scenery)
{
    pni_affine to_world;
    if (pni_affine_invert(&scenery->to_canvas, &to_world)) {
        overlay self = {{pni_box_map(&to_world, (pni_box){{0, 0}, scenery->extent}), line, circle, mark},
                        scenery};
        pni_painter_style(scenery->painter, (pni_style){0});
        pni_colliders_sketch(scenery->world, &self.pen);
        pni_physics_sketch(scenery->world, &self.pen);
    }
}
