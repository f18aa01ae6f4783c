// The project's C components, as its last build described them. None of its code runs in the editor.
#pragma once

#include "model/project.h"

/// Reads the tables, and if they have changed rebuilds the open scenes. Tables that are faulty are logged,
/// and the earlier ones stay. Opening a project calls it.
void ed_native_types_load(ed_project* project);

/// Whether the project has C code that is newer than what is known of its components.
bool ed_native_types_are_stale(const ed_project* project);
