// Reading the arguments of one step of a tween. All of it raises errors.
#pragma once

#include "anim/tweens.h"
#include "lua/tables.h"

/// On the stack: the arguments, and what is worked out from them.
enum {
    PNI_STEP_HANDLE = 1,
    PNI_STEP_TARGET,
    PNI_STEP_FIELDS,
    PNI_STEP_SECONDS,
    PNI_STEP_EASING,
    PNI_STEP_OPTIONS,
    PNI_STEP_STARTS,
    PNI_STEP_NAMES,
};

typedef enum pni_step_kind {
    PNI_STEP_TO,
    PNI_STEP_FROM,
    PNI_STEP_BY
} pni_step_kind;

/// Comes first, and leaves the stack filled up to PNI_STEP_STARTS.
pni_move_def pni_step_read_timing(lua_State* lua);

/// Returns the option's type.
int pni_step_push_option(lua_State* lua, const char* name);
bool pni_step_flag(lua_State* lua, const char* name, bool otherwise);
double pni_step_seconds(lua_State* lua, int index, const char* what);
pn_easing pni_step_easing(lua_State* lua, const char* name);

/// A plain table has LUA_NOREF for its handle.
pni_subject pni_step_target(lua_State* lua, int index);

/// Makes a prepared copy of `step` for each field, and returns their number. They live on the stack, in the
/// order of their names, so that every run does the same.
int pni_step_read_moves(lua_State* lua, pni_step_kind way, const pni_move_def* step, pni_move_def** moves);
