// The Label component.
#include "render/label.h"

#include "base/numbers.h"
#include "ecs/field.h"
#include "render/drawing.h"
#include "render/sprite.h"
#include "scene/shape.h"

typedef struct pni_lettering {
    uint64_t source; ///< A hash of all that the layout depends on.
    PNI_ARRAY(pni_asset*) fonts;
    pni_layout layout;
} lettering;

static lettering* use_fonts(pn_world* world, pn_label* label)
{
    lettering* own = label->internal.lettering;
    own = own ? own : (label->internal.lettering = pni_alloc(sizeof *own));
    own->fonts.count = 0;
    pni_push(own->fonts, pni_asset_use(world, PN_ASSET_FONT, pni_text_of(label->font)));
    for (size_t i = 0; i < label->fallback_fonts.count; i++) {
        const char* name = pni_text_of(((char* const*)label->fallback_fonts.items)[i]);
        pni_push(own->fonts, pni_asset_use(world, PN_ASSET_FONT, name));
    }
    return own;
}

const pni_layout* pni_label_layout(pn_world* world, pn_label* label, float pixels_per_unit)
{
    lettering* own = use_fonts(world, label);
    pni_layout_def def = {
        .text = pni_text_of(label->text),
        .length = strlen(pni_text_of(label->text)),
        .fonts = own->fonts.items,
        .font_count = own->fonts.count,
        .size = PNI_CLAMP(label->size, 1, PN_MAX_FONT_SIZE),
        .width = fmaxf(label->width * pixels_per_unit, 0),
        .alignment = (pni_alignment)label->align,
        .line_spacing = fmaxf(label->line_spacing, 0),
    };
    float numbers[] = {(float)def.size, def.width, (float)def.alignment, def.line_spacing};
    uint64_t source = pni_mix_bytes(pni_mix_text(1, def.text), numbers, sizeof numbers);
    for (size_t i = 0; i < def.font_count; i++) {
        source = pni_mix(pni_mix(source, def.fonts[i]->index), def.fonts[i]->version);
    }
    if (own->source != source) {
        own->source = source;
        pni_layout_text(world, &def, &own->layout);
    }
    return &own->layout;
}

pn_vec2 pn_label_size(pn_world* world, pn_entity entity)
{
    pn_label* label = pn_get(world, entity, &pn_label_type);
    if (!label) {
        return (pn_vec2){0};
    }
    float unit = pni_units_per_pixel(world, entity);
    return pn_vec2_scale(pni_label_layout(world, label, 1 / unit)->size, unit);
}

void pni_labels_load(pn_world* world, void* context)
{
    (void)context;
    if (!pni_drawing_of(world)->has_renderer) {
        PN_FOR_EACH (it, world, .with = {&pn_label_type}) {
            use_fonts(world, it.components[0]);
        }
    }
}

static void add_label(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    ((pn_label*)data)->internal.serial = pni_next_draw_serial(world);
}

static void remove_label(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    lettering* own = ((pn_label*)data)->internal.lettering;
    if (own) {
        pni_layout_free(&own->layout);
        free(own->fonts.items);
        free(own);
    }
}

static const pn_method methods[] = {
    {"GetSize", "The size of its block of text, before the actor's scale.", .get_vec2 = pn_label_size},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_label, member, kind)

static const pn_field fields[] = {
    {FIELD(text, PN_TEXT), .doc = "UTF-8, where \"\\n\" starts a line."},
    {FIELD(font, PN_TEXT), .asset = PN_ASSET_FONT, .doc = "Empty for the built-in one."},
    {FIELD(fallback_fonts, PN_LIST), .element = &pn_text_item, .asset = PN_ASSET_FONT,
     .doc = "For the characters that `font` lacks. The built-in one comes last."},
    {FIELD(size, PN_INT), .initial = 16, .min = 1, .max = PN_MAX_FONT_SIZE, .unit = "pixels",
     .doc = "Of the em, at zoom 1."},
    {FIELD(color, PN_COLOR), .initial = 255, .doc = "Of the text."},
    {FIELD(width, PN_FLOAT), .unit = "m", .doc = "At which lines wrap; 0 for never."},
    {FIELD(align, PN_ENUM), .choices = (const char* const[]){"left", "center", "right", NULL},
     .doc = "Of the lines within the block."},
    {FIELD(line_spacing, PN_FLOAT), .initial = 1, .min = 0.01, .max = 100,
     .doc = "Multiplies the font's line height."},
    {FIELD(pivot, PN_VEC2), .initial = 0.5,
     .doc = "The point of the block that is at the actor, from [0, 0] at the top left to [1, 1]."},
    {FIELD(offset, PN_VEC2), .unit = "m", .doc = "From the actor to the pivot."},
    {FIELD(shadow_color, PN_COLOR), .doc = "Of a copy that is drawn behind it."},
    {FIELD(shadow_offset, PN_VEC2), .initial = 1, .unit = "pixels", .doc = "Of that copy."},
    {FIELD(sorting_order, PN_INT), .doc = "Higher is on top."},
    {FIELD(blend, PN_ENUM), .choices = pni_blend_names, .doc = "How it combines with what lies behind it."},
    {0},
};

const pn_type pn_label_type = {
    PN_TYPE(pn_label, "Label"),
    .doc = "Draws text.",
    .fields = fields,
    .methods = methods,
    .on_add = add_label,
    .on_remove = remove_label,
    .internal_offset = offsetof(pn_label, internal),
    .disabled_offset = offsetof(pn_label, internal.disabled),
    .yields = true,
};
