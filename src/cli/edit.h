// The arguments of `pinion edit`, which the editor's own program reads again.
#pragma once

#include "cli/command.h"

typedef struct pni_edit_options {
    const char* folder; ///< May be NULL, like the next.
    const char* screenshot;
    int64_t frames; ///< 0 is no limit.
} pni_edit_options;

/// False after a usage error.
bool pni_edit_read(const pni_invocation* invocation, pni_edit_options* options);
