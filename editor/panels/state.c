// The "states" of game.config. A group starts in its first value.
#include "app/config.h"
#include "model/configs.h"
#include "model/lists.h"
#include "panels/setup/plain.h"

#include <string.h>

#define STATES "states"

typedef struct view {
    ed_editor* editor;
    ed_document* document;
    const pni_value* groups; ///< May be NULL.
} view;

static bool has_value(const pni_value* group, const char* name)
{
    for (size_t i = 0; i < group->count; i++) {
        if (strcmp(group->items[i].string, name) == 0) {
            return true;
        }
    }
    return false;
}

static void set_value(const view* self, const pni_value* group, size_t index, const char* name)
{
    if (name && ed_accept_name(self->editor, name, has_value(group, name))) {
        pni_value value = pni_value_text(name);
        ed_editor_edit(self->editor, index < group->count ? "Rename a state" : "Add a state");
        ed_entry_set_item(self->document->root, ED_PATH(STATES, group->key), index, &value);
    }
}

static void draw_value(const view* self, const pni_value* group, size_t index)
{
    ed_entry* root = self->document->root;
    gui_push_id(index);
    gui_push_name(group->items[index].string);
    gui_next_width(ed_name_width());
    set_value(self, group, index, gui_text_value("value", group->items[index].string, NULL, GUI_WHEN_DONE));
    gui_same_line();
    if (gui_tool_button(GUI_ICON_STATE, "Start here", index == 0)) {
        ed_editor_edit(self->editor, "Choose the starting state");
        ed_entry_put_first(root, ED_PATH(STATES, group->key), index);
    }
    if (group->count > 1) {
        gui_same_line();
        if (gui_icon_button(GUI_ICON_CLOSE, "Remove the value")) {
            ed_editor_edit(self->editor, "Remove a state");
            ed_entry_set_item(root, ED_PATH(STATES, group->key), index, NULL);
        }
    }
    if (index == 0) {
        gui_same_line();
        gui_text_in(GUI_DIM, "Starts here");
    }
    gui_pop_name();
    gui_pop_name();
}

static void draw_values(const view* self, const pni_value* group)
{
    pn_error error;
    if (!pni_config_check_group(group, &error)) {
        ed_show_fault(self->editor, self->document, error.line, error.message);
        return;
    }
    for (size_t i = 0; i < group->count; i++) {
        draw_value(self, group, i);
    }
    gui_next_width(ed_name_width());
    set_value(self, group, group->count, gui_text_value("New value", "", "New value", GUI_WHEN_DONE));
}

static bool accept_group(const view* self, const char* name)
{
    return ed_accept_name(self->editor, name, name && pni_value_member(self->groups, name));
}

static void draw_group(const view* self, const pni_value* group)
{
    gui_separator();
    gui_push_name(group->key);
    gui_push_font(GUI_BOLD, 1);
    gui_next_width(ed_name_width());
    const char* name = gui_text_value("name", group->key, NULL, GUI_WHEN_DONE);
    gui_pop_font();
    if (name && accept_group(self, name)) {
        ed_editor_edit(self->editor, "Rename a state group");
        ed_entry_rename(self->document->root, ED_PATH(STATES, group->key), name);
    }
    gui_same_line();
    bool is_removed = gui_icon_button(GUI_ICON_DELETE, "Remove the group");
    gui_indent(gui_row_height());
    draw_values(self, group);
    gui_indent(-gui_row_height());
    if (is_removed) {
        ed_editor_edit(self->editor, "Remove a state group");
        ed_entry_set(self->document->root, ED_PATH(STATES, group->key), NULL, 0);
    }
    gui_pop_name();
}

static void draw(ed_editor* editor, void* state)
{
    char** new_name = state;
    ed_document* document = ed_document_open(editor->project, ED_GAME_CONFIG);
    const view self = {editor, document, pni_value_member(ed_document_value(document), STATES)};
    if (ed_show_if_broken(editor, document) || ed_show_if_no_object(editor, document, self.groups)) {
        return;
    }
    if (ed_new_name_field("New group", new_name, "Add the group") && accept_group(&self, *new_name)) {
        pni_value first = pni_value_text("default");
        ed_editor_edit(editor, "Add a state group");
        ed_entry_set_item(document->root, ED_PATH(STATES, *new_name), 0, &first);
        (*new_name)[0] = '\0';
    }
    if (!self.groups || self.groups->count == 0) {
        gui_paragraph(
            GUI_DIM,
            "A group, such as \"game\", has one of its values at a time, such as \"menu\" or \"playing\". "
            "Scripts use State.Get and State.Set. Groups that only code defines are not listed here.");
        return;
    }
    for (const pni_value* group = self.groups->items; group < self.groups->items + self.groups->count;
         group++) {
        if (!ed_show_if_repeated(editor, document, self.groups, group)) {
            draw_group(&self, group);
        }
    }
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    free(*(char**)state);
}

const ed_panel ed_state_panel = {
    .name = "State",
    .icon = GUI_ICON_STATE,
    .state_size = sizeof(char*),
    .release = release,
    .draw = draw,
};
