// Changing one key, or one item of a list, so that the text around it stays. Each is a step, or joins the one
// that is open. A path starts at the entry.
#pragma once

#include "model/document.h"

/// Gives the member another key.
void ed_entry_rename(ed_entry* entry, ed_path path, const char* key);

/// Replaces an item, or adds one if `index` is past the last; or with a NULL value removes it. A member that
/// is missing or {} first becomes an empty list, and any other value a list of that one.
void ed_entry_set_item(ed_entry* entry, ed_path path, size_t index, const pni_value* value);

/// Moves an item to the front of its list.
void ed_entry_put_first(ed_entry* entry, ed_path path, size_t index);
