// JSON as people save it: with a byte-order mark, CRLF, comments and trailing commas.
#pragma once

#include "base/memory.h"
#include "base/value.h"

enum {
    PNI_MAX_JSON_DEPTH = 128
};

typedef struct pni_document {
    pni_value root;
    int first_non_utf8_line; ///< Such strings are kept as they are. 0 when there is none.
    pni_arena arena;
} pni_document;

/// On failure the error has a line and no file, and there is nothing to free.
bool pni_json_parse(const char* text, size_t size, pni_document* document, pn_error* error);
void pni_document_free(pni_document* document);

/// One line of JSON, which the caller frees. JSON has no NaN or infinity, so those become null.
char* pni_json_write(const pni_value* value);

/// The double with the fewest digits that rounds to this float: 0.1 for 0.1f.
double pni_shortest_float(float number);

/// Reads all of `text` as a finite number, in any locale.
bool pni_parse_number(const char* text, double* number);
