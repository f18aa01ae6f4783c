// What of a project goes into its export.
#pragma once

#include "base/text.h"

typedef struct pni_contents {
    pni_names paths; ///< In byte order. A folder's ends in a slash.
    bool has_sound;
    bool has_physics3d;
} pni_contents;

/// Of the project in the current folder. `used` are the files that its check has read.
bool pni_contents_find(const pni_names* used, pni_contents* contents, pn_error* error);

/// `name` is the project's, which names its saves if it has no title.
bool pni_contents_pack(const pni_contents* contents, const char* name, const char* archive, pn_error* error);
