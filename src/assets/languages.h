// The project's languages, and the order in which their tables are searched.
#pragma once

#include "assets/string_table.h"

typedef struct pni_language {
    char* code; ///< As its file spells it.
    char* tag;  ///< In lower case, and with "-" for "_".
    char* path;
    pni_stamp stamp;
    bool tried;              ///< Its file has been read.
    pni_string_table* table; ///< NULL until then, and while the file has never been readable.
} pni_language;

typedef PNI_ARRAY(pni_language*) pni_language_list;

typedef struct pni_languages {
    bool listed;
    pni_language_list all;   ///< By tag.
    pni_language_list chain; ///< The one in use, and then those that it falls back to.
    char* wanted;            ///< The tag that was asked for, or NULL.
    char* default_tag;       ///< From game.config, or NULL.
    uint32_t version;
    pni_map missed; ///< Keys that have had their warning.
    size_t comparisons;
} pni_languages;

/// For the assets plugin.
void pni_languages_add(pn_world* world);
void pni_languages_poll(pn_world* world);

/// Lists the project's languages if that has not been done.
pni_languages* pni_languages_of(pn_world* world);

/// Reports it at this place if the project has no such language.
void pni_language_set_default(pn_world* world, const char* code, const char* file, int line);

/// The one that game.config names, or else English, or else the first. NULL if there is none.
pni_language* pni_language_default(const pni_languages* languages);

/// The closest to a code in any spelling, or NULL.
pni_language* pni_language_match(const pni_languages* languages, const char* code);

/// What a language falls back to before the default one: "pt" for "pt-BR". NULL if the project has none.
pni_language* pni_language_parent(const pni_languages* languages, const pni_language* language);

/// strings.c: the key of the default language that is most like this one, and the words for one that is
/// missing.
pni_nearest pni_string_nearest(pn_world* world, const char* key);
bool pni_string_missing(pn_world* world, const char* key, pn_error* error);

/// NULL if its own table lacks the key.
const pni_string* pni_language_string(pn_world* world, pni_language* language, const char* key);

/// Reads its file now. One that cannot be read is reported at `level`, and leaves the old table in use.
void pni_language_read(pn_world* world, pni_language* language, pn_log_level level);
