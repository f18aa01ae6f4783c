// The games that `pinion new` and the editor start from.
#pragma once

#include "pinion/base.h"

typedef struct pni_starter {
    const char* name;
    const char* doc;
    const char* hint; ///< Printed after it is made.
} pni_starter;

/// Ends with {0}.
extern const pni_starter pni_starters[];

/// Refuses a folder that has resources/ already.
bool pni_starter_write(const pni_starter* starter, const char* folder, pn_error* error);
