// One run of the compiler, which is skipped while nothing that went into its output has changed.
#pragma once

#include "base/text.h"

/// Starts as all zeros but for `output`.
typedef struct pni_step {
    const char* output;
    pni_names words;     ///< The command, without its output.
    pni_names inputs;    ///< Those that are known beforehand.
    bool lists_includes; ///< It compiles C, and so can name the other files that it read.
} pni_step;

void pni_step_add(pni_step* step, const char* word);

/// Adds each of the words that blanks separate. `words` may be NULL.
void pni_step_add_all(pni_step* step, const char* words);

/// Adds a word that is also an input.
void pni_step_add_input(pni_step* step, const char* path);

/// Runs the command if need be, and releases the step.
bool pni_step_finish(pni_step* step, pn_error* error);
