// What can be learnt from the text of a Lua script without running it.
#pragma once

#include "base/text.h"

/// A call such as `Image.Draw("ship", x, y)` that has a plain string as one whole argument. One that is the
/// whole of an assigned value or of a table's item counts too, with the function "".
typedef struct pni_literal_argument {
    const char* function; ///< "Image.Draw", ":AddComponent" for a method, or "require".
    int position;         ///< From 1.
    const char* text;
    int line;
} pni_literal_argument;

typedef void pni_literal_fn(void* context, const pni_literal_argument* argument);

void pni_script_find_literals(const char* script, pni_literal_fn* found, void* context);

/// False only if the script surely neither returns a value nor sets the global `name`.
bool pni_script_may_define(const char* script, const char* name);

/// Whether the wanted name occurs outside comments. If not, the names that the script assigns to are offered.
bool pni_script_has_word(const char* script, pni_nearest* nearest);
