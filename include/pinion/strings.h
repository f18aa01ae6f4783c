// Text in the player's language, from the tables in resources/strings. A Label or a widget whose text is
// "@menu.play" shows the string of that key. Text that comes from here is good until the tick ends.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// One table of resources/strings.
typedef struct pn_language {
    const char* code; ///< Its file's name without ".json", such as "pt-BR".
    const char* name; ///< The table's "$name", or else the code.
} pn_language;

/// The project's languages in the order of their codes, then one whose code is NULL.
pn_language pn_language_at(pn_world* world, size_t index);

/// The code of the language in use, which is "" in a project that has no table.
const char* pn_language_get(pn_world* world);

/// Switches to the project's closest language: "pt-BR" takes "pt", or else "pt-PT". If none is close, it
/// switches to the default language, warns, and returns false.
bool pn_language_set(pn_world* world, const char* code);

/// The project's language that best suits the player's system, or else the default one. Recordings keep it.
const char* pn_language_preferred(pn_world* world);

/// The code of the language that has come into use.
typedef struct pn_language_changed {
    char* language;
} pn_language_changed;

/// The event "LanguageChanged".
extern const pn_type pn_language_changed_type;

/// Whether the language in use, or one that it falls back to, has the key.
bool pn_string_exists(pn_world* world, const char* key);

/// A key that is missing gives `key` itself, and one warning.
const char* pn_string_get(pn_world* world, const char* key);

/// What replaces "{name}": `text`, or if that is NULL, `number`. The one named "count" picks the plural form.
typedef struct pn_string_value {
    const char* name;
    const char* text;
    double number;
} pn_string_value;

/// `values` ends with {0}. The caller frees the result:
///
///     char* text = pn_string_format(world, "coins", (pn_string_value[]){{"count", .number = 3}, {0}});
char* pn_string_format(pn_world* world, const char* key, const pn_string_value* values);

PN_END_C
