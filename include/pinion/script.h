// Lua components and the Lua API. Each world has a Lua state of its own.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Installs every plugin that the Lua API reaches.
extern const pn_plugin pn_script_plugin;

/// Fills the global table `arg`, from 1.
void pn_script_arguments(pn_world* world, int count, const char* const* arguments);

/// Runs Lua text among the game's globals. An error is logged as a script error, and gives false.
bool pn_script_run(pn_world* world, const char* text);

/// Runs a component type's file again now, as saving it would. False if there is none, or after an error.
bool pn_script_reload(pn_world* world, const char* type_name);

/// Which member of a pn_script_value counts.
typedef enum pn_script_kind {
    PN_SCRIPT_NIL,
    PN_SCRIPT_BOOL,
    PN_SCRIPT_INTEGER,
    PN_SCRIPT_NUMBER,
    PN_SCRIPT_TEXT,
    PN_SCRIPT_VEC2,
    PN_SCRIPT_VEC3,
    PN_SCRIPT_ACTOR,
    PN_SCRIPT_OTHER, ///< A table, a function or the like. To Lua it is nil.
} pn_script_kind;

/// A simple Lua value, such as `(pn_script_value){PN_SCRIPT_TEXT, .text = "hello"}`.
/// In one that comes from Lua, the members that do not apply are zero.
typedef struct pn_script_value {
    pn_script_kind kind;
    bool boolean; ///< From Lua, the truth of any value.
    int64_t integer;
    double number;    ///< From Lua, an integer is here too.
    const char* text; ///< From Lua, good until the world's next pn_script_get or pn_script_call.
    pn_vec3 vector;
    pn_entity actor;
} pn_script_value;

// These reach the actor's first script of a type, even one that is disabled or has just been added. With a
// NULL `script` they reach the globals, and `actor` is ignored. An error in Lua is logged as a script error.

/// Nil if there is no such script or field.
pn_script_value pn_script_get(pn_world* world, pn_entity actor, const char* script, const char* field);

/// False if there is no such script.
bool pn_script_set(pn_world* world, pn_entity actor, const char* script, const char* field,
                   pn_script_value value);

/// Calls `instance:method(arguments...)`, or a global function. False if there is none, or after an error.
/// `result` may be NULL.
bool pn_script_call(pn_world* world, pn_entity actor, const char* script, const char* method,
                    const pn_script_value* arguments, size_t count, pn_script_value* result);

PN_END_C
