// Save slots as plain values.
#pragma once

#include "assets/project.h"
#include "base/json.h"
#include "pinion/save.h"

/// Where the user's own bindings of actions are kept. It is no saved game, so lists leave it out.
#define PNI_BINDINGS_SLOT "pinion.bindings"

/// In an export's archive: the name of the folder that the project had.
#define PNI_NAME_FILE ".pinion/name"

/// The name of its folder, which names the saves of a game without a title. The caller frees it.
char* pni_project_name(const pni_project* project);

/// `data` is a list or an object.
bool pni_slot_write(pn_world* world, const char* slot, const pni_value* data, pn_error* error);

/// The root is what was written, or null for an empty slot. On failure there is nothing to free.
bool pni_slot_read(pn_world* world, const char* slot, pni_document* document, pn_error* error);

/// Gives the slot's file these bytes, or with NULL removes it. For a replay, whose slots are in a sandbox.
void pni_slot_plant(pn_world* world, const char* slot, const char* contents, size_t size);

/// A scene outside resources/ is no part of the game as it ships, so a recording treats it as it does a slot.
bool pni_is_saved_scene(const char* path);

/// In byte order.
pni_names pni_slot_list(pn_world* world);
