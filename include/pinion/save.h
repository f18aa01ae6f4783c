// A player's saved games and settings. Each *slot* is the JSON file pinion/GAME/SLOT.save in the user's data
// folder, which is $XDG_DATA_HOME or else ~/.local/share.
//
// A slot's name is 1 to 100 bytes of UTF-8. It does not start with a dot, and has no control character and
// none of / \ : * ? " < > |. A slot that is damaged, or from a newer Pinion, is neither read nor replaced.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Sets GAME. By default that is the "game_title" of game.config, or else the window's title in pn_game_def,
/// or else the name of the project's folder. A program that may be started in any folder needs one of the
/// first two. Characters that a slot's name cannot have become "_".
void pn_save_set_game(pn_world* world, const char* title);

/// Writes the struct's fields, but for entities and transient ones. On failure the old file is left whole.
bool pn_save_write(pn_world* world, const char* slot, const pn_type* type, const void* data, pn_error* error);

/// Stores the fields that the slot has, and leaves the others as they are. Start `data` with pn_struct_init,
/// and end it with pn_struct_release. An empty slot is a failure, but is never logged.
bool pn_save_read(pn_world* world, const char* slot, const pn_type* type, void* data, pn_error* error);

/// Whether the slot has a file, even a damaged one.
bool pn_save_exists(pn_world* world, const char* slot);

/// Removes a damaged slot too. Harmless on an empty one.
bool pn_save_delete(pn_world* world, const char* slot, pn_error* error);

/// `slot` is borrowed for the length of the call.
typedef void pn_slot_fn(pn_world* world, const char* slot, void* context);

/// Visits the game's slots in the byte order of their names. The visitor may write and delete.
void pn_save_each(pn_world* world, pn_slot_fn* visit, void* context);

PN_END_C
