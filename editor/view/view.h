// A world as the game's own renderer draws it, through a camera that belongs to the editor.
//
// A view keeps a camera and a picture, and borrows what it shows only while it is drawn.
#pragma once

#include "app/editor.h"

typedef struct ed_view ed_view;

ed_view* ed_view_create(void);

/// NULL is none. Call it before the scene that it edits is closed.
void ed_view_destroy(ed_view* view);

/// Fills the rest of the panel with a toolbar and the scene, to be edited. It reads its own keys while the
/// panel has the focus.
void ed_view_edit(ed_view* view, ed_editor* editor, ed_scene* scene);

/// Fills it with a world from ed_world_create, only to be looked at. The view ticks it.
void ed_view_show(ed_view* view, pn_world* world);

/// For a panel's update: looks now and then for assets that have changed, and asks for a frame if any has.
void ed_view_poll(ed_view* view, pn_world* world);

// These take effect when it is next drawn.

void ed_view_frame_selection(ed_view* view);
