// The Label component.
#include "render/label.h"

#include "assets/strings.h"
#include "base/numbers.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "render/drawing.h"
#include "render/sprite.h"
#include "scene/shape.h"

typedef struct pni_lettering {
    uint64_t source; ///< A hash of all that the layout depends on.
    PNI_ARRAY(pni_asset*) fonts;
    pni_layout layout;
} lettering;

static lettering* use_fonts(pn_world* world, lettering** cache, const pni_text_look* look)
{
    lettering* own = *cache ? *cache : (*cache = pni_alloc(sizeof *own));
    own->fonts.count = 0;
    pni_push(own->fonts, pni_asset_use(world, PN_ASSET_FONT, pni_text_of(look->font)));
    for (size_t i = 0; i < look->fallback_fonts.count; i++) {
        const char* name = pni_text_of(((char* const*)look->fallback_fonts.items)[i]);
        pni_push(own->fonts, pni_asset_use(world, PN_ASSET_FONT, name));
    }
    return own;
}

const pni_layout* pni_letter(pn_world* world, lettering** cache, pni_text_look look)
{
    lettering* own = use_fonts(world, cache, &look);
    pni_layout_def def = {
        .text = pni_text_of(look.text),
        .length = strlen(pni_text_of(look.text)),
        .fonts = own->fonts.items,
        .font_count = own->fonts.count,
        .size = PNI_CLAMP(look.size, 1, PN_MAX_FONT_SIZE),
        .width = fmaxf(look.width, 0),
        .alignment = (pni_alignment)look.align,
        .line_spacing = fmaxf(look.line_spacing, 0),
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

void pni_lettering_free(lettering* own)
{
    if (own) {
        pni_layout_free(&own->layout);
        free(own->fonts.items);
        free(own);
    }
}

pni_text_look pni_label_look(pn_world* world, const pn_label* label, float pixels_per_unit)
{
    return (pni_text_look){pni_translate(world, label->text),
                           label->font,
                           label->fallback_fonts,
                           PNI_CLAMP(label->size, 1, PN_MAX_FONT_SIZE),
                           label->width * pixels_per_unit,
                           label->align,
                           label->line_spacing};
}

const pni_layout* pni_label_layout(pn_world* world, pn_label* label, float pixels_per_unit)
{
    return pni_letter(world, &label->internal.lettering, pni_label_look(world, label, pixels_per_unit));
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
        PN_FOR_EACH (it, world, .with = {&pn_label_type}, .without = {pni_widget_marker(world)}) {
            pn_label* label = it.components[0];
            pni_text_look look = pni_label_look(world, label, 1);
            use_fonts(world, &label->internal.lettering, &look);
        }
    }
}

static void add_label(pn_world* world, pn_entity entity, void* data)
{
    ((pn_label*)data)->internal.serial = pni_next_draw_serial(world);
    if (pni_drawing_of(world)->widgets) {
        pni_drawing_of(world)->widgets->label_added(world, entity);
    }
}

static void remove_label(pn_world* world, pn_entity entity, void* data)
{
    pni_tell_edit(world, entity);
    pni_lettering_free(((pn_label*)data)->internal.lettering);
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
    {FIELD(size, PN_INT), .initial = PNI_DEFAULT_LABEL_SIZE, .min = 1, .max = PN_MAX_FONT_SIZE,
     .unit = "pixels", .doc = "Of the em, at zoom 1."},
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
    .replicated = true,
};
