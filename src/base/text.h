// Comparing names as people type them.
#pragma once

#include "base/memory.h"

/// A list that owns its strings.
typedef PNI_ARRAY(char*) pni_names;

void pni_names_sort(pni_names* names);
void pni_names_free(pni_names* names);
bool pni_names_has(const pni_names* names, const char* name);

/// A copy in which letter case and the way accents are composed no longer matter.
char* pni_fold(const char* text);

/// A copy in which only the second does not.
char* pni_compose(const char* text);

/// These ignore the case of ASCII letters.
bool pni_same_word(const char* a, const char* b);
bool pni_has_suffix(const char* text, const char* suffix);
bool pni_has_any_suffix(const char* text, const char* const* suffixes); ///< The list ends with NULL.

/// The number of bytes at the start of `text` that a UTF-8 byte-order mark takes.
size_t pni_bom_length(const char* text, size_t size);

/// The first character of text that is not empty, and its length. A byte that starts none is -1, of length 1.
int32_t pni_utf8_next(const char* text, size_t size, size_t* length);

/// The most bytes of `text`, up to `limit`, that do not end within a character.
size_t pni_utf8_fit(const char* text, size_t limit);

/// Whether a new grapheme starts at `character`. Pass each pair of a text in turn, with a `state` that starts
/// at 0.
bool pni_starts_grapheme(uint32_t before, uint32_t character, int32_t* state);

typedef enum pni_character_class {
    PNI_CLASS_SPACE,
    PNI_CLASS_WORD, ///< Letters, digits, marks and the underscore.
    PNI_CLASS_OTHER,
} pni_character_class;

pni_character_class pni_class_of(uint32_t character);

bool pni_is_utf8(const char* text, size_t size);
bool pni_is_utf16(const char* text, size_t size);

/// Finds the known name that a mistyped one most likely meant. Start it as {.wanted = name}.
typedef struct pni_nearest {
    const char* wanted;
    int distance;
    char hint[160]; ///< `; did you mean "name"?`, or empty while nothing has been offered.
} pni_nearest;

void pni_nearest_offer(pni_nearest* nearest, const char* known);
