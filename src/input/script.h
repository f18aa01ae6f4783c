// Scripted input: a file with a tick and an event on each line.
#pragma once

#include "base/memory.h"
#include "pinion/input.h"

typedef struct pni_input_cue {
    int64_t tick;
    int line;
    pn_input_event event;
} pni_input_cue;

typedef struct pni_input_script {
    PNI_ARRAY(pni_input_cue) cues; ///< By tick, then by line.
    char* source;                  ///< Text events point into it.
} pni_input_script;

/// On failure there is nothing to free.
bool pni_input_script_read(const char* path, pni_input_script* script, pn_error* error);
void pni_input_script_free(pni_input_script* script);
