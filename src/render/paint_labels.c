#include "pinion/actor.h"
#include "pinion/shape.h"
#include "pinion/sprite.h"
#include "render/label.h"
#include "render/paint_text.h"
#include "render/scenery.h"

static float pixels_per_unit(const pni_scenery* scenery, bool on_screen)
{
    return on_screen ? 1 : scenery->pixels_per_meter;
}

static void paint(pni_scenery* scenery, const pni_item* item)
{
    pn_label* label = item->data;
    const pni_layout* layout = pni_label_layout(scenery->world, label, pixels_per_unit(scenery, item->part));
    pn_color color = pni_multiply_colors(item->color, label->color);
    if (label->shadow_color.a > 0) {
        pni_affine behind = item->frame;
        behind.origin = pni_affine_point(&item->frame, label->shadow_offset);
        pni_paint_layout(scenery->painter, layout, label->size, behind,
                         pni_multiply_colors(label->shadow_color, (pn_color){255, 255, 255, color.a}),
                         label->blend);
    }
    pni_paint_layout(scenery->painter, layout, label->size, item->frame, color, label->blend);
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
        PNI_GLYPH_REACH * (float)label->size + fabsf(label->shadow_offset.x) + fabsf(label->shadow_offset.y);
    pni_box box = {{-reach, -reach}, {size.x + reach, size.y + reach}};
    if (label->text && pni_scenery_shows(scenery, pni_box_map(&frame, box))) {
        uint32_t serial = serial_of(scenery->world, pn_actor_of(scenery->world, entity), label);
        pni_item* item = pni_scenery_add(scenery, placement, frame, label->sorting_order, serial);
        item->part = placement->on_screen;
        scenery->has_screen_text |= placement->on_screen;
        item->paint = paint;
        item->data = label;
    }
}

void pni_labels_gather(pni_scenery* scenery)
{
    pni_scenery_each(scenery, &pn_label_type, gather);
}
