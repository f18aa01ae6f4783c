// One language's strings, from resources/strings/CODE.json.
#pragma once

#include "assets/document.h"
#include "assets/plurals.h"

enum {
    PNI_MAX_STRING_KEY = 255 ///< Bytes, with the names of the objects around it.
};

typedef struct pni_string {
    const char* key;
    int line;
    bool plural;
    const char* forms[PNI_PLURAL_COUNT]; ///< NULL for those that it lacks, which "other" never is.
} pni_string;

typedef struct pni_string_table {
    const char* name;               ///< Of the language, in itself, or NULL.
    PNI_ARRAY(pni_string*) strings; ///< In the order of the file.
    pni_map by_key;                 ///< It has each form of a plural too, as "coins.one".
    pni_document document;
} pni_string_table;

extern const pni_reader pni_string_table_reader;

/// The first "{name}" in `text`, or NULL. `length` takes in both braces.
const char* pni_placeholder_find(const char* text, size_t* length);
