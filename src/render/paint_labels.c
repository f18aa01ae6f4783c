#include "pinion/actor.h"
#include "pinion/shape.h"
#include "pinion/sprite.h"
#include "render/label.h"
#include "render/paint_text.h"
#include "render/scenery.h"

// A glyph reaches no further than this many ems from its origin.
#define GLYPH_REACH 3.0f

// Larger text is stretched from this size, unless its label asks for more.
#define LARGEST_ZOOMED 256.0f

static float pixels_per_unit(const pni_scenery* scenery, bool on_screen)
{
    return on_screen ? 1 : scenery->pixels_per_meter;
}

// Glyphs are rasterised at the size at which they appear. While that is changing they are stretched from a
// few sizes, so that they neither shimmer nor flood the atlas.
typedef struct fit {
    int32_t size;
    bool is_exact;
} fit;

static fit fit_of(const pni_affine* frame, float size)
{
    const float tolerance = 0.01f;
    float shown = size * fmaxf(pn_vec2_length(frame->x), pn_vec2_length(frame->y));
    float largest = fmaxf(size, LARGEST_ZOOMED);
    bool is_upright = frame->x.y == 0 && frame->y.x == 0 && frame->x.x > 0 &&
                      fabsf(frame->x.x - frame->y.y) * size < tolerance;
    if (is_upright && fabsf(shown - roundf(shown)) < tolerance && shown > 0.5f &&
        shown < largest + tolerance) {
        return (fit){(int32_t)roundf(shown), true};
    }
    const float steps_per_doubling = 4;
    float stepped = exp2f(ceilf(log2f(shown) * steps_per_doubling) / steps_per_doubling);
    return (fit){(int32_t)fminf(fmaxf(ceilf(stepped), 1), largest)};
}

// `frame` takes the layout's pixels to the canvas.
static void paint_glyphs(pni_scenery* scenery, const pn_label* label, const pni_layout* layout,
                         pni_affine frame, pn_color color)
{
    float size = (float)PNI_CLAMP(label->size, 1, PN_MAX_FONT_SIZE);
    fit best = fit_of(&frame, size);
    float reach = GLYPH_REACH * size * (pn_vec2_length(frame.x) + pn_vec2_length(frame.y));
    pni_box seen = {{-reach, -reach}, {scenery->extent.x + reach, scenery->extent.y + reach}};
    if (best.is_exact) {
        frame.origin = (pn_vec2){roundf(frame.origin.x), roundf(frame.origin.y)};
    }
    pni_affine own = {pn_vec2_scale(frame.x, size / (float)best.size),
                      pn_vec2_scale(frame.y, size / (float)best.size)};
    pni_painter_style(scenery->painter, (pni_style){.blend = label->blend, .linear = !best.is_exact});
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        const pni_layout_glyph* glyph = &layout->glyphs.items[i];
        pni_glyph_look look = {glyph->font, glyph->glyph, best.size, color};
        own.origin = pni_affine_point(&frame, glyph->position);
        if (!pni_boxes_overlap(seen, (pni_box){own.origin, own.origin}) ||
            !pni_painter_has_data(scenery->painter, glyph->font)) {
            continue;
        }
        best.is_exact ? pni_paint_glyph(scenery->painter, look, own.origin)
                      : pni_paint_turned_glyph(scenery->painter, look, &own);
    }
}

static void paint(pni_scenery* scenery, const pni_item* item)
{
    pn_label* label = item->data;
    const pni_layout* layout = pni_label_layout(scenery->world, label, pixels_per_unit(scenery, item->part));
    pn_color color = pni_multiply_colors(item->color, label->color);
    if (label->shadow_color.a > 0) {
        pni_affine behind = item->frame;
        behind.origin = pni_affine_point(&item->frame, label->shadow_offset);
        paint_glyphs(scenery, label, layout, behind,
                     pni_multiply_colors(label->shadow_color, (pn_color){255, 255, 255, color.a}));
    }
    paint_glyphs(scenery, label, layout, item->frame, color);
}

// A file's components are made in the order of their keys, which would put "Label" under "Shape" and
// "Sprite". Labels are gathered after those, and so win a tie.
static uint32_t serial_of(const pn_world* world, pn_entity actor, const pn_label* label)
{
    const pn_sprite* sprite = pn_get(world, actor, &pn_sprite_type);
    const pn_shape* shape = pn_get(world, actor, &pn_shape_type);
    uint32_t backing = PNI_MAX(sprite ? sprite->internal.serial : 0, shape ? shape->internal.serial : 0);
    return PNI_MAX(label->internal.serial, backing);
}

static void gather(pni_scenery* scenery, pn_entity entity, void* component, const pni_placement* placement)
{

    pn_label* label = component;
    float pixels = pixels_per_unit(scenery, placement->on_screen);
    pn_vec2 size = pni_label_layout(scenery->world, label, pixels)->size;
    pn_vec2 corner = {label->offset.x - label->pivot.x * size.x / pixels,
                      label->offset.y - label->pivot.y * size.y / pixels};
    pni_affine own = pni_scenery_frame(scenery, placement);
    pni_affine frame = pni_affine_multiply(&own, &(pni_affine){{1 / pixels, 0}, {0, 1 / pixels}, corner});
    float reach =
        GLYPH_REACH * (float)label->size + fabsf(label->shadow_offset.x) + fabsf(label->shadow_offset.y);
    pni_box box = {{-reach, -reach}, {size.x + reach, size.y + reach}};
    if (label->text && pni_scenery_shows(scenery, pni_box_map(&frame, box))) {
        uint32_t serial = serial_of(scenery->world, pn_actor_of(scenery->world, entity), label);
        pni_item* item = pni_scenery_add(scenery, placement, frame, label->sorting_order, serial);
        item->part = placement->on_screen;
        item->paint = paint;
        item->data = label;
    }
}

void pni_labels_gather(pni_scenery* scenery)
{
    pni_scenery_each(scenery, &pn_label_type, gather);
}
