// What can be done to a scene. Each command is a step, or joins the one that is open, and leaves the world up
// to date. One that cannot be done logs why, and changes nothing.
#pragma once

#include "model/scene.h"

/// A drag writes to only so many actors until it ends, since more would not fit in a frame.
#define ED_SAMPLE_SIZE ((size_t)200)

// fields.c

/// Such as ED_PATH("name"), or ED_PATH("components", "gun", "speed"). A NULL value reverts it to the
/// template's, or to the default.
void ed_actor_set(ed_actor* actor, ed_path path, const pni_value* value);

/// Writes one field from a struct, with its entities as references. `key` is NULL for the transform.
void ed_actor_set_field(ed_actor* actor, const char* key, const pn_type* type, const pn_field* field,
                        const void* data);

/// The same for an actor whose sheet is open already.
void ed_sheet_set_field(const ed_sheet* sheet, const char* key, const pn_type* type, const pn_field* field,
                        const void* data);

/// Writes those of the three that differ from what it has.
void ed_actor_set_pose(ed_actor* actor, pn_pose local);

/// Returns its key, which the caller frees. `fields` is an object, or NULL.
char* ed_component_add(ed_actor* actor, const char* type_name, const pni_value* fields);
void ed_component_remove(ed_actor* actor, const char* key);

/// Gives it an id if it has none. Null for NULL.
pni_value ed_reference(ed_actor* target, pni_arena* arena);

// structure.c

/// Where an actor goes. Both NULL is the end of the top level, or of a template's root.
typedef struct ed_spot {
    ed_actor* parent;
    ed_actor* next; ///< A child of `parent`, or NULL for the end.
} ed_spot;

/// From an entry such as {"name": "ship", "template": "Ship"}, which is given an id. NULL on failure.
ed_actor* ed_actor_add(ed_scene* scene, ed_spot spot, const pni_value* entry);

/// With all below them. References to them become null.
void ed_actors_delete(ed_actor* const* actors, size_t count);

/// Whether ed_actors_move would take it there; if not, `why` says so unless it is NULL.
bool ed_actor_can_move(const ed_actor* actor, ed_spot spot, pn_error* why);

/// They keep their places in the world.
void ed_actors_move(ed_actor* const* actors, size_t count, ed_spot spot);

/// Those that are in the scene and lie below none of the others, in the order given. The caller frees the
/// items.
ed_actors ed_actors_topmost(ed_actor* const* actors, size_t count);

/// The actor and those below it, in pre-order. The caller frees the items.
ed_actors ed_actor_family(ed_actor* actor);

/// Puts an entry that is in no place at a spot, as part of an open step. False, with the cause logged, if it
/// cannot go there.
bool ed_entry_put(ed_entry* entry, ed_spot spot);

// copies.c. What these make becomes the selection.

/// As the text of a scene, for the clipboard. The caller frees it.
char* ed_actors_copy(ed_actor* const* actors, size_t count);

/// They get new ids. A reference to an actor that is neither among them nor in this scene becomes null.
bool ed_actors_paste(ed_scene* scene, ed_spot spot, const char* text);

void ed_actors_duplicate(ed_actor* const* actors, size_t count);

// templates.c

/// Writes resources/actor_templates/NAME.template from the actor, which becomes an instance of it.
bool ed_template_make(ed_actor* actor, const char* name);

/// Moves an override into the template's document, which is then unsaved too.
bool ed_override_apply(ed_actor* actor, ed_path path);
