// Other programs. `words` is a program, which is looked for on the PATH, then its arguments, then NULL.
// No shell reads them.
#pragma once

#include "pinion/base.h"

/// Waits for the program, whose output all goes to stderr. False unless it ends with status 0.
bool pni_process_run(const char* const* words, pn_error* error);

typedef struct pni_ending {
    int status;
    int signal;    ///< That ended it, or 0.
    bool was_late; ///< That was pni_process_end_in's.
} pni_ending;

/// Runs `work` in a copy of this process, which must have no other threads, and waits for its end.
bool pni_process_fork(void (*work)(void* context), void* context, pni_ending* ending, pn_error* error);

/// Ends this process after so many seconds, unless it is called again first. 0 is never.
void pni_process_end_in(unsigned seconds);

/// Zeroed memory that this process and its later copies have in common. Failure ends the process.
void* pni_shared_alloc(size_t size);
void pni_shared_free(void* block, size_t size);

/// Turns this process into the program. Returns only on failure.
void pni_process_become(const char* const* words, pn_error* error);

/// The folder that holds this process's program, with links resolved. The caller frees it. NULL on failure.
char* pni_process_home(pn_error* error);

/// Looks up a name in a shared library, which lies beside this process's program or on its search path, and
/// stays loaded.
bool pni_module_find(const char* file, const char* name, void** symbol, pn_error* error);

/// Waits until no other process holds the lock of this file or folder, and keeps it until this one ends or
/// becomes another program.
bool pni_process_lock(const char* path, pn_error* error);

/// A program that runs beside this one. It is asked to end when the thread that started it does.
typedef struct pni_child {
    int id;     ///< 0 once it has ended.
    int output; ///< Its stdout and stderr together.
    bool leads_group;
    pni_ending ending;
} pni_child;

/// Here the program is a path. If it leads a group, the programs that it starts are ended with it.
bool pni_child_start(pni_child* child, const char* const* words, bool leads_group, pn_error* error);

// These three never wait.

/// Some of what it has printed, or 0 bytes.
size_t pni_child_read(const pni_child* child, char* bytes, size_t room);
bool pni_child_has_ended(pni_child* child);
void pni_child_end(const pni_child* child, bool by_force);

/// Kills it, unless it has ended.
void pni_child_close(pni_child* child);
