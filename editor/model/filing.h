// Moving, deleting and bringing in files and folders. Each is a step, and one that fails changes nothing.
#pragma once

#include "model/project.h"

/// What is deleted, or was brought in and then undone, stays here in the project.
#define ED_TRASH ".trash"

/// Whether `name` will do for a file or a folder.
bool ed_file_name_check(const char* name, pn_error* error);

/// Whether nothing has the path, or the name that a game would know it by, in any letter case. `own` may be
/// NULL, or else is a file that is not in the way.
bool ed_path_is_vacant(ed_project* project, const char* path, const char* own, pn_error* error);

/// Renames it in every scene, template and config too. Those are saved, as they are again by undo and redo.
/// No step may be open.
bool ed_file_move(ed_project* project, const char* from, const char* to, pn_error* error);

// These two take all or none, as one step. What lies in another of them goes with that, and what still names
// one is logged.
bool ed_files_delete(ed_project* project, const pni_names* paths, pn_error* error);
bool ed_files_move(ed_project* project, const pni_names* paths, const char* folder, pn_error* error);

bool ed_folder_create(ed_project* project, const char* path, pn_error* error);

/// Copies a file or a folder from anywhere into `folder`; or, where a game would not find it there, into the
/// one for its kind. Returns its path, which the caller frees; or NULL.
char* ed_file_import(ed_project* project, const char* source, const char* folder, pn_error* error);
