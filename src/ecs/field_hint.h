// What to tell someone who has named a field that a type lacks.
#pragma once

#include "pinion/world.h"

typedef struct pni_field_hint {
    char text[320]; ///< It starts with "; ", or is empty.
} pni_field_hint;

/// The field that was mistyped, or else all of them. `other_keys` count as fields; they end with NULL, or are
/// NULL.
pni_field_hint pni_field_hint_for(const pn_type* type, const char* wanted, const char* const* other_keys);
