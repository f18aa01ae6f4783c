// The actions and axes of input.json.
#include "input/bindings.h"
#include "model/lists.h"
#include "panels/setup/binding_row.h"
#include "panels/setup/controls.h"
#include "panels/setup/plain.h"

#include <stdio.h>

#define PROMPT "Press a key, a button or a stick"

// A binding that waits for a press.
typedef struct question {
    ed_slot slot;
    char *section, *name;
    size_t index;
    pn_binding binding;
    bool is_axis;
    bool asks_for_both; ///< The positive end follows the negative one.
    ed_listener listener;
} question;

typedef struct input_map {
    char* search;
    char* new_names[2]; ///< Of an action, and of an axis.
    question question;
} input_map;

typedef struct view {
    ed_editor* editor;
    input_map* map;
    ed_document* document;
    const pni_value* sections[2]; ///< Either may be NULL.
    bool is_axis;                 ///< Which of them is being drawn,
    const char* key;              ///< and how the file spells it.
} view;

static void store(const view* self, ed_path path, size_t index, const pn_binding* binding, const char* label)
{
    pni_arena arena = {0};
    pni_value value = pni_binding_value(binding, &arena);
    ed_editor_edit(self->editor, label);
    ed_entry_set_item(self->document->root, path, index, &value);
    pni_arena_free(&arena);
}

// Binding by a press

static void forget(question* asked)
{
    free(asked->section);
    free(asked->name);
    *asked = (question){0};
}

static void ask(const view* self, const char* name, size_t index, pn_binding binding, ed_slot slot)
{
    bool is_new = !binding.control.kind && !binding.negative.kind;
    forget(&self->map->question);
    self->map->question = (question){slot,
                                     pni_copy_text(self->key),
                                     pni_copy_text(name),
                                     index,
                                     binding,
                                     self->is_axis,
                                     .asks_for_both = is_new && self->is_axis};
}

// Returns whether the binding is complete.
static bool answer(question* asked, pn_binding heard)
{
    pn_binding* binding = &asked->binding;
    if (asked->slot == ED_WITH_SLOT) {
        binding->with[pni_binding_rank(binding)] = heard.control;
        return true;
    }
    bool takes_whole_stick = asked->asks_for_both || (asked->is_axis && asked->slot == ED_CONTROL_SLOT);
    if (takes_whole_stick && ed_is_stick(heard.control)) {
        heard.control.sign = 0;
        asked->slot = ED_CONTROL_SLOT;
    }
    *(asked->slot == ED_NEGATIVE_SLOT ? &binding->negative : &binding->control) = heard.control;
    // The ends of an axis share their modifiers, so one end does not take them away.
    if (asked->slot == ED_CONTROL_SLOT || heard.with[0].kind) {
        for (size_t i = 0; i < PN_MAX_COMPOSE_KEYS; i++) {
            binding->with[i] = heard.with[i];
        }
    }
    bool goes_on = asked->asks_for_both && asked->slot == ED_NEGATIVE_SLOT;
    asked->slot = goes_on ? ED_POSITIVE_SLOT : asked->slot;
    asked->asks_for_both = false;
    return !goes_on;
}

static void draw_question(const view* self)
{
    static const char* const purposes[] = {[ED_CONTROL_SLOT] = "For",
                                           [ED_NEGATIVE_SLOT] = "For the negative end of",
                                           [ED_POSITIVE_SLOT] = "For the positive end of",
                                           [ED_WITH_SLOT] = "To be held for"};
    question* asked = &self->map->question;
    gui_popup_keep_open(PROMPT);
    if (!gui_modal_begin(PROMPT, gui_points(400))) {
        return;
    }
    pn_binding binding;
    ed_heard heard = self->document->root ? ed_listen(&asked->listener, &binding) : ED_HEARD_ESCAPE;
    bool is_done = heard == ED_HEARD_CONTROL && answer(asked, binding);
    gui_paragraph(GUI_TEXT, "%s \"%s\"", purposes[asked->slot], asked->name);
    gui_paragraph(GUI_DIM, "Hold Ctrl, Shift or Alt for a combination. Escape cancels.");
    if (is_done) {
        store(self, ED_PATH(asked->section, asked->name), asked->index, &asked->binding, "Bind");
    }
    if (is_done || heard == ED_HEARD_ESCAPE) {
        forget(asked);
        gui_popup_close();
    }
    gui_popup_end();
}

// The lists

static void draw_binding(const view* self, const char* name, size_t index, const pni_value* value)
{
    pn_binding binding;
    pn_error error;
    ed_binding_events events = {0};
    if (pni_binding_parse(value, &binding, &error)) {
        events = ed_binding_row(&binding, self->is_axis);
    } else {
        events.removed = gui_icon_button(GUI_ICON_CLOSE, "Remove the binding");
        gui_same_line();
        ed_show_fault(self->editor, self->document, error.line, error.message);
    }
    if (events.removed) {
        ed_editor_edit(self->editor, "Remove a binding");
        ed_entry_set_item(self->document->root, ED_PATH(self->key, name), index, NULL);
    } else if (events.changed) {
        store(self, ED_PATH(self->key, name), index, &binding, "Change a binding");
    } else if (events.clicked) {
        ask(self, name, index, binding, events.clicked);
    }
}

static void draw_adders(const view* self, const char* name, size_t count)
{
    pn_binding binding = {0};
    gui_same_line();
    if (gui_icon_button(GUI_ICON_ADD, "Bind by pressing")) {
        ask(self, name, count, binding, self->is_axis ? ED_NEGATIVE_SLOT : ED_CONTROL_SLOT);
    }
    gui_same_line();
    if (ed_control_picker("Bind from a list", false, &binding.control)) {
        store(self, ED_PATH(self->key, name), count, &binding, "Bind");
    }
}

static bool accept_name(const view* self, const char* name)
{
    bool is_taken =
        name && (pni_value_member(self->sections[0], name) || pni_value_member(self->sections[1], name));
    return ed_accept_name(self->editor, name, is_taken);
}

static void draw_action(const view* self, const pni_value* action)
{
    pni_value bindings;
    pn_error error;
    bool fits = pni_bindings_items(action, &bindings, &error);
    gui_push_font(GUI_BOLD, 1);
    gui_next_width(ed_name_width());
    const char* name = gui_text_value("name", action->key, NULL, GUI_WHEN_DONE);
    gui_pop_font();
    if (name && accept_name(self, name)) {
        ed_editor_edit(self->editor, self->is_axis ? "Rename an axis" : "Rename an action");
        ed_entry_rename(self->document->root, ED_PATH(self->key, action->key), name);
    }
    if (bindings.count < PN_MAX_BINDINGS) {
        draw_adders(self, action->key, bindings.count);
    }
    gui_same_line();
    if (gui_icon_button(GUI_ICON_DELETE, "Remove")) {
        ed_editor_edit(self->editor, self->is_axis ? "Remove an axis" : "Remove an action");
        ed_entry_set(self->document->root, ED_PATH(self->key, action->key), NULL, 1);
    }
    gui_indent(gui_row_height());
    for (size_t i = 0; i < PNI_MIN(bindings.count, PN_MAX_BINDINGS); i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i + 1);
        gui_push_name(number);
        draw_binding(self, action->key, i, &bindings.items[i]);
        gui_pop_name();
    }
    if (!fits) {
        ed_show_fault(self->editor, self->document, error.line, error.message);
    }
    gui_indent(-gui_row_height());
    gui_separator();
}

static size_t count_of(const pni_value* section)
{
    return section && section->kind == PNI_OBJECT ? section->count : 0;
}

static void draw_new_action(const view* self)
{
    char** name = &self->map->new_names[self->is_axis];
    const char* label = self->is_axis ? "Add an axis" : "Add an action";
    if (!ed_new_name_field(self->is_axis ? "New axis" : "New action", name, label) ||
        !accept_name(self, *name)) {
        return;
    }
    if (count_of(self->sections[0]) + count_of(self->sections[1]) >= PN_MAX_ACTIONS) {
        ed_editor_say(self->editor, "There can be up to %d actions and axes", PN_MAX_ACTIONS);
        return;
    }
    ed_editor_edit(self->editor, label);
    ed_entry_set(self->document->root, ED_PATH(self->key, *name), &(pni_value){.kind = PNI_LIST}, 0);
    (*name)[0] = '\0';
}

static void draw_section(view* self, bool is_axis)
{
    const pni_value* section = self->sections[is_axis];
    self->is_axis = is_axis;
    self->key = section ? section->key : is_axis ? "axes" : "actions";
    if (!gui_header(is_axis ? GUI_ICON_MOVE : GUI_ICON_KEYBOARD, is_axis ? "Axes" : "Actions", true) ||
        ed_show_if_no_object(self->editor, self->document, section)) {
        return;
    }
    gui_push_name(self->key);
    for (size_t i = 0; i < count_of(section); i++) {
        const pni_value* action = &section->items[i];
        if (gui_matches(self->map->search, action->key) &&
            !ed_show_if_repeated(self->editor, self->document, section, action)) {
            gui_push_name(action->key);
            draw_action(self, action);
            gui_pop_name();
        }
    }
    draw_new_action(self);
    gui_pop_name();
}

// In any letter case, as the game reads it.
static const pni_value* find_section(const pni_value* root, const char* key)
{
    for (size_t i = count_of(root); i-- > 0;) {
        if (pni_same_word(root->items[i].key, key)) {
            return &root->items[i];
        }
    }
    return NULL;
}

static void draw(ed_editor* editor, void* state)
{
    ed_document* document = ed_document_open(editor->project, "resources/input.json");
    const pni_value* root = ed_document_value(document);
    view self = {editor, state, document, {find_section(root, "actions"), find_section(root, "axes")}};
    if (!ed_show_if_broken(editor, document)) {
        gui_search_field("search", &self.map->search);
        gui_region_begin("sections", (pn_vec2){0}, GUI_SIDEWAYS);
        draw_section(&self, false);
        draw_section(&self, true);
        gui_region_end();
    }
    if (self.map->question.slot) {
        draw_question(&self);
    }
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    input_map* self = state;
    free(self->search);
    free(self->new_names[0]);
    free(self->new_names[1]);
    forget(&self->question);
}

const ed_panel ed_input_map_panel = {
    .name = "Input Map",
    .icon = GUI_ICON_PAD,
    .state_size = sizeof(input_map),
    .release = release,
    .draw = draw,
};
