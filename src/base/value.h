// A tree of plain values: what a JSON file holds, and the form in which values reach a field.
#pragma once

#include "pinion/base.h"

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
