// The toolbar, with a tab for each open scene; and the status line.
#include "app/workspace.h"

#include <math.h>

static void draw_scene_tab(ed_editor* editor, ed_scene* scene, pn_rect box)
{
    const ed_document* document = scene->document;
    const char* name = pni_path_name(document->path);
    bool is_current = scene == editor->scene;
    gui_push_id((uintptr_t)scene);
    gui_move_to(box.position);
    gui_next_is_below();
    if (gui_area(name, box.size)) {
        ed_editor_open(editor, document->path, 0);
    }
    bool closes = gui_item_is_hovered() && gui_read_input().middle.released;
    if (is_current || gui_item_is_hovered()) {
        gui_fill(box, is_current ? GUI_RAISED : GUI_PANEL);
    }
    gui_tooltip(document->path);

    gui_push_name(name);
    gui_move_to(gui_cut_right(&box, box.size.y).position);
    closes = gui_icon_button(ed_document_is_dirty(document) ? "\u25cf" : GUI_ICON_CLOSE, "Close") || closes;
    gui_pop_name();
    gui_pop_name();
    gui_draw_label(gui_cut_left(&box, gui_points(28)), 0.5F,
                   gui_ink_color(!document->root ? GUI_ERROR
                                 : is_current    ? GUI_ACCENT
                                                 : GUI_DIM),
                   GUI_ICON_SCENE);
    gui_draw_label(box, 0, gui_ink_color(is_current ? GUI_TEXT : GUI_DIM), name);
    if (closes) {
        editor->workspace->asked_scene = scene;
    }
}

static void draw_scene_tabs(ed_editor* editor, pn_rect room)
{
    ed_workspace* workspace = editor->workspace;
    float widest =
        fmaxf((room.size.x - 2 * room.size.y) / (float)PNI_MAX(workspace->tabs.count, 1), room.size.y);
    gui_push_name("scenes");
    for (size_t i = 0; i < workspace->tabs.count; i++) {
        ed_scene* scene = workspace->tabs.items[i];
        float width = gui_text_size(pni_path_name(scene->document->path)).x + gui_points(58);
        draw_scene_tab(editor, scene, gui_cut_left(&room, floorf(fminf(width, widest))));
    }
    gui_move_to(gui_cut_left(&room, room.size.y).position);
    workspace->asks_new_scene |= gui_icon_button(GUI_ICON_ADD, "New Scene (Ctrl+N)");
    gui_move_to(room.position);
    workspace->asks_open_scene |= gui_icon_button(GUI_ICON_FOLDER_OPEN, "Open Scene (Ctrl+O)");
    gui_pop_name();
}

void ed_draw_toolbar(ed_editor* editor, pn_rect room)
{
    gui_cut_top(&room, floorf(gui_points(3)));
    room.size.y = gui_row_height();

    // They are placed by the width that they had in the last frame.
    gui_push_name("toolbar");
    gui_move_to(gui_cut_right(&room, editor->workspace->tools_width).position);
    gui_group_begin();
    for (size_t i = 0; ed_panels[i]; i++) {
        if (ed_panels[i]->toolbar) {
            ed_panels[i]->toolbar(editor, editor->workspace->states.items[i]);
            gui_same_line();
        }
    }
    gui_group_end();
    gui_pop_name();
    if (editor->workspace->tools_width != gui_item_rect().size.x) {
        editor->workspace->tools_width = gui_item_rect().size.x;
        gui_wake();
    }
    draw_scene_tabs(editor, room);
}

void ed_draw_status(ed_editor* editor, pn_rect room)
{
    const ed_workspace* workspace = editor->workspace;
    pn_rect right = gui_cut_right(&room, gui_points(140));
    if (editor->project->selection.count > 0) {
        char* count = pni_format("%zu selected", editor->project->selection.count);
        gui_draw_label(right, 1, gui_ink_color(GUI_DIM), count);
        free(count);
    }
    if (workspace->status) {
        gui_push_name("status");
        gui_move_to(room.position);
        if (gui_area(workspace->status, room.size)) {
            ed_editor_show(editor, &ed_console_panel);
        }
        gui_pop_name();
        gui_cut_left(&room, gui_points(4));
        gui_draw_label(room, 0, gui_ink_color(workspace->status_ink), workspace->status);
    }
}
