// What the files of this folder share.
//
// pinion.manifest makes UTF-8 the code page of the whole process. So the narrow functions of Windows take the
// engine's text as it is, and so do those of the C library, which Lua and the other libraries call.
#pragma once

#include "base/disk.h"
#include "base/process.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/// As strerror is to errno, for GetLastError. It lasts until this thread's next call.
const char* pni_windows_error(DWORD code);

/// Turns each backslash into a slash. Returns `path`.
char* pni_use_slashes(char* path);

/// Opens a file or folder only to ask about it, with links followed. INVALID_HANDLE_VALUE on failure.
HANDLE pni_open_to_ask(const char* path);

/// Which processes end with this one.
typedef enum pni_tie {
    PNI_TIE_NONE,
    PNI_TIE_PROGRAM,
    PNI_TIE_FAMILY, ///< And those that it starts.
} pni_tie;

typedef struct pni_launch {
    HANDLE input, output, errors; ///< NULL leads nowhere.
    const char* folder;           ///< NULL is the current one.
    DWORD flags;                  ///< For CreateProcess.
    pni_tie tie;
} pni_launch;

/// With this process's own streams.
pni_launch pni_launch_defaults(pni_tie tie);

/// These two fill the child's `id`, `process` and, if it is tied, `job`.
bool pni_launch_words(const char* const* words, const pni_launch* launch, pni_child* child, pn_error* error);
bool pni_launch_line(const char* program, const char* line, const pni_launch* launch, pni_child* child,
                     pn_error* error);

/// Waits for what was launched, and releases it. Returns its exit code.
DWORD pni_launch_finish(pni_child* child);

/// From now on, pni_child_end's polite request has a thread call `answer`, and no longer ends this process.
void pni_answer_requests_to_end(WAITORTIMERCALLBACK answer, void* context);

/// Exit codes for what is a signal elsewhere, from the range that Windows leaves to programs.
#define PNI_EXIT_KILLED 0xe0000009u
#define PNI_EXIT_LATE 0xe000000eu
#define PNI_EXIT_TERMINATED 0xe000000fu

pni_ending pni_ending_of(DWORD exit_code);
