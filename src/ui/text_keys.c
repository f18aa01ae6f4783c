// What the keys do in a TextEdit.
#include "ui/text_editor.h"

// In seconds.
#define REPEAT_DELAY 0.4f
#define REPEAT_PERIOD 0.033f

typedef struct typist {
    const pni_control* control;
    pn_world* world;
    pn_text_edit* edit;
    pni_editor* editor;
    pni_text_model* model;
    bool shift, ctrl;
} typist;

static void finish_edit(const typist* self, bool changed)
{
    if (changed) {
        pni_editor_changed(self->world, self->control->widget->entity, self->edit);
    }
}

static void insert(const typist* self, const char* text, size_t size, pni_edit_kind kind)
{
    finish_edit(self, !self->edit->read_only && pni_text_insert(self->model, text, size, kind));
}

static void erase(const typist* self, bool forward)
{
    pni_text_unit unit = self->ctrl ? PNI_UNIT_WORD : PNI_UNIT_GRAPHEME;
    finish_edit(self, !self->edit->read_only && pni_text_erase(self->model, unit, forward));
}

// Moving

static void move_to(const typist* self, size_t offset, bool trails)
{
    pni_text_select(self->model, self->shift ? self->model->anchor : offset, offset);
    pni_editor_moved(self->world, self->editor, trails);
}

static void move_to_caret(const typist* self, pni_caret caret)
{
    move_to(self, pni_editor_offset(self->editor, caret.index), caret.trails);
}

// A step goes the way that the arrow points. Words follow each other in the direction of their paragraph.
static void move_sideways(const typist* self, bool rightward)
{
    const pni_cells* cells = pni_editor_cells(self->control);
    pni_caret caret = pni_editor_caret(self->editor);
    bool forward = rightward != cells->rows.items[pni_cells_under(cells, caret)->row].right_to_left;
    pni_text_range selection = pni_text_selection(self->model);
    if (self->ctrl) {
        move_to(self, pni_text_seek(self->model, self->model->caret, PNI_UNIT_WORD, forward), forward);
    } else if (!self->shift && selection.start < selection.end) {
        move_to(self, forward ? selection.end : selection.start, forward);
    } else {
        move_to_caret(self, pni_cells_step(cells, caret, rightward));
    }
}

static void move_by_rows(const typist* self, float rows)
{
    const pni_cells* cells = pni_editor_cells(self->control);
    pni_box box = pni_cells_caret(cells, pni_editor_caret(self->editor));
    pn_vec2 goal = {self->editor->has_column ? self->editor->column : box.min.x,
                    (box.min.y + box.max.y) / 2 + rows * pni_cells_row_height(cells)};
    if (goal.y < 0 || goal.y > cells->size.y) {
        move_to(self, goal.y < 0 ? 0 : self->model->size, false);
    } else {
        move_to_caret(self, pni_cells_hit(cells, goal));
    }
    self->editor->column = goal.x;
    self->editor->has_column = true;
}

static float rows_in_page(const typist* self)
{
    pni_box view = pni_editor_view(self->control);
    return fmaxf(floorf((view.max.y - view.min.y) / pni_control_line_height(self->control)), 1);
}

static void move_to_edge(const typist* self, bool end)
{
    if (self->ctrl || !self->model->rules.multiline) {
        move_to(self, end ? self->model->size : 0, false);
    } else {
        move_to_caret(
            self, pni_cells_row_edge(pni_editor_cells(self->control), pni_editor_caret(self->editor), end));
    }
}

// The clipboard

static bool copy(const typist* self)
{
    pni_text_range range = pni_text_selection(self->model);
    if (self->model->rules.secret || range.start == range.end) {
        return false;
    }
    char* text = pni_copy_span(self->model->text + range.start, range.end - range.start);
    pn_clipboard_set(self->world, text);
    free(text);
    return true;
}

static void cut(const typist* self)
{
    if (copy(self)) {
        erase(self, true);
    }
}

static void paste(const typist* self)
{
    const char* text = self->edit->read_only ? "" : pn_clipboard_get(self->world);
    insert(self, text, strlen(text), PNI_EDIT_ALONE);
}

// Keys

static void take_shortcut(const typist* self, char letter)
{
    if (letter == 'a') {
        pni_text_select(self->model, 0, self->model->size);
        pni_editor_moved(self->world, self->editor, false);
    } else if (letter == 'c') {
        copy(self);
    } else if (letter == 'x') {
        cut(self);
    } else if (letter == 'v') {
        paste(self);
    } else if ((letter == 'y' || letter == 'z') && !self->edit->read_only) {
        finish_edit(self,
                    letter == 'y' || self->shift ? pni_text_redo(self->model) : pni_text_undo(self->model));
    }
}

static void take_enter(const typist* self, bool repeats)
{
    if (self->model->rules.multiline && !self->ctrl) {
        insert(self, "\n", 1, PNI_EDIT_TYPING);
    } else if (!repeats) {
        pni_control_raise(self->control, "OnSubmit");
    }
}

static void take_vertical(const typist* self, pn_key key)
{
    float rows = key == PN_KEY_UP || key == PN_KEY_DOWN ? 1 : rows_in_page(self);
    if (self->model->rules.multiline) {
        move_by_rows(self, key == PN_KEY_UP || key == PN_KEY_PAGE_UP ? -rows : rows);
    }
}

// With Alt a key is the desktop's, or on some systems AltGr typing a letter.
static void take_key(typist* self, pni_stroke stroke, bool repeats)
{
    self->shift = stroke.modifiers & PNI_WITH_SHIFT;
    self->ctrl = stroke.modifiers & PNI_WITH_CTRL;
    switch (stroke.modifiers & (PNI_WITH_ALT | PNI_WITH_GUI) ? PN_KEY_NONE : stroke.key) {
    case PN_KEY_NONE:
        break;
    case PN_KEY_LEFT:
    case PN_KEY_RIGHT:
        move_sideways(self, stroke.key == PN_KEY_RIGHT);
        break;
    case PN_KEY_UP:
    case PN_KEY_DOWN:
    case PN_KEY_PAGE_UP:
    case PN_KEY_PAGE_DOWN:
        take_vertical(self, stroke.key);
        break;
    case PN_KEY_HOME:
    case PN_KEY_END:
        move_to_edge(self, stroke.key == PN_KEY_END);
        break;
    case PN_KEY_BACKSPACE:
        erase(self, false);
        break;
    case PN_KEY_DELETE:
        self->shift && !self->ctrl ? cut(self) : erase(self, true);
        break;
    case PN_KEY_INSERT:
        take_shortcut(self, (char)(self->shift ? 'v' : self->ctrl ? 'c' : 0));
        break;
    case PN_KEY_RETURN:
    case PN_KEY_KP_ENTER:
        take_enter(self, repeats);
        break;
    default:
        take_shortcut(self, (char)(self->ctrl ? stroke.symbol : 0));
    }
}

static bool is_modifier(pn_key key)
{
    return key >= PN_KEY_LCTRL && key <= PN_KEY_RGUI;
}

static void take_stroke(typist* self, pni_stroke stroke)
{
    if (!stroke.key) {
        insert(self, pn_input_text(self->world) + stroke.start, stroke.length, PNI_EDIT_TYPING);
    } else if (!stroke.composing && !is_modifier(stroke.key)) {
        self->editor->held = stroke;
        self->editor->held_for = 0;
        take_key(self, stroke, false);
    }
}

// Letters are repeated by the system. Ctrl stays as it was, lest a held "v" begin to paste.
static void repeat_held_key(typist* self)
{
    pni_editor* editor = self->editor;
    unsigned modifiers = pni_modifiers_of(self->world);
    if (!pn_input_key(self->world, editor->held.key).held ||
        (modifiers ^ editor->held.modifiers) & PNI_WITH_CTRL || pn_input_composition(self->world)[0]) {
        editor->held.key = PN_KEY_NONE;
        return;
    }
    float rate = (float)pn_world_settings(self->world)->tick_rate;
    int32_t delay = (int32_t)ceilf(REPEAT_DELAY * rate - 0.5f);
    if (editor->held_for++ >= PNI_MAX(delay, 1)) {
        editor->held_for -= (int32_t)fmaxf(roundf(REPEAT_PERIOD * rate), 1);
        editor->held.modifiers = modifiers;
        take_key(self, editor->held, true);
    }
}

static void show_composition(const typist* self, const pni_typing* typing)
{
    if (typing->composition.count > 0 && !self->edit->read_only && !self->model->rules.secret) {
        pni_bytes clean =
            pni_text_clean(typing->composition.items, typing->composition.count, false, SIZE_MAX);
        self->editor->composition = clean.data;
        self->editor->composition_caret = PNI_MIN(typing->caret, clean.size);
        pni_editor_moved(self->world, self->editor, self->editor->trails);
    }
}

// What follows a Tab is for the control that gets the focus.
void pni_editor_type_in(const pni_control* control)
{
    pni_editor* editor = pni_editor_of(control->world, control->data);
    typist self = {control, control->world, control->data, editor, &editor->model};
    const pni_typing* typing = pni_typing_of(control->world);
    editor->was_composing = editor->composition != NULL;
    pn_text_set(&editor->composition, NULL);
    for (size_t i = control->ui->first_stroke; i < typing->strokes.count; i++) {
        pni_stroke stroke = typing->strokes.items[i];
        if (stroke.key == PN_KEY_TAB && !stroke.composing) {
            break;
        }
        editor->was_composing |= stroke.composing;
        take_stroke(&self, stroke);
    }
    repeat_held_key(&self);
    show_composition(&self, typing);
}

// The keys have had their effect by now, and are only kept from moving the focus. A pad always moves it.
bool pni_editor_command(const pni_control* control, pni_ui_command command)
{
    const pni_editor* editor = pni_editor_of(control->world, control->data);
    if (command.key == PN_KEY_NONE) {
        if (command.verb == PNI_ACCEPT) {
            pni_control_raise(control, "OnSubmit");
        }
        return command.verb == PNI_ACCEPT;
    }
    if (command.verb == PNI_GO_NEXT || command.verb == PNI_CANCEL) {
        return editor->was_composing;
    }
    bool is_vertical = command.verb == PNI_GO_UP || command.verb == PNI_GO_DOWN ||
                       command.verb == PNI_PAGE_UP || command.verb == PNI_PAGE_DOWN;
    return !is_vertical || editor->model.rules.multiline || editor->was_composing;
}
