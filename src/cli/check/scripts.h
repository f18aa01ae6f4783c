// The slips in a game's scripts that a run meets late or never reports, such as a callback with a wrong name.
// Scripts are not run, so whatever they could have defined or called themselves gets no warning.
#pragma once

#include "base/map.h"
#include "cli/describe/lua_api.h"

/// What all of a game's scripts have in them. Start it as {.world = world}.
typedef struct pni_survey {
    pn_world* world;
    pni_lua_api api;
    pni_map members;     ///< Of the engine's namespaces, such as "Input.GetKey"
    pni_map added;       ///< What scripts put into those
    pni_map namespaces;  ///< The engine's, but for those whose names a script uses for its own ends
    pni_map defined;     ///< Names of functions
    pni_map mentioned;   ///< All other words and plain strings, and the methods of connections
    pni_names functions; ///< The same as `defined`, for hints
} pni_survey;

void pni_survey_start(pni_survey* survey);
void pni_survey_add(pni_survey* survey, const char* script);
void pni_survey_free(pni_survey* survey);

/// Of the actors from `first_id` on, which the file has made. All scripts must have been added.
void pni_check_signals(pni_survey* survey, const char* path, int64_t first_id);

/// Call it once the signals have been checked.
void pni_check_script(const pni_survey* survey, const char* path, const char* script);
