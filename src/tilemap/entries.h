// From an object of a map to the entry that a scene file would have for its actor.
#pragma once

#include "scene/plan.h"
#include "tilemap/tiles.h"

/// Start it with the first two members, and the rest zero.
typedef struct pni_entries {
    const pni_tiles* tiles;
    const pn_tilemap* tilemap;
    pni_plan templates; ///< One instance of each, to learn its components from.
    pni_map nodes;      ///< In that plan, by class.
    pni_map unknown_types;
    pn_error ignored;
    pni_arena arena;
} pni_entries;

/// It lasts until the entries are freed.
const pni_value* pni_entry_for(pni_entries* entries, const pni_tiled_layer* layer,
                               const pni_tiled_object* object);
void pni_entries_free(pni_entries* entries);

/// What may name a component in a property: the part before a dot, or all the name of a class. The caller
/// frees it. NULL for any other property.
char* pni_property_component(const pni_value* property);

/// NULL if there is no such type.
const pni_kind* pni_component_named(pni_entries* entries, const char* name);
