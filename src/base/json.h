// JSON as people save it: with a byte-order mark, CRLF, comments and trailing commas.
#pragma once

#include "base/file.h"
#include "base/value.h"

enum {
    PNI_MAX_JSON_DEPTH = 128
};

typedef struct pni_document {
    pni_value root;
    int first_non_utf8_line;  ///< Such strings are kept as they are. 0 when there is none.
    bool has_rounded_numbers; ///< Some were wider than the 64 bits that a value has.
    pni_arena arena;
} pni_document;

/// On failure the error has a line and no file, and there is nothing to free.
bool pni_json_parse(const char* text, size_t size, pni_document* document, pn_error* error);
void pni_document_free(pni_document* document);

/// One line of JSON, which the caller frees. JSON has no NaN or infinity, so those become null.
char* pni_json_write(const pni_value* value);

/// As the `line` of an item or a member, these make pni_json_format put it between git's conflict markers.
enum {
    PNI_ONLY_OURS = -1,
    PNI_ONLY_THEIRS = -2,
};

/// The text of a file: a member a line, and short lists of numbers on one. Numbers must be finite.
pni_bytes pni_json_format(const pni_value* value);

typedef struct pni_digits {
    char text[32];
} pni_digits;

/// The fewest digits that read back as this integer or number. 3.0 keeps its point.
pni_digits pni_json_digits(const pni_value* number);

/// Writes the fewest digits that read back as this finite float, and returns their end. `to` has room for a
/// pni_digits.
char* pni_put_float(char* to, float number);

/// For text that parses.
bool pni_json_has_comments(const char* text, size_t size);

/// The double with the fewest digits that rounds to this float: 0.1 for 0.1f.
double pni_shortest_float(float number);

/// Reads all of `text` as a finite number, in any locale.
bool pni_parse_number(const char* text, double* number);
