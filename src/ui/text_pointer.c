// The mouse and fingers on a TextEdit.
#include "ui/text_editor.h"

// A drag beyond the edge scrolls so many times that distance in a second.
#define DRAG_SCROLL_RATE 12.0f

#define ROWS_IN_A_NOTCH 3.0f

// False if it stays where it is.
static bool scroll_by(const pni_control* control, pni_editor* editor, pn_vec2 way)
{
    pn_vec2 before = pni_editor_scroll(control);
    editor->scroll = pn_vec2_add(before, way);
    editor->scroll = pni_editor_scroll(control);
    return editor->scroll.x != before.x || editor->scroll.y != before.y;
}

static pn_vec2 within_view(const pni_control* control, pn_vec2 point)
{
    pni_box view = pni_editor_view(control);
    return (pn_vec2){fminf(fmaxf(point.x, view.min.x), view.max.x),
                     fminf(fmaxf(point.y, view.min.y), view.max.y - 1)};
}

static pni_caret caret_at(const pni_control* control, pn_vec2 point)
{
    pn_vec2 origin = pn_vec2_subtract(pni_editor_view(control).min, pni_editor_scroll(control));
    return pni_cells_hit(pni_editor_cells(control), pn_vec2_subtract(within_view(control, point), origin));
}

// A click takes a place, a double click a word, and a third a paragraph.
static pni_text_range range_at(const pni_editor* editor, pni_caret caret, int clicks)
{
    pni_text_unit unit = (pni_text_unit)PNI_CLAMP(clicks - 1, PNI_UNIT_GRAPHEME, PNI_UNIT_PARAGRAPH);
    size_t index = caret.index - (caret.trails && unit != PNI_UNIT_GRAPHEME);
    return pni_text_around(&editor->model, pni_editor_offset(editor, index), unit);
}

static void select_to(const pni_control* control, pni_editor* editor, const pni_pointing* pointing)
{
    pni_caret caret = caret_at(control, pointing->point);
    pni_text_range range = range_at(editor, caret, pointing->clicks);
    if (range.start < editor->grasped.start) {
        pni_text_select(&editor->model, editor->grasped.end, range.start);
    } else {
        pni_text_select(&editor->model, editor->grasped.start, PNI_MAX(range.end, editor->grasped.end));
    }
    bool trails = pointing->clicks > 1 ? editor->model.caret > editor->model.anchor : caret.trails;
    pni_editor_moved(control->world, editor, trails);
    editor->seeks_caret = false;
}

static void press(const pni_control* control, pni_editor* editor, const pni_pointing* pointing)
{
    pni_editor_end_composition(control->world, control->widget->entity, control->data);
    size_t anchor = editor->model.anchor;
    editor->grasped = pni_modifiers_of(control->world) & PNI_WITH_SHIFT
                          ? (pni_text_range){anchor, anchor}
                          : range_at(editor, caret_at(control, pointing->point), pointing->clicks);
    select_to(control, editor, pointing);
}

// The memo is where the pointer was last, and the part is set once a finger has begun to scroll the text.
void pni_editor_point(const pni_control* control, const pni_pointing* pointing)
{
    pni_editor* editor = pni_editor_of(control->world, control->data);
    pn_vec2 way = pn_vec2_subtract(pointing->point, *pointing->memo);
    pn_vec2 beyond = pn_vec2_subtract(pointing->point, within_view(control, pointing->point));
    *pointing->memo = pointing->point;
    if (pointing->phase == PNI_PRESS) {
        *pointing->part =
            pointing->is_touch && pointing->clicks == 1 && pni_editor_scroll_range(control).y > 0;
        press(control, editor, pointing);
    } else if (pointing->phase == PNI_DRAG && *pointing->part) {
        scroll_by(control, editor, pn_vec2_scale(way, -1));
    } else if (pointing->phase == PNI_DRAG && pointing->is_sure) {
        float share = DRAG_SCROLL_RATE / (float)pn_world_settings(control->world)->tick_rate;
        if (scroll_by(control, editor, pn_vec2_scale(beyond, share)) || way.x != 0 || way.y != 0) {
            select_to(control, editor, pointing);
        }
    }
}

bool pni_editor_drags(const pni_control* control, pni_axis axis, const pni_pointing* pointing)
{
    (void)control;
    return axis == PNI_X || *pointing->part || pointing->clicks > 1;
}

bool pni_editor_wheel(const pni_control* control, float notches)
{
    pni_editor* editor = pni_editor_of(control->world, control->data);
    float row = pni_cells_row_height(pni_editor_cells(control));
    return scroll_by(control, editor, (pn_vec2){0, -notches * ROWS_IN_A_NOTCH * row});
}
