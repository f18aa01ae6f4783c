// Building, playing and exporting the game, in processes of their own whose output goes to the project's log.
#pragma once

#include "model/project.h"

enum {
    ED_MOST_CLIENTS = 8,
    ED_MOST_LATENCY = 1000,
};

typedef struct ed_play_def {
    const char* scene; ///< A path from the project's folder, or NULL for the game's first.
    bool is_headless;  ///< No process has a window.

    int clients; ///< Unless it is 0, a server starts on 127.0.0.1, and these join it once it listens.
    bool is_server_headless;
    int latency; ///< Of each client, in milliseconds, as for --net-sim.
} ed_play_def;

typedef struct ed_runner ed_runner;

/// `program` is the path of `pinion`.
ed_runner* ed_runner_create(ed_project* project, const char* program);

/// Ends all that it has started, which may take it a moment.
void ed_runner_destroy(ed_runner* runner);

/// Afterwards the project has the components that were built.
void ed_runner_build(ed_runner* runner);

/// Exports the files as they are saved. `folder` is absolute.
void ed_runner_export(ed_runner* runner, const char* folder, bool is_for_server);

/// Plays the files as they are saved. It first stops a game that runs, and builds any C code.
void ed_runner_play(ed_runner* runner, ed_play_def def);

/// Asks all to end. One that does not is killed after a few seconds, or by a second call.
void ed_runner_stop(ed_runner* runner);

/// Never waits. True if there is something new to see.
bool ed_runner_update(ed_runner* runner);

// Each counts what is about to start, and what has yet to end.
bool ed_runner_is_building(const ed_runner* runner);
bool ed_runner_is_exporting(const ed_runner* runner);
bool ed_runner_is_playing(const ed_runner* runner);
