// Lua's Test, and the running of one case. Every failure is logged as a script error.
#pragma once

#include "pinion/world.h"

/// What a case needs of the program that runs it.
typedef struct pni_test_host {
    void* context;

    /// Called often while Lua runs. It may stop the world.
    void (*watch)(void* context);

    bool (*check_picture)(void* context, const char* name, double tolerance, double pixels, pn_error* error);

    /// Puts a recording in control. It may instead stop the world, to begin the case again.
    /// `ticks` is how many the case wants of it, or 0.
    bool (*play)(void* context, const char* path, int64_t ticks, pn_error* error);
    bool (*is_playing)(void* context);

    /// The case is about to send input of its own.
    void (*take_over)(void* context);

    void (*set_limit)(void* context, int64_t ticks);

    // Peers are numbered from 1, and the case's own game is 0.

    /// Starts one, whose tests are loaded. Its first scene is too, unless it `joins`. Returns its number, or
    /// 0.
    int (*add_peer)(void* context, bool joins, pn_error* error);

    /// Call it before running a game's code.
    pn_world* (*enter)(void* context, int peer);

    void (*cut_off)(void* context, int peer);
    bool (*agree)(void* context, pn_error* error);
} pni_test_host;

/// Runs a file of the project, whose calls of Test.Case declare its cases. Once for a world. A peer has
/// no `path`.
bool pni_lua_load_tests(pn_world* world, const char* path, const pni_test_host* host);

typedef struct pni_case {
    const char* name; ///< Borrowed from the world.
    int line;
} pni_case;

/// False past the last.
bool pni_lua_case(pn_world* world, int index, pni_case* found);

typedef enum pni_case_state {
    PNI_CASE_WAITING, ///< For one tick.
    PNI_CASE_RETURNED,
    PNI_CASE_ABANDONED, ///< It has failed, or stopped the world.
} pni_case_state;

/// Begins the case, or goes on with it, even if the game has quit meanwhile.
pni_case_state pni_lua_run_case(pn_world* world, int index);

/// Whether the game has quit. Its Lua can then still be run.
bool pni_lua_note_quit(pn_world* world);

/// Whether the game has quit, and the case has never asked.
bool pni_lua_missed_quit(const pn_world* world);

/// The line of a case that is waiting, for a tick or for a peer.
bool pni_lua_locate_case(pn_world* world, pn_error* place);
