// Actors that are ready to add.
#pragma once

#include "model/commands.h"

typedef struct ed_preset {
    const char* name;
    const char* group;
    const char* type_name; ///< Of its main component, or NULL.
    const char* fields;    ///< Of that, as the members of a JSON object; or NULL.
    const char* others;    ///< More components, likewise.
    const char* transform; ///< As JSON, or NULL.
} ed_preset;

/// Ends with {0}.
extern const ed_preset ed_presets[];

// Each is as ed_actor_add.

ed_actor* ed_preset_add(ed_scene* scene, ed_spot spot, const ed_preset* preset);
ed_actor* ed_instance_add(ed_scene* scene, ed_spot spot, const char* template_name);
