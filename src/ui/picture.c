#include "assets/image.h"
#include "ecs/field.h"
#include "ui/widget.h"

static pni_asset* image_of(const pni_control* control)
{
    return pni_asset_use(control->world, PN_ASSET_IMAGE,
                         pni_text_of(((const pn_picture*)control->data)->image));
}

static pn_vec2 natural_size(const pni_control* control)
{
    const pni_image* image = ((const pn_picture*)control->data)->image ? image_of(control)->data : NULL;
    return image ? (pn_vec2){(float)image->width, (float)image->height} : (pn_vec2){0};
}

// A nine-patch can be as small as its edges.
static float measure(const pni_control* control, pni_axis axis)
{
    const pn_picture* picture = control->data;
    pn_vec2 natural = natural_size(control);
    float edges = pni_along(picture->patch_min, axis) + pni_along(picture->patch_max, axis);
    if (axis == PNI_Y && picture->keep_aspect && natural.x > 0 && control->widget->layout.size.x > 0) {
        return natural.y * control->widget->size.x / natural.x;
    }
    return edges > 0 ? edges : pni_along(natural, axis);
}

static void paint(const pni_control* control, const pni_brush* brush)
{
    const pn_picture* picture = control->data;
    pni_box box = pni_control_box(control);
    pn_vec2 natural = natural_size(control);
    if (picture->keep_aspect && natural.x > 0) {
        pn_vec2 size = pn_vec2_scale(natural, fminf(box.max.x / natural.x, box.max.y / natural.y));
        box = pni_box_move((pni_box){{0, 0}, size}, pn_vec2_scale(pn_vec2_subtract(box.max, size), 0.5f));
    }
    if (!picture->internal.disabled) {
        pni_brush_patch(brush, box,
                        (pni_patch){image_of(control), picture->patch_min, picture->patch_max, picture->color,
                                    picture->filter == PN_FILTER_LINEAR});
    }
}

#define FIELD(member, kind) PN_FIELD(pn_picture, member, kind)
#define EDGES .max = PNI_MAX_IMAGE_SIDE, .unit = "pixels"

const pn_type pn_picture_type = {
    PNI_WIDGET_TYPE(pn_picture, "Picture"),
    .doc = "A widget that shows an image, whose edges may be kept from stretching.",
    PN_FIELDS({FIELD(image, PN_TEXT), .asset = PN_ASSET_IMAGE, .doc = "Empty for a plain rectangle."},
              {FIELD(patch_min, PN_VEC2), EDGES, .doc = "Its left and top edges, which are not stretched."},
              {FIELD(patch_max, PN_VEC2), EDGES, .doc = "Its right and bottom edges."},
              {FIELD(keep_aspect, PN_BOOL), .doc = "It is as large as fits without being distorted."},
              {FIELD(color, PN_COLOR), .initial = 255, .doc = "Multiplies the image."},
              {FIELD(filter, PN_ENUM), .choices = (const char* const[]){"nearest", "linear", NULL},
               .doc = "How it is scaled."}),
};

const pni_widget_kind pni_picture_kind = {
    &pn_picture_type, .measured_fields = 4, .stops_pointer = true, .measure = measure, .paint = paint,
};
