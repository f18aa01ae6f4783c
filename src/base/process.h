// Other programs. `words` is a program, which is looked for on the PATH, then its arguments, then NULL.
// No shell reads them.
#pragma once

#include "pinion/base.h"

/// Waits for the program, whose output all goes to stderr. False unless it ends with status 0.
bool pni_process_run(const char* const* words, pn_error* error);

/// Turns this process into the program. Returns only on failure.
void pni_process_become(const char* const* words, pn_error* error);

/// The folder that holds this process's program, with links resolved. The caller frees it. NULL on failure.
char* pni_process_home(pn_error* error);

/// Waits until no other process holds the lock of this file or folder, and keeps it until this one ends or
/// becomes another program.
bool pni_process_lock(const char* path, pn_error* error);
