// A part of the editor. Each is defined in a file of its own, and listed in panels/table.c.
#pragma once

#include "pinion/base.h"

typedef struct ed_editor ed_editor;

/// It is given the panel's state.
typedef void ed_panel_fn(ed_editor* editor, void* state);

/// It runs once the frame's widgets have been made, so to open a popup it sets a flag. None runs while a
/// button of the mouse is down.
typedef struct ed_shortcut {
    const char* label;
    const char* keys; ///< As for gui_shortcut, or NULL.
    ed_panel_fn* run;

    /// "File", "Edit", "Game" or "View": it is in that menu, and works in any panel that has no use of its
    /// own for the keys. With NULL it works only while its panel has the focus.
    const char* menu;
    bool (*is_enabled)(ed_editor* editor, void* state); ///< NULL is always.
} ed_shortcut;

typedef enum ed_request_kind {
    ED_OPEN_FILE,       ///< `path` and `line`: in the Preview if it can show that, and else as the next.
    ED_OPEN_EXTERNALLY, ///< `path` and `line`: in the user's own editor.
    ED_PREVIEW_FILE,    ///< `path`, which has been selected.
    ED_REVEAL_FILE,     ///< `path`: the Assets panel goes to it.
    ED_REVEAL_ACTOR,    ///< `actor`: the Hierarchy unfolds and scrolls to it.
    ED_FOCUS_ACTOR,     ///< `actor`: the camera goes to the selection that it is in.
    ED_CLOSING_SCENE,   ///< `scene`, which is about to be freed.
} ed_request_kind;

/// It is borrowed.
typedef struct ed_request {
    ed_request_kind kind;
    const char* path;
    int line;
    struct ed_actor* actor;
    struct ed_scene* scene;
} ed_request;

/// Each function may be NULL. OpenGL may be used in any of them.
typedef struct ed_panel {
    const char* name;
    const char* icon;
    size_t state_size; ///< It starts as all zeros with each project.
    bool is_bare;      ///< It has no margin and does not scroll.

    ed_panel_fn* start;   ///< Before any scene is opened.
    ed_panel_fn* release; ///< After every scene has been closed.

    /// Before each frame and ten times a second, shown or not. It makes no widget, and calls gui_wake if
    /// there is something new to see.
    ed_panel_fn* update;

    ed_panel_fn* draw;    ///< While it is in front. One without this has no tab.
    ed_panel_fn* toolbar; ///< One line of widgets, at the right of the window's toolbar.
    void (*hear)(ed_editor* editor, void* state, const ed_request* request);

    const ed_shortcut* shortcuts; ///< Ends with {0}.
} ed_panel;

extern const ed_panel ed_hierarchy_panel, ed_inspector_panel, ed_scene_panel, ed_assets_panel,
    ed_preview_panel, ed_console_panel, ed_connections_panel, ed_input_map_panel, ed_settings_panel,
    ed_state_panel, ed_play_panel;

/// Ends with NULL.
extern const ed_panel* const ed_panels[];

/// One that has a tab, or NULL.
const ed_panel* ed_panel_named(const char* name);
