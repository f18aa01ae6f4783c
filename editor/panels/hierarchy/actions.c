// The commands of the Hierarchy, with their menu, the list of what to add, and the dialog for a template.
#include "assets/document.h"
#include "model/listing.h"
#include "model/presets.h"
#include "panels/hierarchy/hierarchy.h"

#define ACTION(name) static void name(ed_editor* editor, __attribute__((unused)) void* state)
#define CONDITION(name) static bool name(ed_editor* editor, __attribute__((unused)) void* state)

// The selected actor that a command for one is about, or NULL.
static ed_actor* chosen(const ed_editor* editor, const ed_hierarchy* self)
{
    const ed_actors* selection = &editor->project->selection;
    if (self->cursor && self->cursor->is_selected) {
        return self->cursor;
    }
    return selection->count > 0 ? selection->items[selection->count - 1] : NULL;
}

CONDITION(has_subject)
{
    return editor->subject && editor->subject->root;
}

CONDITION(has_selection)
{
    return editor->project->selection.count > 0;
}

CONDITION(can_be_parent)
{
    const ed_actor* actor = chosen(editor, state);
    return actor && pn_has(actor->scene->world, actor->entity, &pn_transform_type);
}

CONDITION(can_be_template)
{
    const ed_actor* actor = chosen(editor, state);
    return actor && !ed_actor_is_born(actor) && actor->entry->parent;
}

// Its own, or else the one that brings it; or NULL.
static const ed_document* template_of(ed_actor* actor)
{
    const ed_document* document = NULL;
    for (; actor && !document; actor = ed_actor_is_born(actor) ? ed_outline_parent(actor) : NULL) {
        ed_sheet sheet = ed_sheet_open(actor);
        document = sheet.template_name ? ed_template_find(actor->scene->project, sheet.template_name) : NULL;
        ed_sheet_close(&sheet);
    }
    return document;
}

CONDITION(has_template)
{
    return template_of(chosen(editor, state)) != NULL;
}

static void ask(ed_editor* editor, ed_hierarchy* self, ed_hierarchy_popup popup, ed_actor* parent)
{
    self->to_open = popup;
    self->new_parent = parent;
    ed_editor_show(editor, &ed_hierarchy_panel);
}

ACTION(add)
{
    ask(editor, state, ED_ADD_LIST, NULL);
}

ACTION(add_child)
{
    ask(editor, state, ED_ADD_LIST, chosen(editor, state));
}

ACTION(copy)
{
    const ed_actors* selection = &editor->project->selection;
    char* text = ed_actors_copy(selection->items, selection->count);
    gui_set_clipboard(text);
    free(text);
}

ACTION(delete_selection)
{
    ed_actors_delete(editor->project->selection.items, editor->project->selection.count);
}

ACTION(cut)
{
    copy(editor, state);
    ed_begin(editor->project, "Cut");
    delete_selection(editor, state);
    ed_finish(editor->project);
}

ACTION(paste)
{
    const ed_actor* actor = chosen(editor, state);
    ed_spot spot = actor ? (ed_spot){ed_outline_parent(actor), ed_outline_next_sibling(actor)} : (ed_spot){0};
    ed_actors_paste(editor->subject, spot, gui_clipboard());
}

ACTION(paste_as_child)
{
    ed_actors_paste(editor->subject, (ed_spot){chosen(editor, state)}, gui_clipboard());
}

ACTION(duplicate)
{
    ed_actors_duplicate(editor->project->selection.items, editor->project->selection.count);
}

ACTION(rename_chosen)
{
    ed_hierarchy_rename(state, chosen(editor, state));
    ed_editor_show(editor, &ed_hierarchy_panel);
}

// During a search, all that it has found.
ACTION(select_all)
{
    ed_hierarchy* self = state;
    const ed_scene* scene = editor->subject;
    bool is_searching = ed_outline_is_searching(&self->outline);
    ed_select_none(editor->project);
    for (size_t i = 0; i < (is_searching ? self->outline.rows.count : scene->by_entity.count); i++) {
        ed_actor* actor = is_searching ? self->outline.rows.items[i].actor : scene->by_entity.items[i];
        if (actor && !actor->is_hidden) {
            ed_select(actor, true);
        }
    }
    self->selection_version = editor->project->selection_version;
}

ACTION(focus)
{
    ed_editor_ask(editor, (ed_request){ED_FOCUS_ACTOR, .actor = chosen(editor, state)});
}

ACTION(make_template)
{
    ask(editor, state, ED_TEMPLATE_DIALOG, NULL);
}

ACTION(open_template)
{
    ed_editor_open(editor, template_of(chosen(editor, state))->path, 0);
}

const ed_shortcut ed_hierarchy_shortcuts[] = {
    {"Add Actor…", "Ctrl+Shift+A", add, "Edit", has_subject},
    {"Add Child…", NULL, add_child, "Edit", can_be_parent},
    {"", .menu = "Edit"},
    {"Cut", "Ctrl+X", cut, "Edit", has_selection},
    {"Copy", "Ctrl+C", copy, "Edit", has_selection},
    {"Paste", "Ctrl+V", paste, "Edit", has_subject},
    {"Paste as Child", "Ctrl+Shift+V", paste_as_child, "Edit", can_be_parent},
    {"Duplicate", "Ctrl+D", duplicate, "Edit", has_selection},
    {"Rename", "F2", rename_chosen, "Edit", has_selection},
    {"Delete", "Delete", delete_selection, "Edit", has_selection},
    {"Select All", "Ctrl+A", select_all, "Edit", has_subject},
    {"", .menu = "Edit"},
    {"Make Template…", NULL, make_template, "Edit", can_be_template},
    {"Open Template", NULL, open_template, "Edit", has_template},
    {"Focus the View", "F", focus, NULL, has_selection},
    {0},
};

static void draw_menu(ed_editor* editor, ed_hierarchy* self)
{
    for (const ed_shortcut* item = ed_hierarchy_shortcuts; item->label; item++) {
        if (!item->run) {
            gui_separator();
        } else if (gui_menu_item(item->label, item->keys, item->is_enabled(editor, self))) {
            item->run(editor, self);
        }
    }
}

static void draw_add_list(ed_hierarchy* self)
{
    ed_scene* scene = self->outline.scene;
    ed_spot spot = {self->new_parent && self->new_parent->entity ? self->new_parent : NULL};
    for (const ed_preset* preset = ed_presets; preset->name; preset++) {
        const char* icon = ed_hierarchy_icon(preset->type_name);
        if (gui_picker_choice(icon ? icon : GUI_ICON_ACTOR, preset->name, preset->group)) {
            ed_preset_add(scene, spot, preset);
        }
    }
    for (size_t i = 0; i < self->templates.count; i++) {
        const char* name = self->templates.items[i];
        if (gui_picker_choice(GUI_ICON_TEMPLATE, name, "Template")) {
            ed_instance_add(scene, spot, name);
        }
    }
}

static void draw_template_dialog(ed_editor* editor, ed_hierarchy* self, ed_actor* actor)
{
    gui_paragraph(GUI_DIM, "The actor and its children go into a file, and it becomes an instance of that.");
    if (gui_is_appearing()) {
        gui_focus_next();
    }
    gui_text_field("name", &self->template_name, "Name", 0);
    bool is_entered = gui_item_entered();
    if (self->template_fault) {
        gui_paragraph(GUI_ERROR, "%s", self->template_fault);
    }
    int answer = gui_modal_buttons((const char* const[]){"Make", "Cancel", NULL});
    bool makes = answer == 0 || is_entered;
    if (answer == 1 || (makes && ed_template_make(actor, self->template_name))) {
        gui_popup_close();
    } else if (makes) {
        const ed_project* project = editor->project;
        pn_text_set(&self->template_fault, project->log.items[project->log.count - 1].text);
    }
}

static void open_popup(ed_editor* editor, ed_hierarchy* self)
{
    const ed_actor* actor = chosen(editor, self);
    if (self->to_open == ED_ACTOR_MENU) {
        gui_popup_open("menu");
    } else if (self->to_open == ED_ADD_LIST) {
        pni_names_free(&self->templates);
        self->templates = ed_shelf_names(editor->project, &pni_template_reader.shelf);
        gui_popup_open("Add Actor");
    } else if (self->to_open == ED_TEMPLATE_DIALOG && actor) {
        free(self->template_name);
        self->template_name = pni_copy_text(pn_actor_name(actor->scene->world, actor->entity));
        pn_text_set(&self->template_fault, NULL);
        gui_popup_open("Make Template");
    }
    self->to_open = ED_NO_POPUP;
}

// What one is about may go while it is open, as when a file is reloaded.
void ed_hierarchy_draw_popups(ed_editor* editor, ed_hierarchy* self)
{
    open_popup(editor, self);
    if (gui_popup_begin("menu", 0)) {
        draw_menu(editor, self);
        gui_popup_end();
    }
    if (gui_picker_begin("Add Actor")) {
        self->outline.scene ? draw_add_list(self) : gui_popup_close();
        gui_picker_end();
    }
    if (gui_modal_begin("Make Template", gui_points(400))) {
        ed_actor* actor = chosen(editor, self);
        actor && self->template_name ? draw_template_dialog(editor, self, actor) : gui_popup_close();
        gui_popup_end();
    }
}
