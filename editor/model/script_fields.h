// The defaults of a script, from its text alone: the editor runs none of a game's code.
#pragma once

#include "base/value.h"

typedef struct ed_script_field {
    const char* name;
    const char* doc; ///< The comment at the end of its line, or NULL.
    pni_value value; ///< As a scene would give it.
} ed_script_field;

typedef PNI_ARRAY(ed_script_field) ed_script_fields;

/// Those with a literal value, in the table that the script returns or else names `type_name`, and in lines
/// such as `Type.speed = 2` outside any block. The caller frees the items; the rest is in the arena.
ed_script_fields ed_script_fields_read(const char* script, const char* type_name, pni_arena* arena);
