#include "assets/plurals.h"

const char* const pni_plural_names[PNI_PLURAL_COUNT] = {"zero", "one", "two", "few", "many", "other"};

pni_plural pni_plural_of(const char* language, double number)
{
    (void)language;
    return number == 1 ? PNI_PLURAL_ONE : PNI_PLURAL_OTHER;
}
