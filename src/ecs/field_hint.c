#include "ecs/field_hint.h"

#include "base/file.h"
#include "ecs/field.h"

#include <string.h>

static void offer(pni_nearest* nearest, pni_buffer* all, const char* name)
{
    pni_nearest_offer(nearest, name);
    pni_buffer_print(all, "%s%s", all->count ? ", " : "; it has ", name);
}

// What is far from every spelling is another engine's word, and the nearest name would only mislead.
pni_field_hint pni_field_hint_for(const pn_type* type, const char* wanted, const char* const* other_keys)
{
    pni_nearest nearest = {.wanted = wanted};
    pni_buffer names = {0};
    for (const char* const* key = other_keys; key && *key; key++) {
        offer(&nearest, &names, *key);
    }
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        offer(&nearest, &names, field->name);
    }
    pni_bytes all = pni_buffer_finish(&names);
    pni_field_hint hint;
    bool is_mistyped = nearest.distance <= 2 || (size_t)nearest.distance <= strlen(wanted) / 4;
    snprintf(hint.text, sizeof hint.text, "%s",
             is_mistyped || all.size >= sizeof hint.text ? nearest.hint : all.data);
    free(all.data);
    return hint;
}
