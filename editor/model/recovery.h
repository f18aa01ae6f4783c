// Unsaved work, kept outside the project so that it outlives a kill.
//
// Each editor has a file of its own, so two on one project do not overwrite each other's.
#pragma once

#include "model/project.h"

typedef struct ed_recovery {
    ed_project* project;
    char* path;      ///< Of its own file.
    uint64_t kept;   ///< Stands for the documents that are in it, or is 0.
    pni_names found; ///< The files that other runs have left for this project, the latest last.
} ed_recovery;

/// Looks in the folder, and writes nothing.
ed_recovery ed_recovery_open(ed_project* project, const char* folder);

/// Leaves the files as they are.
void ed_recovery_free(ed_recovery* recovery);

/// Brings its file up to the documents that are dirty. With none, it has no file.
bool ed_recovery_keep(ed_recovery* recovery, pn_error* error);

/// Removes its file, for changes that the user has thrown away.
void ed_recovery_drop(ed_recovery* recovery);

// These are of the latest that was found, and there must be one.

/// The paths of the documents in it. The caller frees them.
pni_names ed_recovery_list(const ed_recovery* recovery);

/// Puts its documents back, unsaved and as one step. One whose file has changed meanwhile is then in
/// conflict. Either way it is no longer among those found, but after a failure its file stays.
bool ed_recovery_restore(ed_recovery* recovery, pn_error* error);

void ed_recovery_discard(ed_recovery* recovery);

/// Leaves its file for another time.
void ed_recovery_postpone(ed_recovery* recovery);
