// A tree of plain values: what a JSON file holds, and the form in which values reach a field.
#pragma once

#include "base/memory.h"

typedef enum pni_value_kind {
    PNI_NULL,
    PNI_BOOLEAN,
    PNI_INTEGER,
    PNI_NUMBER,
    PNI_STRING,
    PNI_LIST,
    PNI_OBJECT,
} pni_value_kind;

/// A value borrows all that it points to.
typedef struct pni_value {
    pni_value_kind kind;
    int line;        ///< In its file, or 0.
    const char* key; ///< Set for a member of an object.
    size_t count;    ///< Bytes of a string, or items of a list or object.
    union {
        bool boolean;
        int64_t integer;
        double number;
        const char* string;
        const struct pni_value* items; ///< In the order of the file.
    };
} pni_value;

/// The last member with this key. NULL if there is none, or if `object` is NULL or no object.
const pni_value* pni_value_member(const pni_value* object, const char* key);

/// False unless the value is an integer or a number.
bool pni_value_to_number(const pni_value* value, double* number);

/// Such as "a string", for messages.
const char* pni_value_noun(pni_value_kind kind);

/// 3 and 3.0 differ. The order of an object's members does not count, and [] equals {}.
bool pni_value_equal(const pni_value* a, const pni_value* b);

/// Carries a pni_hash on over the value and its key.
uint64_t pni_value_hash(uint64_t hash, const pni_value* value);

// Building values. Nothing here copies what a value points to, unless it takes an arena.

typedef PNI_ARRAY(pni_value) pni_values;

pni_value pni_value_text(const char* text);
pni_value pni_value_copy(const pni_value* value, pni_arena* arena);

/// Appends `value` as the member `key`.
void pni_values_put(pni_values* members, const char* key, pni_value value);

/// A list or an object of the items, which move to the arena. `items` is freed and left empty.
pni_value pni_values_finish(pni_values* items, pni_value_kind kind, pni_arena* arena);

// A reference to an actor is {"$actor": id} in a file, where the id is a string. Its *live form* has the
// entity as an integer there. With "$component": key beside it, it means one of the actor's components.

#define PNI_ACTOR_KEY "$actor"
#define PNI_COMPONENT_KEY "$component"

// A script's vector is {"$vector": [x, y]}, and its number that is not finite {"$number": "inf"}.

#define PNI_VECTOR_KEY "$vector"
#define PNI_NUMBER_KEY "$number"

/// Null for no entity.
pni_value pni_value_reference(pn_entity entity, pni_arena* arena);

/// Null unless the value is a reference in its live form.
pn_entity pni_value_entity(const pni_value* value);
