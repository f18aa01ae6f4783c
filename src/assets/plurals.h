// Which form of a word goes with a number, after the cardinal rules of Unicode's CLDR.
#pragma once

#include "pinion/base.h"

typedef enum pni_plural {
    PNI_PLURAL_ZERO,
    PNI_PLURAL_ONE,
    PNI_PLURAL_TWO,
    PNI_PLURAL_FEW,
    PNI_PLURAL_MANY,
    PNI_PLURAL_OTHER,
    PNI_PLURAL_COUNT,
} pni_plural;

extern const char* const pni_plural_names[PNI_PLURAL_COUNT];

/// `language` is in lower case, such as "pt-br". One that is not known counts as English does.
/// `number` is as it is shown, since English says "1 star" but "1.0 stars".
pni_plural pni_plural_of(const char* language, const char* number);
