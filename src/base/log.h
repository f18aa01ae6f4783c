// Errors that are returned, and diagnostics that are shown.
#pragma once

#include "base/map.h"
#include "base/memory.h"

/// These fill in `error` and return false.
bool pni_fail(pn_error* error, const char* format, ...) PN_PRINTF(2);
bool pni_fail_at(pn_error* error, const char* file, int line, const char* format, ...) PN_PRINTF(4);
bool pni_fail_list(pn_error* error, const char* file, int line, const char* format, va_list arguments);

/// `file:line: `, or as much of that as is known. The caller frees it.
char* pni_place(const char* file, int line);

/// Names come from files, and must not be able to send a terminal its control codes. Returns `text`.
char* pni_make_printable(char* text);

typedef struct pni_log {
    pn_log_fn* sink; ///< NULL writes to stderr.
    void* context;
    bool unabridged; ///< However many different messages come from one line, all are shown.
    bool forgiving;  ///< Not even an error stops the world.

    /// Gives the file and line of the running script.
    bool (*locate)(void* context, pn_error* place);
    void* locate_context;

    pni_map by_text;
    PNI_ARRAY(struct pni_log_entry*) entries;
    pni_map by_place;
} pni_log;

/// Shows the message unless it has been shown before. `detail` may be NULL; it follows on lines of its
/// own, and is no part of what makes two messages the same.
void pni_log_write(pni_log* log, pn_log_level level, const char* file, int line, const char* message,
                   const char* detail);

/// Reports how often script errors repeated, and releases the log.
void pni_log_close(pni_log* log);
