#include "ui/theme.h"

#include "assets/document.h"
#include "ecs/field.h"
#include "ui/ui.h"

#define THEME_FILE "resources/theme.json"

#define TEXT(member, kind) PN_FIELD(pn_style, member, PN_TEXT), .asset = (kind)
#define NUMBER(member, kind) \
    PN_FIELD(pn_style, member, kind), .initial = -1, .min = -1, .max = 1024, .unit = "pixels"
#define COLOR(member) PN_FIELD(pn_style, member, PN_COLOR)

static const pn_field fields[] = {
    {.name = "class",
     .kind = PN_TEXT,
     .offset = offsetof(pn_style, class_name),
     .doc = "One of the theme's classes."},
    {TEXT(font, PN_ASSET_FONT), .doc = "Of all text."},
    {PN_FIELD(pn_style, fallback_fonts, PN_LIST), .element = &pn_text_item, .asset = PN_ASSET_FONT,
     .doc = "For the characters that it lacks."},
    {NUMBER(font_size, PN_INT), .doc = "Of the em. Controls are sized by it."},
    {NUMBER(padding, PN_VEC2), .doc = "Around a control's text."},
    {NUMBER(spacing, PN_FLOAT), .doc = "Between a Container's children."},
    {NUMBER(panel_padding, PN_VEC2), .doc = "Around a Panel's children."},
    {NUMBER(radius, PN_FLOAT), .doc = "Of corners."},
    {NUMBER(border, PN_FLOAT), .doc = "The width of outlines."},
    {COLOR(text_color), .doc = "Of text."},
    {COLOR(faint_text_color), .doc = "Of placeholders, and of what is disabled."},
    {COLOR(color), .doc = "Of a button."},
    {COLOR(hover_color), .doc = "Under the mouse. It follows `color` unless it is given."},
    {COLOR(pressed_color), .doc = "Likewise, while it is pressed."},
    {COLOR(disabled_color), .doc = "Likewise, while it is disabled."},
    {COLOR(accent_color), .doc = "Of what is checked, filled or selected."},
    {COLOR(field_color), .doc = "Of text fields and tracks. It follows `panel_color` unless it is given."},
    {COLOR(panel_color), .doc = "Of a Panel, and of a Dropdown's list."},
    {COLOR(title_color), .doc = "Of a Panel's title bar. It follows `panel_color` unless it is given."},
    {COLOR(border_color), .doc = "Of outlines."},
    {COLOR(focus_color), .doc = "Of the ring around the focus."},
    {COLOR(shade_color), .doc = "Over all that is behind a modal Panel."},
    {TEXT(image, PN_ASSET_IMAGE), .doc = "In place of a button's box."},
    {TEXT(hover_image, PN_ASSET_IMAGE), .doc = "Under the mouse. Without it, `image` is lightened."},
    {TEXT(pressed_image, PN_ASSET_IMAGE), .doc = "Likewise, while it is pressed."},
    {TEXT(disabled_image, PN_ASSET_IMAGE), .doc = "Likewise, while it is disabled."},
    {TEXT(field_image, PN_ASSET_IMAGE), .doc = "In place of a text field's or a track's box."},
    {TEXT(panel_image, PN_ASSET_IMAGE), .doc = "In place of a Panel's box."},
    {NUMBER(patch, PN_FLOAT), .doc = "The width of those images' edges, which are not stretched."},
    {TEXT(click_sound, PN_ASSET_SOUND), .doc = "Plays when a control is worked."},
    {TEXT(focus_sound, PN_ASSET_SOUND), .doc = "Plays when a key moves the focus."},
    {0},
};

const pn_type pn_style_type = {
    PNI_WIDGET_TYPE(pn_style, "Style"),
    .doc =
        "Overrides the theme for its widget and all below it. What is left at its default overrides nothing.",
    .fields = fields,
};

static const pn_style built_in = {
    .font_size = 16,
    .padding = {12, 6},
    .spacing = 8,
    .panel_padding = {12, 12},
    .radius = 6,
    .border = 1,
    .text_color = PNI_BUILT_IN_INK,
    .faint_text_color = {140, 149, 166, 255},
    .color = {62, 70, 88, 255},
    .accent_color = {66, 140, 235, 255},
    .panel_color = {38, 43, 55, 255},
    .border_color = {88, 98, 120, 255},
    .focus_color = {255, 190, 70, 255},
    .shade_color = {10, 12, 18, 150},
    .patch = 8,
};

static bool is_given(pn_color color)
{
    return color.r || color.g || color.b || color.a;
}

static bool overrides(const pn_field* field, const void* member)
{
    switch (field->kind) {
    case PN_TEXT:
        return *(char* const*)member != NULL;
    case PN_LIST:
        return ((const pn_list*)member)->count > 0;
    case PN_COLOR:
        return is_given(*(const pn_color*)member);
    case PN_INT:
        return *(const int32_t*)member > 0;
    default:
        return *(const float*)member >= 0;
    }
}

static void apply(pn_style* style, const pn_style* layer)
{
    if (!layer) {
        return;
    }
    if (is_given(layer->color)) {
        style->hover_color = style->pressed_color = style->disabled_color = (pn_color){0};
    }
    if (is_given(layer->panel_color)) {
        style->title_color = (pn_color){0};
    }
    for (const pn_field* field = fields; field->name; field++) {
        const char* member = (const char*)layer + field->offset;
        if (overrides(field, member)) {
            memcpy((char*)style + field->offset, member, pni_field_size(field->kind));
        }
    }
}

static void derive(pn_color* color, pn_color from, pn_color toward, float share)
{
    toward.a = from.a;
    *color = is_given(*color) ? *color : pni_mix_colors(from, toward, share);
}

pn_style pni_style_of(const pni_ui* ui, const pni_widget* widget, const pn_type* type)
{
    const pn_style* layers[PN_MAX_UI_DEPTH];
    size_t count = 0;
    for (; widget && count < PN_MAX_UI_DEPTH; widget = pni_widget_parent(ui, widget)) {
        const pn_style* layer =
            widget->style_signature ? pn_get(ui->world, widget->entity, &pn_style_type) : NULL;
        if (layer && !layer->internal.disabled) {
            layers[count++] = layer;
        }
    }
    pn_style style = built_in;
    apply(&style, ui->theme.path ? &ui->theme.common : NULL);
    apply(&style, pni_map_get(&ui->theme.sections, type->name));
    while (count-- > 0) {
        apply(&style, pni_map_get(&ui->theme.classes, pni_text_of(layers[count]->class_name)));
        apply(&style, layers[count]);
    }
    bool is_pale = pni_lightness(style.color) > PNI_PALE;
    bool has_light_text = pni_lightness(style.text_color) > UINT8_MAX / 2;
    pn_color ground = {style.panel_color.r, style.panel_color.g, style.panel_color.b, UINT8_MAX};
    ground = style.panel_color.a > 0 ? ground : (has_light_text ? built_in.panel_color : PN_WHITE);
    derive(&style.field_color, ground, has_light_text ? (pn_color){0} : PN_WHITE,
           has_light_text ? 0.37f : 0.7f);
    derive(&style.hover_color, style.color, is_pale ? (pn_color){0} : PN_WHITE, is_pale ? 0.08f : 0.14f);
    derive(&style.pressed_color, style.color, (pn_color){0}, 0.25f);
    derive(&style.disabled_color, style.color, style.panel_color, 0.65f);
    derive(&style.title_color, style.panel_color, style.text_color, 0.08f);
    style.font_size = PNI_MIN(style.font_size, PN_MAX_FONT_SIZE);
    return style;
}

void pni_style_check(const pni_ui* ui, const pn_style* style)
{
    if (style->class_name && !pni_map_get(&ui->theme.classes, style->class_name)) {
        pni_nearest nearest = {.wanted = style->class_name};
        for (size_t i = 0; i < ui->theme.class_names.count; i++) {
            pni_nearest_offer(&nearest, ui->theme.class_names.items[i]);
        }
        pn_log_at(ui->world, PN_LOG_FAULT, THEME_FILE, 0, "there is no \"%.64s\" among the \"classes\"%s",
                  nearest.wanted, nearest.hint);
    }
}

static void free_style(void* style)
{
    pni_struct_destroy(&pn_style_type, style);
}

static void clear(pni_theme* theme)
{
    pn_struct_release(&pn_style_type, &theme->common);
    pni_fields_init(&pn_style_type, &theme->common);
    pni_map_free(&theme->sections, free_style);
    pni_map_free(&theme->classes, free_style);
    pni_names_free(&theme->class_names);
    theme->class_names = (pni_names){0};
}

void pni_theme_free(pni_theme* theme)
{
    clear(theme);
    free(theme->path);
}

static void load_style(pn_world* world, const char* path, const pni_value* object, pn_style* style,
                       const char* const* other_keys)
{
    static const pn_type in_messages = {.name = "the theme", .fields = fields};
    pni_fields_load(world, &in_messages, style, object, path, other_keys);
    for (const pn_field* field = fields; field->name; field++) {
        const pni_value* name = field->asset ? pni_value_member(object, field->name) : NULL;
        if (name) {
            pni_assets_load_named(world, field->asset, name, path);
        }
    }
}

static bool is_object(pn_world* world, const char* path, const pni_value* member)
{
    if (member && member->kind != PNI_OBJECT) {
        pn_log_at(world, PN_LOG_FAULT, path, member->line, "\"%.64s\" must be an object in { }, not %s",
                  member->key, pni_value_noun(member->kind));
    }
    return member && member->kind == PNI_OBJECT;
}

static void load_section(pn_world* world, const char* path, const pni_value* member, pni_map* styles)
{
    if (is_object(world, path, member)) {
        pn_style* style = pni_map_get(styles, member->key);
        style = style ? style : pni_struct_create(&pn_style_type);
        pni_map_set(styles, member->key, style);
        load_style(world, path, member, style, (const char* const[]){NULL});
    }
}

static void load_root(pn_world* world, pni_theme* theme, const pni_value* root)
{
    PNI_ARRAY(const char*) keys = {0};
    pni_push(keys, "version");
    pni_push(keys, "classes");
    pni_push(keys, pn_container_type.name);
    load_section(world, theme->path, pni_value_member(root, pn_container_type.name), &theme->sections);
    for (const pni_widget_kind* const* kind = pni_widget_kinds; *kind; kind++) {
        pni_push(keys, (*kind)->type->name);
        load_section(world, theme->path, pni_value_member(root, (*kind)->type->name), &theme->sections);
    }
    pni_push(keys, NULL);
    load_style(world, theme->path, root, &theme->common, keys.items);
    free(keys.items);

    const pni_value* classes = pni_value_member(root, "classes");
    for (size_t i = 0, count = is_object(world, theme->path, classes) ? classes->count : 0; i < count; i++) {
        load_section(world, theme->path, &classes->items[i], &theme->classes);
        pni_push(theme->class_names, pni_copy_text(classes->items[i].key));
    }
}

// A file that has stopped being readable leaves the old theme in use.
static void load(pn_world* world, pni_theme* theme)
{
    pn_error error;
    pni_document* document = pni_asset_decode(world, &pni_config_reader, theme->path, &error);
    if (!document) {
        pni_report_error(world, PN_LOG_FAULT, &error);
        return;
    }
    clear(theme);
    load_root(world, theme, &document->root);
    pni_config_reader.release(document);
    theme->version++;
}

void pni_theme_follow(pn_world* world, pni_theme* theme)
{
    bool is_first = !theme->is_loaded;
    if (is_first) {
        theme->is_loaded = true;
        clear(theme);
    }
    theme->path = theme->path ? theme->path : pni_project_resolve(pni_project_of(world), THEME_FILE);
    pni_stamp stamp = theme->path ? pni_project_stamp(pni_project_of(world), theme->path) : theme->stamp;
    if (stamp.kind != PNI_FILE_ABSENT && !pni_stamp_equal(stamp, theme->stamp)) {
        theme->stamp = stamp;
        if (!is_first) {
            pni_project_witness(world, PNI_USE_RELOADED, theme->path);
        }
        load(world, theme);
    }
}

void pni_theme_check(pn_world* world)
{
    pni_ui* ui = pni_ui_of(world);
    pni_theme_follow(world, &ui->theme);
    PN_FOR_EACH (it, world, .with = {&pn_style_type}, .optional = {&pn_inactive_type}) {
        pni_style_check(ui, it.components[0]);
    }
}
