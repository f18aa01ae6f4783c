// Running one case of a game's tests. It has a process of its own, so that neither an endless loop nor a
// crash in the game's C can reach the others.
#pragma once

#include "assets/project.h"
#include "pinion/world.h"

extern const pni_shelf pni_test_shelf;

/// The project is the current folder.
typedef struct pni_test_settings {
    const pn_plugin* const* plugins;
    const char* filter; ///< Part of `FILE: NAME` in any letter case, or NULL.
    double timeout;     ///< The seconds that may pass without a tick.
    uint64_t seed;
    int argument_count;
    const char* const* arguments;
    bool strict;
    bool updates;
} pni_test_settings;

typedef struct pni_case_result {
    int index; ///< In its file. It is -1 for a file that cannot be run, whose failure this is.
    char name[256];
    int line;
    int64_t tick;       ///< The one that was running or due when it ended.
    char failure[8192]; ///< `file:line: what is wrong` and lines of detail. Empty if it passed.
    double seconds;
} pni_case_result;

/// Runs the file's first case from the index `first` that passes the filter. False if there is none.
bool pni_run_case(const char* path, int first, const pni_test_settings* settings, pni_case_result* result);
