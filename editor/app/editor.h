// What panels share, and what they ask of each other.
#pragma once

#include "app/panel.h"
#include "gui/gui.h"
#include "model/scene.h"

// Types for gui_drag and gui_drop.
#define ED_DRAG_FILE "file"   ///< Paths from the project's folder, each with its zero byte, and then "".
#define ED_DRAG_ACTOR "actor" ///< An ed_actor*. If it is selected, the whole selection is meant.

/// Panels read these members, and change them through the functions below.
struct ed_editor {
    ed_project* project;
    ed_scene* scene;   ///< The one in the Scene panel. NULL if none is open.
    ed_scene* preview; ///< The template in the Preview panel, or NULL.

    /// Whichever of those two was last looked at: the Hierarchy shows it, and the selection is in it. May be
    /// NULL.
    ed_scene* subject;

    const ed_panel* focused; ///< May be NULL.
    bool is_read_only;       ///< Under --frames: a panel writes no file, not even a cache.

    struct ed_workspace* workspace; ///< The rest, for app/.
};

/// Tells every panel, at once.
void ed_editor_ask(ed_editor* editor, ed_request request);

/// Another panel's, for a header that offers some of it.
void* ed_editor_state(const ed_editor* editor, const ed_panel* panel);

/// Opens it if it is closed, and brings it to the front once this frame ends.
void ed_editor_show(ed_editor* editor, const ed_panel* panel);
bool ed_editor_is_showing(const ed_editor* editor, const ed_panel* panel);

/// As for a double click: a scene opens in the Scene panel, and a template in the Preview. Any other file,
/// and any with a line, becomes ED_OPEN_FILE. `path` is from the project's folder.
void ed_editor_open(ed_editor* editor, const char* path, int line);

/// Makes a template the `preview`, or with NULL leaves none. It brings no panel to the front.
void ed_editor_preview(ed_editor* editor, const char* path);

/// Closes it once this frame ends, with no question: its document keeps any changes.
void ed_editor_close_scene(ed_editor* editor, ed_scene* scene);

/// Selects it alone, in its scene, and asks for ED_REVEAL_ACTOR.
void ed_editor_reveal(ed_editor* editor, ed_actor* actor);

/// Call it when a widget has changed, before the commands that follow from that. They and all that come until
/// the widget is let go are then one step, which ends by itself.
void ed_editor_edit(ed_editor* editor, const char* label);

/// How Play Multiplayer starts the game. A change to it is remembered for the user.
struct ed_play_def* ed_editor_multiplayer(const ed_editor* editor);

/// Saves all. A failure is shown in a dialog.
bool ed_editor_save(ed_editor* editor);

/// Shows a dialog, and logs it too.
void ed_editor_alert(ed_editor* editor, const pn_error* error);

/// For the status line, until the next message or line of the log.
void ed_editor_say(ed_editor* editor, const char* format, ...) PN_PRINTF(2);

/// One of gui/icons.h, by its extension.
const char* ed_file_icon(const char* path);
