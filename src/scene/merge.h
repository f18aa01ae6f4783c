// Merging two versions of a scene or a template that both come from a third, by actor and field.
#pragma once

#include "base/json.h"

typedef enum pni_side {
    PNI_BASE,
    PNI_OURS,
    PNI_THEIRS,
    PNI_SIDES,
} pni_side;

typedef struct pni_merged {
    /// Borrows from the three versions. Where there are conflicts it holds both sides, marked for
    /// pni_json_format; taking the same side of them all gives a sound scene.
    pni_value root;
    pni_names conflicts; ///< A sentence for each.
    pni_arena arena;
} pni_merged;

/// Each version is an object, and `paths` name them in errors. It fails for versions that are not sound, such
/// as one that uses an id twice; there is then nothing to free.
bool pni_merge(const pni_value* const versions[PNI_SIDES], const char* const paths[PNI_SIDES],
               pni_merged* merged, pn_error* error);
void pni_merged_free(pni_merged* merged);
