// What a TextEdit shows, and how far that has scrolled.
#include "assets/strings.h"
#include "base/numbers.h"
#include "ecs/field.h"
#include "ui/text_editor.h"

#define DOT "\xE2\x80\xA2"

// In seconds, for which the caret is on and then off.
#define BLINK_TIME 0.53f

// In pixels.
#define THUMB_WIDTH 4.0f

// Of the font's size.
#define CARET_WIDTH 0.1f

#define SELECTION_OPACITY 0.5f

static pni_editor* editor_in(const pni_control* control)
{
    return ((const pn_text_edit*)control->data)->internal.editor;
}

static float caret_width(const pni_control* control)
{
    return fmaxf(floorf(CARET_WIDTH * (float)control->style.font_size), 1);
}

pni_box pni_editor_view(const pni_control* control)
{
    pn_vec2 size = control->widget->size;
    pn_vec2 inset = control->style.padding;
    if (!editor_in(control)->model.rules.multiline) {
        inset.y = floorf((size.y - pni_control_line_height(control)) / 2);
    }
    pn_vec2 corner = {fminf(inset.x, floorf(size.x / 2)), fminf(inset.y, floorf(size.y / 2))};
    return (pni_box){corner, pn_vec2_subtract(size, corner)};
}

static pn_vec2 room_of(const pni_control* control)
{
    pni_box view = pni_editor_view(control);
    return pn_vec2_subtract(view.max, view.min);
}

// What is shown

static void spell_composition(const pni_editor* editor, pni_buffer* out)
{
    const pni_text_model* model = &editor->model;
    pni_text_range range = pni_text_selection(model);
    pni_buffer_add(out, model->text, range.start);
    pni_buffer_print(out, "%s%s", editor->composition, model->text + range.end);
}

static void find_composition(pni_editor* editor, const pni_text_model* shown)
{
    size_t start = pni_text_selection(&editor->model).start;
    editor->shown.composed = (pni_text_range){pni_text_index(shown, start),
                                              pni_text_index(shown, start + strlen(editor->composition))};
    editor->shown.composed_caret = pni_text_index(shown, start + editor->composition_caret);
}

static pni_text_model spell(pni_editor* editor, const char* placeholder)
{
    const pni_text_model* model = &editor->model;
    pni_buffer out = {0};
    if (editor->composition) {
        spell_composition(editor, &out);
    } else if (model->rules.secret && !placeholder) {
        for (size_t i = 0; i < pni_text_length(model); i++) {
            pni_buffer_add(&out, DOT, strlen(DOT));
        }
    } else {
        pni_buffer_print(&out, "%s", placeholder ? placeholder : model->text);
    }
    char* text = pni_buffer_finish(&out).data;
    pni_text_model shown = {.rules = model->rules};
    pni_text_reset(&shown, text);
    free(text);
    if (editor->composition) {
        find_composition(editor, &shown);
    }
    return shown;
}

// The caller frees the list.
static pni_asset** fonts_of(const pni_control* control)
{
    const pn_list* fallbacks = &control->style.fallback_fonts;
    pni_asset** fonts = pni_alloc((fallbacks->count + 1) * sizeof(pni_asset*));
    for (size_t i = 0; i <= fallbacks->count; i++) {
        const char* name = i == 0 ? control->style.font : ((char* const*)fallbacks->items)[i - 1];
        fonts[i] = pni_asset_use(control->world, PN_ASSET_FONT, pni_text_of(name));
    }
    return fonts;
}

static uint64_t source_of(const pni_editor* editor, const pni_layout_def* def, const char* placeholder)
{
    uint64_t hash = pni_mix_text(pni_mix(editor->model.version, (uint64_t)def->size), placeholder);
    if (editor->composition) {
        hash = pni_mix(pni_mix_text(hash, editor->composition), editor->composition_caret);
        hash = pni_mix(pni_mix(hash, editor->model.anchor), editor->model.caret);
    }
    for (size_t i = 0; i < def->font_count; i++) {
        hash = pni_mix(pni_mix(hash, def->fonts[i]->index), def->fonts[i]->version);
    }
    return hash;
}

const pni_cells* pni_editor_cells(const pni_control* control)
{
    const pn_text_edit* edit = control->data;
    pni_editor* editor = editor_in(control);
    bool wraps = editor->model.rules.multiline;
    float width = fmaxf(room_of(control).x - caret_width(control), 1);
    float alignment = (float)PNI_MIN((unsigned)edit->align, PN_TEXT_END) / PN_TEXT_END;
    editor->shown.is_placeholder = editor->model.size == 0 && !editor->composition;
    const char* placeholder =
        editor->shown.is_placeholder ? pni_translate(control->world, edit->placeholder) : NULL;

    pni_asset** fonts = fonts_of(control);
    pni_layout_def def = {.fonts = fonts,
                          .font_count = control->style.fallback_fonts.count + 1,
                          .size = PNI_CLAMP(control->style.font_size, 1, PN_MAX_FONT_SIZE),
                          .width = wraps ? width : 0};
    float numbers[] = {width, alignment};
    uint64_t source = pni_mix_bytes(source_of(editor, &def, placeholder), numbers, sizeof numbers);
    if (source != editor->shown.source) {
        editor->shown.source = source;
        pni_text_model shown = spell(editor, placeholder);
        def.text = shown.text;
        def.length = shown.size;
        pni_layout_text(control->world, &def, &editor->shown.cells.layout);
        pni_cells_build(&editor->shown.cells, &shown, width, wraps, alignment);
        pni_text_free(&shown);
    }
    free(fonts);
    return &editor->shown.cells;
}

// Scrolling

pn_vec2 pni_editor_scroll_range(const pni_control* control)
{
    pn_vec2 spare = pn_vec2_subtract(pni_editor_cells(control)->size, room_of(control));
    return editor_in(control)->model.rules.multiline ? (pn_vec2){0, fmaxf(spare.y, 0)}
                                                     : (pn_vec2){fmaxf(spare.x + caret_width(control), 0), 0};
}

pn_vec2 pni_editor_scroll(const pni_control* control)
{
    const pni_editor* editor = editor_in(control);
    pn_vec2 range = pni_editor_scroll_range(control);
    if (!control->focused && !editor->model.rules.multiline) {
        return (pn_vec2){editor->shown.cells.rows.items[0].right_to_left ? range.x : 0, 0};
    }
    return (pn_vec2){fminf(fmaxf(editor->scroll.x, 0), range.x), fminf(fmaxf(editor->scroll.y, 0), range.y)};
}

// Among the cells. Spaces may hang beyond a row that wraps, and the caret does not follow them out.
static pni_box caret_box(const pni_control* control)
{
    const pni_editor* editor = editor_in(control);
    const pni_cells* cells = pni_editor_cells(control);
    pni_box box = pni_cells_caret(cells, editor->composition ? (pni_caret){editor->shown.composed_caret, true}
                                                             : pni_editor_caret(editor));
    box.min.x = roundf(fminf(fmaxf(box.min.x, 0), cells->size.x));
    box.max.x = box.min.x + caret_width(control);
    return box;
}

// From the cells to the widget's pixels.
static pn_vec2 origin_of(const pni_control* control)
{
    pn_vec2 scroll = pni_editor_scroll(control);
    return pn_vec2_subtract(pni_editor_view(control).min, (pn_vec2){roundf(scroll.x), roundf(scroll.y)});
}

void pni_editor_follow_caret(const pni_control* control)
{
    pni_editor* editor = editor_in(control);
    pni_box caret = caret_box(control);
    editor->scroll = pni_editor_scroll(control);
    if (editor->seeks_caret) {
        editor->seeks_caret = false;
        pn_vec2 least = pn_vec2_subtract(caret.max, room_of(control));
        editor->scroll = (pn_vec2){fminf(fmaxf(editor->scroll.x, least.x), caret.min.x),
                                   fminf(fmaxf(editor->scroll.y, least.y), caret.min.y)};
    }
    if (control->focused) {
        pni_spot spot = pni_spot_of(control->ui, NULL, control->widget);
        pni_box area = pni_box_map(&spot.frame, pni_box_move(caret, origin_of(control)));
        pn_input_set_text_area(control->world, area.min, pn_vec2_subtract(area.max, area.min));
    }
}

// Painting

// With a `thickness`, they are underlined instead.
static void mark(const pni_control* control, const pni_brush* brush, pni_text_range graphemes,
                 float thickness, pn_color color)
{
    const pni_cells* cells = pni_editor_cells(control);
    pn_vec2 origin = origin_of(control);
    pni_box seen = pni_control_box(control);
    pni_box box;
    while (pni_cells_next_box(cells, &graphemes.start, graphemes.end, &box)) {
        box.min.y = thickness > 0 ? box.max.y - thickness : box.min.y;
        box = pni_box_move(box, origin);
        if (pni_boxes_overlap(box, seen)) {
            pni_brush_fill(brush, pni_box_intersect(box, seen), 0, color);
        }
    }
}

static void paint_selection(const pni_control* control, const pni_brush* brush)
{
    const pni_editor* editor = editor_in(control);
    if (editor->composition) {
        mark(control, brush, editor->shown.composed, caret_width(control), pni_control_ink(control));
        return;
    }
    pni_text_range range = pni_text_selection(&editor->model);
    pn_color color = control->style.accent_color;
    color.a = (uint8_t)(SELECTION_OPACITY * (float)color.a);
    mark(control, brush,
         (pni_text_range){pni_text_index(&editor->model, range.start),
                          pni_text_index(&editor->model, range.end)},
         0, color);
}

static void paint_caret(const pni_control* control, const pni_brush* brush)
{
    const pn_text_edit* edit = control->data;
    int64_t period = (int64_t)ceilf(BLINK_TIME * (float)pn_world_settings(control->world)->tick_rate);
    if ((pn_world_ticks(control->world) - edit->internal.editor->moved_at) / period % 2 == 0) {
        pni_brush_fill(brush, pni_box_move(caret_box(control), origin_of(control)), 0,
                       edit->read_only ? control->style.faint_text_color : control->style.text_color);
    }
}

// It only shows how much there is.
static void paint_thumb(const pni_control* control, const pni_brush* brush)
{
    float range = pni_editor_scroll_range(control).y;
    if (range > 0) {
        pni_box track = pni_editor_view(control);
        track.max.x = control->widget->size.x - THUMB_WIDTH;
        track.min.x = track.max.x - THUMB_WIDTH;
        float room = room_of(control).y;
        pni_thumb thumb = {track, PNI_Y, room / (room + range), pni_editor_scroll(control).y / range};
        pni_brush_fill(brush, pni_thumb_box(thumb), THUMB_WIDTH / 2, control->style.faint_text_color);
    }
}

void pni_editor_paint(const pni_control* control, const pni_brush* brush)
{
    const pni_editor* editor = editor_in(control);
    pni_control_paint_field(control, brush, pni_control_box(control), control->style.radius);
    const pni_cells* cells = pni_editor_cells(control);

    // A glyph may lean a little out of its cell, and accents rise above the line.
    pni_box clip = pni_box_grow(pni_editor_view(control), caret_width(control));
    if (pni_editor_scroll_range(control).y == 0) {
        clip.min.y = 0;
        clip.max.y = control->widget->size.y;
    }
    pni_brush inner = pni_brush_within(brush, clip);
    if (control->focused) {
        paint_selection(control, &inner);
    }
    pni_brush_text(&inner, &cells->layout, control->style.font_size, origin_of(control),
                   editor->shown.is_placeholder ? control->style.faint_text_color : pni_control_ink(control));
    if (control->focused) {
        paint_caret(control, &inner);
    }
    pni_brush_use(brush);
    paint_thumb(control, brush);
}
