// What `pinion check` does, for an export too.
#pragma once

#include "base/text.h"

typedef struct pni_verdict {
    int errors, warnings;
} pni_verdict;

/// Checks the project in the current folder. Unless `used` is NULL, it gets the paths of the files that were
/// read. A quiet check neither prints nor counts.
pni_verdict pni_check(bool is_quiet, pni_names* used);
