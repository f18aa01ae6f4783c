// Plain values in packets: payloads, the fields of scripts, and what a client adds to its input.
#pragma once

#include "base/value.h"
#include "net/bits.h"

enum {
    PNI_MAX_NET_DEPTH = 32, ///< Of lists and objects.
    PNI_TAG_BITS = 4,
};

/// Each value starts with one.
typedef enum pni_tag {
    PNI_TAG_NIL,
    PNI_TAG_NO,
    PNI_TAG_YES,
    PNI_TAG_INTEGER,
    PNI_TAG_FLOAT,
    PNI_TAG_DOUBLE,
    PNI_TAG_TEXT,
    PNI_TAG_LIST,
    PNI_TAG_OBJECT,
    PNI_TAG_VECTOR,
    PNI_TAG_REFERENCE,
    PNI_TAG_INFINITY,
} pni_tag;

/// How actors are named between peers, where 0 is none. Without the functions, by their own entities.
typedef struct pni_naming {
    void* context;
    uint32_t (*name)(void* context, pn_entity actor);
    pn_entity (*find)(void* context, uint32_t name);

    bool finite_only; ///< An infinity or NaN is refused. Otherwise NaN is sent as 0.
} pni_naming;

/// References are in their live form. False if it is nested too deep, or holds a number that is refused.
bool pni_put_value(pni_bit_writer* writer, const pni_value* value, const pni_naming* naming);

/// A reference to an actor that is not here is null.
pni_value pni_get_value(pni_bit_reader* reader, const pni_naming* naming, pni_arena* arena);

/// As a field takes it: each vector of a script's is a list.
pni_value pni_value_for_fields(const pni_value* value, pni_arena* arena);

/// The axes of a script's vector, or NULL.
const pni_value* pni_value_axes(const pni_value* value);
pni_value pni_value_vector(const float* axes, size_t count, pni_arena* arena);
