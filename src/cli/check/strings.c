#include "cli/check/strings.h"

#include "assets/languages.h"
#include "assets/strings.h"
#include "ecs/world.h"

static const pni_string* string_or_parents(pn_world* world, pni_language* language, const char* key)
{
    const pni_string* string = NULL;
    for (; language && !string; language = pni_language_parent(pni_languages_of(world), language)) {
        string = pni_language_string(world, language, key);
    }
    return string;
}

// Each name once. A plural may do without its number, as in "a coin".
static pni_names placeholders_of(const pni_string* string, pni_map* seen)
{
    pni_names names = {0};
    if (string->plural) {
        pni_map_set(seen, "{count}", seen);
    }
    for (pni_plural form = 0; form < PNI_PLURAL_COUNT; form++) {
        size_t length = 0;
        for (const char* at = string->forms[form]; at && (at = pni_placeholder_find(at, &length));
             at += length) {
            if (!pni_map_find(seen, at, length)) {
                pni_map_insert(seen, at, length, seen);
                pni_push(names, pni_copy_span(at, length));
            }
        }
    }
    return names;
}

static void compare_placeholders(pn_world* world, const pni_language* language, const pni_string* string,
                                 const pni_language* usual, const pni_string* model)
{
    pni_map has = {0}, wants = {0};
    pni_names own = placeholders_of(string, &has);
    pni_names wanted = placeholders_of(model, &wants);
    for (size_t i = 0; i < wanted.count; i++) {
        if (!pni_map_get(&has, wanted.items[i])) {
            pn_log_at(world, PN_LOG_WARNING, language->path, string->line,
                      "\"%s\" lacks %s, which it has in %s", string->key, wanted.items[i], usual->code);
        }
    }
    for (size_t i = 0; i < own.count; i++) {
        if (!pni_map_get(&wants, own.items[i])) {
            pn_log_at(world, PN_LOG_WARNING, language->path, string->line,
                      "\"%s\" has %s, which it lacks in %s", string->key, own.items[i], usual->code);
        }
    }
    pni_names_free(&own);
    pni_names_free(&wanted);
    pni_map_free(&has, NULL);
    pni_map_free(&wants, NULL);
}

// Between them, these numbers take every form that a language has for counting things.
static void check_forms(pn_world* world, const pni_language* language, const pni_string* string)
{
    static const char* const numbers[] = {"1", "2", "3", "5", "6", "7", "11", "0"};
    unsigned reported = 0;
    for (size_t i = 0; string->plural && i < PNI_COUNT(numbers); i++) {
        pni_plural form = pni_plural_of(language->tag, numbers[i]);
        if (!string->forms[form] && !(reported & 1u << form)) {
            reported |= 1u << form;
            pn_log_at(world, PN_LOG_WARNING, language->path, string->line,
                      "\"%s\" lacks the form \"%s\", which %s uses for %s", string->key,
                      pni_plural_names[form], language->code, numbers[i]);
        }
    }
}

static void check_own_strings(pn_world* world, pni_language* language, pni_language* usual)
{
    for (size_t i = 0; i < language->table->strings.count; i++) {
        const pni_string* string = language->table->strings.items[i];
        check_forms(world, language, string);
        if (language == usual || !usual->table) {
            continue;
        }
        const pni_string* model = string_or_parents(world, usual, string->key);
        if (model) {
            compare_placeholders(world, language, string, usual, model);
        } else {
            pn_log_at(world, PN_LOG_WARNING, language->path, string->line,
                      "\"%s\" is not in the default language, %s%s", string->key, usual->code,
                      pni_string_nearest(world, string->key).hint);
        }
    }
}

// A plural that lacks "other", or has a mistyped form, is read as a group of separate strings.
static bool has_loose_forms(pn_world* world, pni_language* language, const char* key)
{
    bool found = false;
    for (pni_plural form = 0; form < PNI_PLURAL_COUNT && !found; form++) {
        char* form_key = pni_format("%s.%s", key, pni_plural_names[form]);
        found = pni_language_string(world, language, form_key) != NULL;
        free(form_key);
    }
    return found;
}

static void report_gap(pn_world* world, pni_language* language, const pni_language* usual,
                       const pni_string* model)
{
    const char* advice = model->plural && has_loose_forms(world, language, model->key)
                             ? "; a plural needs \"other\", and may add only zero, one, two, few and many"
                             : "";
    pn_log_at(world, PN_LOG_WARNING, language->path, 0, "\"%s\" is missing, so it is shown in %s%s",
              model->key, usual->code, advice);
}

static void list_gaps(pn_world* world, pni_language* language, pni_language* usual)
{
    const pni_languages* languages = pni_languages_of(world);
    for (pni_language* source = usual; source; source = pni_language_parent(languages, source)) {
        for (size_t i = 0; source->table && i < source->table->strings.count; i++) {
            const pni_string* model = source->table->strings.items[i];
            if (!string_or_parents(world, language, model->key)) {
                report_gap(world, language, usual, model);
            }
        }
    }
}

void pni_check_languages(pn_world* world)
{
    const pni_languages* languages = pni_languages_of(world);
    for (size_t i = 0; i < languages->all.count; i++) {
        pni_language_read(world, languages->all.items[i], PN_LOG_ERROR);
    }
    pni_language* usual = pni_language_default(languages);
    for (size_t i = 0; i < languages->all.count; i++) {
        pni_language* language = languages->all.items[i];
        if (language->table) {
            check_own_strings(world, language, usual);
            list_gaps(world, language, usual);
        }
    }
}

// With a default table that cannot be read, every key would be listed.
static bool has_key(pn_world* world, const char* key, pn_error* error)
{
    const pni_language* usual = pni_language_default(pni_languages_of(world));
    return pn_string_exists(world, key) || (usual && !usual->table) || pni_string_missing(world, key, error);
}

static bool shows_well(pn_world* world, const char* text, pn_error* error)
{
    const char* key = pni_string_key_in(text);
    return !key || pni_languages_of(world)->all.count == 0 || has_key(world, key, error);
}

// What a TextEdit holds is shown as it is, so it may start with "@".
static const pni_value* typed_text_in(const pni_value* component)
{
    const pni_value* type = pni_value_member(component, "type");
    const char* name = type && type->kind == PNI_STRING ? type->string : component->key;
    return name && strcmp(name, "TextEdit") == 0 ? pni_value_member(component, "text") : NULL;
}

static void check_value(pn_world* world, const char* path, const pni_value* value)
{
    pn_error error;
    if (value->kind == PNI_STRING && !shows_well(world, value->string, &error)) {
        pn_log_at(world, PN_LOG_WARNING, path, value->line, "%s", error.message);
    }
    const pni_value* typed = typed_text_in(value);
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        if (&value->items[i] != typed) {
            check_value(world, path, &value->items[i]);
        }
    }
}

void pni_check_string_keys(pn_world* world, const char* path)
{
    pn_error ignored; // it is reported where the file is spawned
    pni_document* document = pni_languages_of(world)->all.count
                                 ? pni_asset_decode(world, &pni_scene_reader, path, &ignored)
                                 : NULL;
    if (document) {
        check_value(world, path, &document->root);
        pni_scene_reader.release(document);
    }
}

bool pni_check_string_literal(pn_world* world, const pni_literal_argument* argument, pn_error* error)
{
    const pni_languages* languages = pni_languages_of(world);
    if (argument->position == 1 && languages->all.count > 0) {
        if (strcmp(argument->function, "Strings.Get") == 0) {
            return has_key(world, argument->text, error);
        }
        if (strcmp(argument->function, "Strings.SetLanguage") == 0) {
            return pni_language_match(languages, argument->text) ||
                   pni_project_missing(pni_project_of(world), &pni_string_table_reader.shelf, argument->text,
                                       error);
        }
    }
    return shows_well(world, argument->text, error);
}
