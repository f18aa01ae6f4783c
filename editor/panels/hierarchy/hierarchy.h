// What the parts of the Hierarchy panel share.
#pragma once

#include "app/editor.h"
#include "model/outline.h"

typedef enum ed_hierarchy_popup {
    ED_NO_POPUP,
    ED_ACTOR_MENU,
    ED_ADD_LIST,
    ED_TEMPLATE_DIALOG,
} ed_hierarchy_popup;

/// Its actors are of the outline's scene, and may be NULL or have left.
typedef struct ed_hierarchy {
    ed_outline outline;
    uint64_t selection_version; ///< The last that it has made or revealed.
    ed_actor* cursor;           ///< Where the arrow keys go on from.
    ed_actor* anchor;           ///< The other end of a range.
    ed_actor* to_reveal;

    ed_actor* renamed;
    bool rename_begins;

    ed_hierarchy_popup to_open;
    ed_actor* new_parent; ///< Of what is added.
    pni_names templates;  ///< While the list of what to add is open.
    char* template_name;
    char* template_fault;
} ed_hierarchy;

// tree.c

/// The rows, in a region of their own.
void ed_hierarchy_draw_tree(ed_editor* editor, ed_hierarchy* self);
void ed_hierarchy_read_keys(ed_hierarchy* self);
void ed_hierarchy_reveal(ed_hierarchy* self, ed_actor* actor);
void ed_hierarchy_rename(ed_hierarchy* self, ed_actor* actor);

/// For a component's type, or NULL if it has none of its own.
const char* ed_hierarchy_icon(const char* type_name);

// drops.c. Each makes the last widget a target.

void ed_hierarchy_drop_on_row(ed_editor* editor, ed_hierarchy* self, ed_outline_row row);
void ed_hierarchy_drop_at_end(ed_editor* editor, ed_hierarchy* self);

// actions.c

extern const ed_shortcut ed_hierarchy_shortcuts[];

void ed_hierarchy_draw_popups(ed_editor* editor, ed_hierarchy* self);
