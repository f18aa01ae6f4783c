#include "assets/strings.h"

#include "assets/languages.h"
#include "ecs/world.h"

#include <math.h>

enum {
    MAX_MISSED_KEYS = 1000,   ///< Further ones get no warning.
    MAX_COMPARISONS = 200000, ///< Of keys, in all searches for the nearest one.
};

typedef struct found_string {
    const pni_string* string;
    const pni_language* language;
} found_string;

static found_string find(pn_world* world, const char* key)
{
    const pni_languages* languages = pni_languages_of(world);
    for (size_t i = 0; i < languages->chain.count; i++) {
        const pni_string* string = pni_language_string(world, languages->chain.items[i], key);
        if (string) {
            return (found_string){string, languages->chain.items[i]};
        }
    }
    return (found_string){0};
}

pni_nearest pni_string_nearest(pn_world* world, const char* key)
{
    pni_languages* languages = pni_languages_of(world);
    const pni_language* usual = pni_language_default(languages);
    pni_nearest nearest = {.wanted = key};
    for (size_t i = 0; usual && usual->table && i < usual->table->strings.count; i++) {
        if (languages->comparisons++ >= MAX_COMPARISONS) {
            return (pni_nearest){0};
        }
        pni_nearest_offer(&nearest, usual->table->strings.items[i]->key);
    }
    return nearest;
}

bool pni_string_missing(pn_world* world, const char* key, pn_error* error)
{
    const pni_language* usual = pni_language_default(pni_languages_of(world));
    return pni_fail(error, "there is no string \"%.*s\" in %s%s", PNI_MAX_STRING_KEY, key,
                    usual ? usual->path : pni_string_table_reader.shelf.folder,
                    pni_string_nearest(world, key).hint);
}

// A default table that cannot be read has had its own message.
static void warn_of_missing(pn_world* world, const char* key)
{
    pni_languages* languages = pni_languages_of(world);
    const pni_language* usual = pni_language_default(languages);
    if ((!usual || usual->table) && languages->missed.count < MAX_MISSED_KEYS &&
        !pni_map_get(&languages->missed, key)) {
        pni_map_set(&languages->missed, key, languages);
        pn_error error;
        pni_string_missing(world, key, &error);
        pn_log(world, PN_LOG_WARNING, "%s", error.message);
    }
}

static found_string use(pn_world* world, const char* key)
{
    found_string found = find(world, key);
    if (!found.string) {
        warn_of_missing(world, key);
    }
    return found;
}

const char* pni_string_key_in(const char* text)
{
    return text && text[0] == '@' && text[1] && text[1] != '@' ? text + 1 : NULL;
}

const char* pni_translate(pn_world* world, const char* text)
{
    if (!text || text[0] != '@' || !text[1] || !pni_languages_of(world)->all.count) {
        return text ? text : "";
    }
    const char* key = pni_string_key_in(text);
    if (!key) {
        return text + 1;
    }
    const pni_string* string = use(world, key).string;
    return string ? string->forms[PNI_PLURAL_OTHER] : text;
}

bool pn_string_exists(pn_world* world, const char* key)
{
    return find(world, key).string != NULL;
}

const char* pn_string_get(pn_world* world, const char* key)
{
    const pni_string* string = use(world, key).string;
    return string ? string->forms[PNI_PLURAL_OTHER] : key;
}

static const pn_string_value* value_named(const pn_string_value* values, const char* name, size_t length)
{
    for (const pn_string_value* value = values; value && value->name; value++) {
        if (strncmp(value->name, name, length) == 0 && !value->name[length]) {
            return value;
        }
    }
    return NULL;
}

// The caller frees it.
static char* spell(const pn_string_value* value)
{
    if (value->text) {
        return pni_copy_text(value->text);
    }
    if (!isfinite(value->number) || value->number == trunc(value->number)) {
        return pni_format("%.0f", value->number == 0 ? 0 : value->number);
    }
    return pni_copy_text(pni_json_digits(&(pni_value){.kind = PNI_NUMBER, .number = value->number}).text);
}

// A string that comes from a fallback follows the rules of its own language.
static const char* choose_form(found_string found, const pn_string_value* values)
{
    const char* const* forms = found.string->forms;
    const pn_string_value* count = value_named(values, "count", strlen("count"));
    if (!count || !found.string->plural) {
        return forms[PNI_PLURAL_OTHER];
    }
    char* number = spell(count);
    bool is_none = strcmp(number, "0") == 0 && forms[PNI_PLURAL_ZERO];
    const char* form = forms[is_none ? PNI_PLURAL_ZERO : pni_plural_of(found.language->tag, number)];
    free(number);
    return form ? form : forms[PNI_PLURAL_OTHER];
}

static void add_value(pni_buffer* out, const pn_string_value* value)
{
    char* text = spell(value);
    pni_buffer_add(out, text, strlen(text));
    free(text);
}

char* pn_string_format(pn_world* world, const char* key, const pn_string_value* values)
{
    found_string found = use(world, key);
    if (!found.string) {
        return pni_copy_text(key);
    }
    pni_buffer out = {0};
    const char* text = choose_form(found, values);
    size_t length = 0;
    for (const char* open; (open = pni_placeholder_find(text, &length)); text = open + length) {
        pni_buffer_add(&out, text, (size_t)(open - text));
        const pn_string_value* value = value_named(values, open + 1, length - 2);
        if (value) {
            add_value(&out, value);
        } else {
            pni_buffer_add(&out, open, length);
            pn_log(world, PN_LOG_WARNING, "the string \"%s\" of %s has %.*s, and was given no value for it",
                   key, found.language->path, (int)length, open);
        }
    }
    pni_buffer_add(&out, text, strlen(text));
    return pni_buffer_finish(&out).data;
}
