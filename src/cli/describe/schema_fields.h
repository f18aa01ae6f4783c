// Field tables as JSON Schema, draft 7. A schema takes just what ecs/field.c takes without a warning.
#pragma once

#include "base/text.h"
#include "base/value.h"
#include "pinion/type.h"

typedef struct pni_json_schema_type {
    const pn_type* type;
    bool is_component; ///< Or else the element of a list.
} pni_json_schema_type;

/// One file in the making. Start it as all zeros.
typedef struct pni_json_schema {
    pni_arena arena;
    PNI_ARRAY(pni_json_schema_type) types; ///< That something refers to, and so must be defined.
    unsigned asset_kinds;                  ///< A bit for each kind whose names something refers to.
} pni_json_schema;

void pni_json_schema_free(pni_json_schema* self);

/// Adds the members of the object that the formatted text spells.
void pni_json_schema_add(pni_json_schema* self, pni_values* members, const char* format, ...) PN_PRINTF(3);

/// Adds a member that is a list of the words.
void pni_json_schema_add_list(pni_json_schema* self, pni_values* members, const char* key,
                              const pni_names* words);

/// Limits a string to the words in any letter case. With a `gap`, that pattern may come before each letter,
/// and `prefix` before a word.
void pni_json_schema_add_words(pni_json_schema* self, pni_values* members, const pni_names* words,
                               const char* gap, const char* prefix);

/// Adds a property for each field. `defaults` is a struct of the type, or NULL for the table's own.
void pni_json_schema_add_fields(pni_json_schema* self, pni_values* properties, const pn_type* type,
                                const void* defaults, bool takes_null);

/// {"$ref": ...} for the type's definition.
pni_value pni_json_schema_refer(pni_json_schema* self, pni_json_schema_type type);

/// Adds the definition of each type that has been referred to.
void pni_json_schema_define_types(pni_json_schema* self, pni_values* definitions);

/// The key in "definitions" at which fields look for the names of that kind of asset.
const char* pni_json_schema_asset_key(pni_json_schema* self, pn_asset_kind kind);
