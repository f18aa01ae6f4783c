// The Hierarchy panel: the actors of the subject, as a tree.
#include "panels/hierarchy/hierarchy.h"

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    ed_hierarchy* self = state;
    ed_outline_free(&self->outline);
    pni_names_free(&self->templates);
    free(self->template_name);
    free(self->template_fault);
    *self = (ed_hierarchy){0};
}

static void follow_subject(ed_editor* editor, void* state)
{
    ed_hierarchy* self = state;
    ed_scene* scene = editor->subject;
    if (self->outline.scene == scene) {
        return;
    }
    release(editor, self);
    self->outline = (ed_outline){scene, gui_matches, .is_stale = true};
    const ed_entry* root = scene ? scene->root : NULL;
    if (root && root->actors.count > 0) {
        root->actors.items[0]->is_expanded = true;
    }
}

static void follow_selection(ed_hierarchy* self, const ed_project* project)
{
    if (self->selection_version != project->selection_version && project->selection.count > 0) {
        self->cursor = self->anchor = project->selection.items[project->selection.count - 1];
        ed_hierarchy_reveal(self, self->cursor);
    }
    self->selection_version = project->selection_version;
}

static void hear(ed_editor* editor, void* state, const ed_request* request)
{
    ed_hierarchy* self = state;
    if (request->kind == ED_CLOSING_SCENE && request->scene == self->outline.scene) {
        release(editor, self);
    } else if (request->kind == ED_REVEAL_ACTOR && request->actor->scene == editor->subject) {
        follow_subject(editor, self);
        if (ed_outline_is_searching(&self->outline) &&
            ed_outline_find(&self->outline, request->actor) == self->outline.rows.count) {
            self->outline.search[0] = '\0';
            self->outline.is_stale = true;
        }
        ed_hierarchy_reveal(self, request->actor);
    }
}

static void draw_bar(ed_hierarchy* self)
{
    if (gui_icon_button(GUI_ICON_ADD, "Add (Ctrl+Shift+A)")) {
        self->to_open = ED_ADD_LIST;
        self->new_parent = NULL;
    }
    gui_same_line();
    if (gui_search_field("search", &self->outline.search)) {
        self->outline.is_stale = true;
        self->to_reveal = ed_outline_is_searching(&self->outline) ? NULL : self->cursor;
    }
    gui_tooltip("By name, tag, template or component");
}

static void draw(ed_editor* editor, void* state)
{
    ed_hierarchy* self = state;
    follow_subject(editor, self);
    const ed_scene* scene = self->outline.scene;
    if (scene && scene->root) {
        follow_selection(self, editor->project);
        draw_bar(self);
        if (editor->focused == &ed_hierarchy_panel) {
            ed_hierarchy_read_keys(self);
        }
        ed_hierarchy_draw_tree(editor, self);
    } else {
        gui_placeholder(scene ? "This file cannot be read" : "No scene is open");
    }
    ed_hierarchy_draw_popups(editor, self);
    if (scene && scene->root &&
        (self->outline.is_stale || self->outline.structure_version != scene->structure_version)) {
        gui_wake();
    }
}

const ed_panel ed_hierarchy_panel = {
    .name = "Hierarchy",
    .icon = GUI_ICON_HIERARCHY,
    .state_size = sizeof(ed_hierarchy),
    .release = release,
    .update = follow_subject,
    .draw = draw,
    .hear = hear,
    .shortcuts = ed_hierarchy_shortcuts,
};
