// The part of `pinion check` that looks at string tables, and at the keys that other files name.
#pragma once

#include "cli/script_scan.h"
#include "pinion/world.h"

/// Compares each language with the default one.
void pni_check_languages(pn_world* world);

/// Looks for "@key" all through a scene or a template.
void pni_check_string_keys(pn_world* world, const char* path);

/// False, and an error, for a key or a language that a script spells out and the project lacks.
bool pni_check_string_literal(pn_world* world, const pni_literal_argument* argument, pn_error* error);
