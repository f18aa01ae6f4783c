// What the two halves of saving share: save.c lays out the actors, and save_fields.c their components.
#pragma once

#include "scene/plan.h"

/// An entity that is being saved.
typedef struct pni_saved {
    pn_entity entity;
    int node;         ///< What its template says of it, or PNI_NO_NODE.
    bool born;        ///< It is written as an override, not as an entry.
    const char* id;   ///< In its own file, which for one that is born is its template's.
    const char* path; ///< What a reference to it says.
} pni_saved;

typedef struct pni_saving {
    pn_world* world;
    pni_plan plan; ///< Of every instance's template.
    pni_map saved; ///< By entity.
    pni_arena arena;
    pn_error problem; ///< Why it must not be written, if this has a message.
} pni_saving;

/// NULL for an entity that is not being saved.
static inline pni_saved* pni_saved_of(const pni_saving* saving, pn_entity entity)
{
    return pni_map_find(&saving->saved, &entity, sizeof entity);
}

/// Appends the members "transform" and "components", as far as they differ from the template's.
void pni_save_components(pni_saving* saving, const pni_saved* actor, pni_values* entry);

/// The registered resources, as an object.
pni_value pni_save_resources(pni_saving* saving);
