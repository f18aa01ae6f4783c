// Results as JUnit's XML, which CI services read.
#pragma once

#include "base/memory.h"

typedef struct pni_test_outcome {
    const char* file;
    char* name;
    int line;
    char* failure; ///< NULL if it passed.
    double seconds;
} pni_test_outcome;

/// Those of one file lie together, and share its text.
typedef PNI_ARRAY(pni_test_outcome) pni_test_outcomes;

bool pni_junit_write(const pni_test_outcomes* outcomes, const char* path, pn_error* error);
