// The names of the easings.
#pragma once

#include "pinion/easing.h"

/// In the order of pn_easing, then NULL.
extern const char* const pni_easing_names[];

/// In any letter case, and with or without the underscores and a leading "ease".
bool pni_easing_find(const char* name, pn_easing* easing, pn_error* error);
