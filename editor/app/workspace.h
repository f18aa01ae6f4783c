// The window of an open project: all of an editor that panels do not see.
#pragma once

#include "app/editor.h"
#include "app/preferences.h"
#include "model/recovery.h"

typedef enum ed_ending {
    ED_STAYS,
    ED_TO_GALLERY,
    ED_QUITS,
} ed_ending;

/// A shortcut with its panel, which is NULL for the window's own.
typedef struct ed_action {
    const ed_shortcut* shortcut;
    const ed_panel* panel;
} ed_action;

typedef struct ed_workspace {
    ed_preferences* preferences;
    PNI_ARRAY(void*) states;   ///< In the order of ed_panels.
    PNI_ARRAY(ed_scene*) tabs; ///< The scenes that are open.
    ed_ending ending;          ///< Once it is settled.

    // What waits for the end of the frame.
    ed_action action;
    const ed_panel* to_show;
    const ed_panel* to_focus;
    PNI_ARRAY(ed_scene*) to_close;

    bool is_editing; ///< The step of ed_editor_edit is open,
    uint32_t edited; ///< for this widget.

    char* status;
    gui_ink status_ink;
    size_t lines_seen; ///< Of the log.
    float tools_width;

    // Each of these has a dialog while it is set.
    char* alert;
    ed_ending asked_ending;
    ed_scene* asked_scene; ///< To close.
    bool asks_new_scene;
    bool asks_open_scene;
    bool shows_shortcuts;
    char* scene_name;
    pni_names listed; ///< In the dialog that is open.

    bool has_recovery;
    ed_recovery recovery;
    bool has_keeping_failed;
    double next_look, next_keep; ///< By pni_now.
} ed_workspace;

// workspace.c

/// NULL unless the folder holds a project.
ed_editor* ed_editor_create(const char* folder, ed_preferences* preferences, bool is_read_only,
                            pn_error* error);

/// Changes that are unsaved, and that the user has not thrown away, stay for recovery.
void ed_editor_destroy(ed_editor* editor);

void ed_editor_update(ed_editor* editor);
void ed_editor_frame(ed_editor* editor);

/// Asks first if anything is unsaved.
void ed_editor_leave(ed_editor* editor, ed_ending ending);

// editor.c

void ed_editor_set_scene(ed_editor* editor, ed_scene* scene);
void ed_editor_end_edit(ed_editor* editor);

/// Does what has waited for the end of the frame, but for the action.
void ed_editor_settle(ed_editor* editor);

/// With `is_all` false, it leaves out the scenes that are not in front.
bool ed_editor_save_some(ed_editor* editor, bool is_all);

// menus.c

void ed_draw_menus(ed_editor* editor);
void ed_read_shortcuts(ed_editor* editor);
void ed_run_action(ed_editor* editor);
void ed_list_shortcuts(void);

// The others have a file each.

void ed_draw_toolbar(ed_editor* editor, pn_rect room);
void ed_draw_status(ed_editor* editor, pn_rect room);
void ed_draw_panels(ed_editor* editor, pn_rect room);
void ed_draw_dialogs(ed_editor* editor);
