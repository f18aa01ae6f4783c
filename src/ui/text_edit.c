// The TextEdit component.
#include "ecs/field.h"
#include "ui/text_editor.h"

// In ems.
#define WIDTH 12.0f

enum {
    DEFAULT_LINES = 4,
    MAX_LINES = 1000,
};

static void take_text(pn_world* world, pn_text_edit* edit, pni_text_rules rules)
{
    pni_text_model* model = &edit->internal.editor->model;
    const char* text = pni_text_of(edit->text);
    bool is_same = model->text && strcmp(text, model->text) == 0;
    if (is_same && rules.multiline == model->rules.multiline && rules.secret == model->rules.secret) {
        return;
    }
    if (strnlen(text, PNI_MAX_EDITED_BYTES + 1) > PNI_MAX_EDITED_BYTES) {
        pn_log(world, PN_LOG_WARNING, "a TextEdit holds %d bytes, so its text is cut there",
               PNI_MAX_EDITED_BYTES);
    }
    size_t anchor = model->anchor, caret = model->caret;
    model->rules = rules;
    pni_text_reset(model, text);
    if (is_same) {
        pni_text_select(model, anchor, caret);
    }
    if (strcmp(text, model->text) != 0) {
        pn_text_set(&edit->text, model->text);
    }
    pn_text_set(&edit->internal.editor->composition, NULL);
    pni_editor_moved(world, edit->internal.editor, false);
    edit->internal.editor->seeks_caret = edit->internal.editor->has_focus;
}

pni_editor* pni_editor_of(pn_world* world, pn_text_edit* edit)
{
    if (!edit->internal.editor) {
        edit->internal.editor = pni_alloc(sizeof(pni_editor));
    }
    take_text(world, edit, (pni_text_rules){0, edit->multiline && !edit->password, edit->password});
    edit->internal.editor->model.rules.max_length = edit->max_length;
    return edit->internal.editor;
}

void pni_editor_moved(const pn_world* world, pni_editor* editor, bool trails)
{
    editor->trails = trails;
    editor->seeks_caret = true;
    editor->has_column = false;
    editor->moved_at = pn_world_ticks(world);
}

// Many keys in one tick make one signal.
void pni_editor_changed(pn_world* world, pn_entity entity, pn_text_edit* edit)
{
    static const char change[] = "OnChange";
    pn_text_set(&edit->text, edit->internal.editor->model.text);
    pni_editor_moved(world, edit->internal.editor, true);
    pni_ui* ui = pni_ui_of(world);
    const pni_ui_signal* last = ui->signals.count > 0 ? &ui->signals.items[ui->signals.count - 1] : NULL;
    if (!last || last->widget != entity || last->name != change) {
        pni_ui_raise(ui, entity, change);
    }
}

void pni_editor_end_composition(pn_world* world, pn_entity entity, const pn_text_edit* edit)
{
    if (edit->internal.editor->composition) {
        pn_text_set(&edit->internal.editor->composition, NULL);
        pn_text_edit_insert(world, entity, pn_input_composition(world));
    }
    pni_composition_cancel(world);
}

void pni_text_edits_update(pni_ui* ui)
{
    PN_FOR_EACH (it, ui->world, .with = {&pn_text_edit_type}) {
        pni_editor* editor = pni_editor_of(ui->world, it.components[0]);
        editor->has_focus = ui->focus == it.entity;
        if (editor->composition && (ui->blocked || !editor->has_focus)) {
            pni_editor_end_composition(ui->world, it.entity, it.components[0]);
        }
        pni_widget* widget = pni_widget_at(ui, it.entity);
        pni_control control;
        if ((editor->has_focus || editor->seeks_caret) && pni_widget_is_showing(ui, widget) &&
            pni_control_of(ui, widget, &pni_text_edit_kind, &control)) {
            pni_editor_follow_caret(&control);
        }
    }
}

// The widget

static float measure(const pni_control* control, pni_axis axis)
{
    const pn_text_edit* edit = control->data;
    if (axis == PNI_X) {
        return WIDTH * (float)control->style.font_size + 2 * control->style.padding.x;
    }
    int lines = edit->multiline && !edit->password ? PNI_CLAMP(edit->lines, 1, MAX_LINES) : 1;
    return pni_control_height(control) + (float)(lines - 1) * pni_control_line_height(control);
}

static void focus(const pni_control* control)
{
    const pn_text_edit* edit = control->data;
    pni_editor* editor = pni_editor_of(control->world, control->data);
    pni_editor_end_composition(control->world, control->widget->entity, control->data);
    editor->held.key = PN_KEY_NONE;
    editor->was_composing = false;
    editor->has_focus = control->focused;
    if (!control->focused) {
        return;
    }
    // A click is on the text as it was shown until now.
    pni_control before = *control;
    before.focused = false;
    editor->scroll = pni_editor_scroll(&before);
    pni_text_select(&editor->model, edit->select_on_focus ? 0 : editor->model.anchor,
                    edit->select_on_focus ? editor->model.size : editor->model.caret);
    pni_editor_moved(control->world, editor, editor->trails);
}

// Calls from the game

static pni_editor* editor_at(pn_world* world, pn_entity entity)
{
    pn_text_edit* edit = pn_get(world, entity, &pn_text_edit_type);
    return edit ? pni_editor_of(world, edit) : NULL;
}

int32_t pn_text_edit_length(pn_world* world, pn_entity entity)
{
    const pni_editor* editor = editor_at(world, entity);
    return editor ? (int32_t)pni_text_length(&editor->model) : 0;
}

pn_text_selection pn_text_edit_selection(pn_world* world, pn_entity entity)
{
    const pni_editor* editor = editor_at(world, entity);
    if (!editor) {
        return (pn_text_selection){0};
    }
    return (pn_text_selection){(int32_t)pni_text_index(&editor->model, editor->model.anchor),
                               (int32_t)pni_text_index(&editor->model, editor->model.caret)};
}

void pn_text_edit_select(pn_world* world, pn_entity entity, pn_text_selection selection)
{
    pni_editor* editor = editor_at(world, entity);
    if (editor) {
        pni_text_select(&editor->model, pni_editor_offset(editor, (size_t)PNI_MAX(selection.anchor, 0)),
                        pni_editor_offset(editor, (size_t)PNI_MAX(selection.caret, 0)));
        pni_editor_moved(world, editor, false);
    }
}

void pn_text_edit_insert(pn_world* world, pn_entity entity, const char* text)
{
    pn_text_edit* edit = pn_get(world, entity, &pn_text_edit_type);
    char* copy = pni_copy_text(pni_text_of(text)); // it may be the field's own, which cleaning would free
    if (edit && !edit->read_only &&
        pni_text_insert(&pni_editor_of(world, edit)->model, copy, strlen(copy), PNI_EDIT_TYPING)) {
        pni_editor_changed(world, entity, edit);
    }
    free(copy);
}

void pn_text_edit_backspace(pn_world* world, pn_entity entity)
{
    pn_text_edit* edit = pn_get(world, entity, &pn_text_edit_type);
    if (edit && !edit->read_only &&
        pni_text_erase(&pni_editor_of(world, edit)->model, PNI_UNIT_GRAPHEME, false)) {
        pni_editor_changed(world, entity, edit);
    }
}

// The type

static const pn_type selection_type = {
    PN_TYPE(pn_text_selection, "Selection"),
    PN_FIELDS({PN_FIELD(pn_text_selection, anchor, PN_INT)}, {PN_FIELD(pn_text_selection, caret, PN_INT)}),
};

static const pn_type length_type = {"Length", .size = sizeof(int32_t), PN_FIELDS({"length", PN_INT})};
static const pn_type insertion_type = {"Insertion", .size = sizeof(char*), PN_FIELDS({"text", PN_TEXT})};

static void get_length(pn_world* world, pn_entity entity, const void* arguments, void* length)
{
    (void)arguments;
    *(int32_t*)length = pn_text_edit_length(world, entity);
}

static void get_selection(pn_world* world, pn_entity entity, const void* arguments, void* selection)
{
    (void)arguments;
    *(pn_text_selection*)selection = pn_text_edit_selection(world, entity);
}

static void select_range(pn_world* world, pn_entity entity, const void* selection, void* results)
{
    (void)results;
    pn_text_edit_select(world, entity, *(const pn_text_selection*)selection);
}

static void select_all(pn_world* world, pn_entity entity)
{
    pn_text_edit_select(world, entity, (pn_text_selection){0, INT32_MAX});
}

static void insert(pn_world* world, pn_entity entity, const void* text, void* results)
{
    (void)results;
    pn_text_edit_insert(world, entity, *(char* const*)text);
}

static const pn_method methods[] = {
    {"GetLength", "Of its text, in graphemes.", .call = get_length, .results = &length_type},
    {"GetSelection", "Where it began and where the caret is, each as the graphemes before it.",
     .call = get_selection, .results = &selection_type},
    {"Select", "Sets those. Two that are equal only place the caret.", .call = select_range,
     .arguments = &selection_type, .required = 2},
    {"SelectAll", "Selects all of its text.", .act = select_all},
    {"Insert", "As if the player had typed it.", .call = insert, .arguments = &insertion_type, .required = 1},
    {"Backspace", "As if the player had pressed that.", .act = pn_text_edit_backspace},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_text_edit, member, kind)

static const pn_field fields[] = {
    {FIELD(multiline, PN_BOOL), .doc = "Its text wraps, and Enter starts a line."},
    {FIELD(lines, PN_INT), .initial = DEFAULT_LINES, .min = 1, .max = MAX_LINES,
     .doc = "The height of a multiline one, unless its Layout gives another."},
    {FIELD(password, PN_BOOL), .doc = "It shows one line of dots. Its text is not copied, saved or cloned."},
    {FIELD(text, PN_TEXT), .doc = "What has been typed. It is never a key of the string tables."},
    {FIELD(placeholder, PN_TEXT), .doc = "Shown faintly while it is empty."},
    {FIELD(max_length, PN_INT), .max = PNI_MAX_EDITED_BYTES, .unit = "graphemes",
     .doc = "The most that the player can enter; 0 for no limit."},
    {FIELD(read_only, PN_BOOL), .doc = "The player can only select and copy."},
    {FIELD(select_on_focus, PN_BOOL), .doc = "All is selected when a key or a script gives it the focus."},
    {FIELD(align, PN_ENUM), .choices = (const char* const[]){"start", "center", "end", NULL},
     .doc = "A paragraph that runs from right to left starts on the right."},
    {0},
};

static void add_edit(pn_world* world, pn_entity entity, void* data)
{
    pni_editor_of(world, data);
    pni_widget_added(world, entity, data);
}

static void remove_edit(pn_world* world, pn_entity entity, void* data)
{
    pni_editor* editor = ((pn_text_edit*)data)->internal.editor;
    pni_widget_removed(world, entity, data);
    if (editor) {
        pni_text_free(&editor->model);
        pni_cells_free(&editor->shown.cells);
        free(editor->composition);
        free(editor);
    }
}

static void keep_secret(pn_world* world, pn_entity entity, void* copy)
{
    (void)world, (void)entity;
    pn_text_edit* edit = copy;
    if (edit->password) {
        pn_text_set(&edit->text, NULL);
    }
}

const pn_type pn_text_edit_type = {
    PN_TYPE(pn_text_edit, "TextEdit"),
    .doc = "A control for typing in. It raises OnChange when the player changes it, and OnSubmit at Enter.",
    .fields = fields,
    .methods = methods,
    .on_add = add_edit,
    .on_remove = remove_edit,
    .on_copy = keep_secret,
    .internal_offset = offsetof(pn_text_edit, internal),
    .disabled_offset = offsetof(pn_text_edit, internal.disabled),
    .yields = true,
};

const pni_widget_kind pni_text_edit_kind = {
    &pn_text_edit_type,
    .measured_fields = 3,
    .focusable = true,
    .stops_pointer = true,
    .measure = measure,
    .paint = pni_editor_paint,
    .point = pni_editor_point,
    .drags = pni_editor_drags,
    .command = pni_editor_command,
    .wheel = pni_editor_wheel,
    .type_in = pni_editor_type_in,
    .focus = focus,
};
