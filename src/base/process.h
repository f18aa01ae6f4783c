// Other programs. `words` is a program, which is looked for on the PATH, then its arguments, then NULL.
// No shell reads them.
#pragma once

#include "pinion/base.h"

/// Waits for the program, whose output all goes to stderr. False unless it ends with status 0.
bool pni_process_run(const char* const* words, pn_error* error);

typedef struct pni_ending {
    int status;
    int signal;    ///< That ended it, or 0. On Windows, the nearest in meaning to what did.
    bool was_late; ///< That was pni_process_end_in's.
} pni_ending;

/// Such as "Segmentation fault".
const char* pni_signal_name(int number);

typedef struct pni_isolated {
    void (*work)(void* data, const void* context);
    void* data; ///< Holds no pointer. It comes back as the work left it, even after a crash.
    size_t size;
    const void* context;
} pni_isolated;

/// Does the work in another process, and waits for its end. This one must have no other threads.
///
/// On Linux that is a copy of this process. Elsewhere it is this program, started again as it was started
/// before, which does the work when it first calls this. So `work` and `context` must be alike in every call,
/// and all that leads to the first must bear repeating.
bool pni_process_isolate(const pni_isolated* job, pni_ending* ending, pn_error* error);

/// Ends this process after so many seconds, unless it is called again first. 0 is never.
void pni_process_end_in(unsigned seconds);

/// Turns this process into the program; on Windows, waits for it and ends as it did. Returns only on failure.
void pni_process_become(const char* const* words, pn_error* error);

/// This process's program, and the folder that holds it, with links resolved. The caller frees each. NULL on
/// failure.
char* pni_program_path(pn_error* error);
char* pni_process_home(pn_error* error);

/// Looks up a name in a shared library, which lies beside this process's program or on its search path, and
/// stays loaded.
bool pni_module_find(const char* file, const char* name, void** symbol, pn_error* error);

/// Waits until no other process holds the lock of this file or folder, and keeps it until this one ends or
/// becomes another program.
bool pni_process_lock(const char* path, pn_error* error);

/// A program that runs beside this one. It ends when this one does; on Linux, when the thread that started it
/// does.
typedef struct pni_child {
    int id;     ///< 0 once it has ended.
    int output; ///< Its stdout and stderr together.
    bool leads_group;
    pni_ending ending;
    int guard, lifeline; ///< On macOS: the process that ends it, once this pipe has closed.
    void *process, *job; ///< On Windows.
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
