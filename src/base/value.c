#include "base/value.h"

#include <string.h>

const pni_value* pni_value_member(const pni_value* object, const char* key)
{
    if (!object || object->kind != PNI_OBJECT) {
        return NULL;
    }
    for (size_t i = object->count; i-- > 0;) {
        if (strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

bool pni_value_to_number(const pni_value* value, double* number)
{
    if (value->kind != PNI_INTEGER && value->kind != PNI_NUMBER) {
        return false;
    }
    *number = value->kind == PNI_INTEGER ? (double)value->integer : value->number;
    return true;
}

const char* pni_value_noun(pni_value_kind kind)
{
    static const char* const nouns[] = {
        [PNI_NULL] = "null",        [PNI_BOOLEAN] = "true or false", [PNI_INTEGER] = "a number",
        [PNI_NUMBER] = "a number",  [PNI_STRING] = "a string",       [PNI_LIST] = "a list",
        [PNI_OBJECT] = "an object",
    };
    return nouns[kind];
}
