// What the engine asks of the string tables. They are read when text first names a key.
#pragma once

#include "pinion/strings.h"

/// What a text field shows. "@key" gives that string, and "@@" at the start gives "@". Anything else stays as
/// it is, and so does a key that is missing, with one warning, and all text in a project that has no table.
/// NULL gives "". The result is `text`, a part of it, or good until pni_strings_version changes.
const char* pni_translate(pn_world* world, const char* text);

/// Changes when the language does, or a table.
uint32_t pni_strings_version(const pn_world* world);

/// The key that the text of a field names, or NULL.
const char* pni_string_key_in(const char* text);
