// BEVE 1.0, a tagged binary form of what JSON holds.
#pragma once

#include "base/json.h"

/// Whether the bytes start as a BEVE file may and no JSON file does.
bool pni_is_beve(const char* data, size_t size);

/// Integer keys become their digits, and extensions the JSON that the specification gives for them.
/// On failure the error has no file, and there is nothing to free.
bool pni_beve_parse(const char* data, size_t size, pni_document* document, pn_error* error);

/// Each number takes the narrowest type that holds it exactly.
pni_bytes pni_beve_write(const pni_value* value);
