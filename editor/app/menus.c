// The menu bar, and the shortcuts of the window and of its panels.
#include "app/workspace.h"
#include "gui/window.h"

#include <string.h>

#define ACTION(name) static void name(ed_editor* editor, __attribute__((unused)) void* state)
#define CONDITION(name) static bool name(ed_editor* editor, __attribute__((unused)) void* state)

ACTION(new_scene)
{
    editor->workspace->asks_new_scene = true;
}

ACTION(open_scene)
{
    editor->workspace->asks_open_scene = true;
}

// A file in the Preview is no subject, but the scene behind it is not what is meant.
ACTION(close_scene)
{
    if (!editor->preview && ed_editor_is_showing(editor, &ed_preview_panel) &&
        !ed_editor_is_showing(editor, &ed_scene_panel)) {
        ed_editor_show(editor, &ed_scene_panel);
    } else {
        editor->workspace->asked_scene = editor->subject;
    }
}

ACTION(next_scene)
{
    const ed_workspace* workspace = editor->workspace;
    size_t index = 0;
    while (workspace->tabs.items[index] != editor->scene) {
        index++;
    }
    ed_editor_open(editor, workspace->tabs.items[(index + 1) % workspace->tabs.count]->document->path, 0);
}

ACTION(save)
{
    ed_editor_save_some(editor, false);
}

ACTION(save_all)
{
    ed_editor_save(editor);
}

ACTION(close_project)
{
    ed_editor_leave(editor, ED_TO_GALLERY);
}

ACTION(quit)
{
    ed_editor_leave(editor, ED_QUITS);
}

// The scene or template to show for a step, so that nothing is undone out of sight; or NULL.
static const ed_document* document_to_show(const ed_editor* editor, const ed_step* step)
{
    const ed_document* found = NULL;
    for (size_t i = 0; i < step->changes.count; i++) {
        const ed_document* document = step->changes.items[i].document;
        if (editor->subject && document == editor->subject->document) {
            return NULL;
        }
        found = !found && document && document->kind != ED_PLAIN ? document : found;
    }
    return found;
}

static void travel(ed_editor* editor, const ed_step* step, bool (*go)(ed_project*), const char* verb)
{
    const ed_document* document = document_to_show(editor, step);
    if (document) {
        ed_editor_open(editor, document->path, 0);
    }
    ed_editor_say(editor, "%s %s", verb, step->label);
    go(editor->project);
}

ACTION(undo)
{
    travel(editor, ed_next_undo(editor->project), ed_undo, "Undo");
}

ACTION(redo)
{
    travel(editor, ed_next_redo(editor->project), ed_redo, "Redo");
}

ACTION(show_shortcuts)
{
    editor->workspace->shows_shortcuts = true;
}

CONDITION(has_scene)
{
    return editor->scene != NULL;
}

CONDITION(has_subject)
{
    return editor->subject != NULL;
}

CONDITION(can_undo)
{
    return ed_next_undo(editor->project) != NULL;
}

CONDITION(can_redo)
{
    return ed_next_redo(editor->project) != NULL;
}

// An empty label is a line in its menu.
static const ed_shortcut own_shortcuts[] = {
    {"New Scene", "Ctrl+N", new_scene, "File"},
    {"Open Scene", "Ctrl+O", open_scene, "File"},
    {"Next Scene", "Ctrl+Tab", next_scene, "File", has_scene},
    {"Close Scene", "Ctrl+W", close_scene, "File", has_subject},
    {"", .menu = "File"},
    {"Save", "Ctrl+S", save, "File"},
    {"Save All", "Ctrl+Shift+S", save_all, "File"},
    {"", .menu = "File"},
    {"Close Project", "Ctrl+Shift+Q", close_project, "File"},
    {"Quit", "Ctrl+Q", quit, "File"},
    {"Undo", "Ctrl+Z", undo, "Edit", can_undo},
    {"Redo", "Ctrl+Shift+Z", redo, "Edit", can_redo},
    {"Redo", "Ctrl+Y", redo, "", can_redo},
    {"Shortcuts", "F1", show_shortcuts, "Help"},
    {0},
};

// Start with all zeros. The window's own come first.
static bool next_action(ed_action* action)
{
    action->shortcut = action->shortcut ? action->shortcut + 1 : own_shortcuts;
    if (action->shortcut->label) {
        return true;
    }
    const ed_panel* const* panel = ed_panels;
    while (action->panel && *panel++ != action->panel) {
    }
    while (*panel && !((*panel)->shortcuts && (*panel)->shortcuts->label)) {
        panel++;
    }
    *action = (ed_action){*panel ? (*panel)->shortcuts : NULL, *panel};
    return *panel != NULL;
}

static bool is_enabled(ed_editor* editor, ed_action action)
{
    return !action.shortcut->is_enabled ||
           action.shortcut->is_enabled(editor, ed_editor_state(editor, action.panel));
}

// A field that is being typed in hands its text over in this frame, before the action runs.
static void choose(ed_editor* editor, ed_action action)
{
    editor->workspace->action = action;
    gui_deactivate();
}

void ed_read_shortcuts(ed_editor* editor)
{
    gui_input input = gui_read_input();
    if (input.left.is_down || input.middle.is_down || input.right.is_down) {
        return;
    }
    for (ed_action action = {0}; next_action(&action);) {
        const ed_shortcut* shortcut = action.shortcut;
        bool is_focused = action.panel && action.panel == editor->focused;
        bool counts = is_focused || (shortcut->menu && !editor->workspace->action.shortcut);
        if (counts && shortcut->keys && gui_shortcut(shortcut->keys)) {
            choose(editor, action);
        }
    }
}

void ed_run_action(ed_editor* editor)
{
    ed_action action = editor->workspace->action;
    editor->workspace->action = (ed_action){0};
    if (!action.shortcut) {
        return;
    }
    ed_editor_end_edit(editor);
    if (is_enabled(editor, action)) {
        action.shortcut->run(editor, ed_editor_state(editor, action.panel));
    }
}

static bool is_in_menu(ed_action action, const char* menu)
{
    return action.shortcut->menu && strcmp(action.shortcut->menu, menu) == 0;
}

static void draw_item(ed_editor* editor, ed_action action)
{
    const ed_shortcut* shortcut = action.shortcut;
    const ed_step* step = shortcut->run == undo   ? ed_next_undo(editor->project)
                          : shortcut->run == redo ? ed_next_redo(editor->project)
                                                  : NULL;
    char* label = step ? pni_format("%s %s", shortcut->label, step->label) : pni_copy_text(shortcut->label);
    if (!label[0]) {
        gui_separator();
    } else if (gui_menu_item(label, shortcut->keys, is_enabled(editor, action))) {
        choose(editor, action);
    }
    free(label);
}

static void draw_scale_menu(ed_preferences* preferences)
{
    static const int percents[] = {0, 75, 100, 125, 150, 175, 200, 250, 300};
    for (size_t i = 0; i < PNI_COUNT(percents); i++) {
        float scale = (float)percents[i] / 100;
        char* label = percents[i] ? pni_format("%d%%", percents[i]) : pni_copy_text("As the Display");
        if (gui_menu_check(label, NULL, preferences->scale == scale)) {
            preferences->scale = scale;
            gui_set_scale(scale);
        }
        free(label);
    }
}

static void draw_view_items(ed_editor* editor)
{
    ed_preferences* preferences = editor->workspace->preferences;
    for (const ed_panel* const* panel = ed_panels; *panel; panel++) {
        const char* name = (*panel)->name;
        if ((*panel)->draw && gui_menu_check(name, NULL, ed_dock_find(preferences->layout, name) != NULL)) {
            // One that is behind another comes forward, since that is what a user who looks for it wants.
            if (ed_editor_is_showing(editor, *panel)) {
                ed_dock_close(preferences->layout, name);
            } else {
                ed_editor_show(editor, *panel);
            }
        }
    }
    gui_separator();
    if (gui_menu_begin("Scale")) {
        draw_scale_menu(preferences);
        gui_menu_end();
    }
    if (gui_menu_item("Reset Layout", NULL, true)) {
        ed_dock_free(preferences->layout);
        preferences->layout = ed_dock_default();
    }
}

static void draw_menu(ed_editor* editor, const char* menu)
{
    bool is_view = strcmp(menu, "View") == 0;
    bool has_items = is_view;
    for (ed_action action = {0}; next_action(&action);) {
        has_items = has_items || is_in_menu(action, menu);
    }
    if (!has_items || !gui_menu_begin(menu)) {
        return;
    }
    if (is_view) {
        draw_view_items(editor);
    }
    bool has_drawn = is_view;
    const ed_panel* last = NULL;
    for (ed_action action = {0}; next_action(&action);) {
        if (is_in_menu(action, menu)) {
            if (has_drawn && action.panel != last) {
                gui_separator();
            }
            draw_item(editor, action);
            has_drawn = true;
            last = action.panel;
        }
    }
    gui_menu_end();
}

void ed_draw_menus(ed_editor* editor)
{
    static const char* const menus[] = {"File", "Edit", "Game", "View", "Help"};
    if (gui_menu_bar_begin()) {
        gui_push_name("menus");
        for (size_t i = 0; i < PNI_COUNT(menus); i++) {
            draw_menu(editor, menus[i]);
        }
        gui_pop_name();
        gui_menu_bar_end();
    }
}

void ed_list_shortcuts(void)
{
    const ed_panel* last = NULL;
    for (ed_action action = {0}; next_action(&action);) {
        if (!action.shortcut->keys) {
            continue;
        }
        if (action.panel != last) {
            gui_text_in(GUI_ACCENT, "%s", action.panel->name);
            last = action.panel;
        }
        gui_push_id((uintptr_t)action.shortcut);
        gui_row(&(gui_row_def){action.shortcut->label, .detail = action.shortcut->keys});
        gui_pop_name();
        pn_rect row = gui_item_rect();
        gui_move_to((pn_vec2){row.position.x, row.position.y + row.size.y});
    }
}
