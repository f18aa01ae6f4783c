#include "cli/describe/schema_fields.h"

#include "base/json.h"
#include "ecs/field.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <string.h>

void pni_json_schema_free(pni_json_schema* self)
{
    free(self->types.items);
    pni_arena_free(&self->arena);
}

// Takes over the text.
static const char* keep(pni_json_schema* self, char* text)
{
    const char* kept = pni_arena_text(&self->arena, text, strlen(text));
    free(text);
    return kept;
}

static pni_value finish_text(pni_json_schema* self, pni_buffer* text)
{
    return pni_value_text(keep(self, pni_buffer_finish(text).data));
}

void pni_json_schema_add(pni_json_schema* self, pni_values* members, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* text = pni_format_list(format, arguments);
    va_end(arguments);
    pni_document object = {0};
    pni_json_parse(text, strlen(text), &object, &(pn_error){0});
    assert(object.root.kind == PNI_OBJECT);
    pni_value kept = pni_value_copy(&object.root, &self->arena);
    for (size_t i = 0; i < kept.count; i++) {
        pni_push(*members, kept.items[i]);
    }
    pni_document_free(&object);
    free(text);
}

static void put_object(pni_json_schema* self, pni_values* members, const char* key, pni_values* inner)
{
    pni_values_put(members, key, pni_values_finish(inner, PNI_OBJECT, &self->arena));
}

// Words

void pni_json_schema_add_list(pni_json_schema* self, pni_values* members, const char* key,
                              const pni_names* words)
{
    pni_values items = {0};
    for (size_t i = 0; i < words->count; i++) {
        pni_push(items, pni_value_text(keep(self, pni_copy_text(words->items[i]))));
    }
    pni_values_put(members, key, pni_values_finish(&items, PNI_LIST, &self->arena));
}

// The patterns of a schema have no flag for letter case.
static void spell_in_any_case(pni_buffer* pattern, const char* word, const char* gap)
{
    for (; *word; word++) {
        int letter = (unsigned char)*word;
        if (gap && letter == '_') {
            continue;
        }
        pni_buffer_print(pattern, "%s", gap ? gap : "");
        if (letter < 0x80 && isalpha(letter)) {
            pni_buffer_print(pattern, "[%c%c]", toupper(letter), tolower(letter));
        } else {
            pni_buffer_print(pattern, "%s%c", strchr("^$\\.*+?()[]{}|", letter) ? "\\" : "", letter);
        }
    }
}

// Editors complete from the "enum". The pattern lets the other spellings through, and all that is no string.
void pni_json_schema_add_words(pni_json_schema* self, pni_values* members, const pni_names* words,
                               const char* gap, const char* prefix)
{
    pni_buffer pattern = {0};
    pni_buffer_print(&pattern, "^(");
    if (gap) {
        spell_in_any_case(&pattern, prefix, gap);
        pni_buffer_print(&pattern, ")?(");
    }
    for (size_t i = 0; i < words->count; i++) {
        pni_buffer_print(&pattern, "%s", i > 0 ? "|" : "");
        spell_in_any_case(&pattern, words->items[i], gap);
    }
    pni_buffer_print(&pattern, ")$");

    pni_values exact = {0}, loose = {0}, either = {0};
    pni_json_schema_add_list(self, &exact, "enum", words);
    pni_values_put(&loose, "pattern", finish_text(self, &pattern));
    put_object(self, &either, NULL, &exact);
    put_object(self, &either, NULL, &loose);
    pni_values_put(members, "anyOf", pni_values_finish(&either, PNI_LIST, &self->arena));
}

static void add_choices(pni_json_schema* self, pni_values* members, const char* const* choices)
{
    pni_names words = {0};
    while (*choices) {
        pni_push(words, pni_copy_text(*choices++));
    }
    pni_json_schema_add_words(self, members, &words, NULL, NULL);
    pni_names_free(&words);
}

// Numbers

static pni_digits digits_of(double number)
{
    bool is_whole = fabs(number) < 0x1p53 && number == trunc(number);
    return pni_json_digits(is_whole ? &(pni_value){.kind = PNI_INTEGER, .integer = (int64_t)number}
                                    : &(pni_value){.kind = PNI_NUMBER, .number = number});
}

// A limit of 0.1f is met by the 0.1 of a file, which is a little less.
static double limit_toward(const pn_field* field, double end)
{
    double limit = pni_field_clamp(field, end);
    double typed = field->kind == PN_INT ? limit : pni_shortest_float((float)limit);
    return end < 0 ? fmin(limit, typed) : fmax(limit, typed);
}

// An integer's fraction is dropped before its range is looked at.
static void add_range(pni_json_schema* self, pni_values* members, const pn_field* field)
{
    double least = limit_toward(field, -INFINITY);
    double most = limit_toward(field, INFINITY);
    bool may_be_below = field->kind == PN_INT && least <= 0;
    bool may_be_above = field->kind == PN_INT && most >= 0;
    pni_json_schema_add(self, members, "{\"%s\": %s, \"%s\": %s}",
                        may_be_below ? "exclusiveMinimum" : "minimum", digits_of(least - may_be_below).text,
                        may_be_above ? "exclusiveMaximum" : "maximum", digits_of(most + may_be_above).text);
}

static void add_number(pni_json_schema* self, pni_values* members, const char* key, const pn_field* field)
{
    pni_values number = {0};
    pni_json_schema_add(self, &number, "{\"type\": \"number\"}");
    add_range(self, &number, field);
    put_object(self, members, key, &number);
}

// References

static const char* type_key(pni_json_schema* self, size_t index)
{
    return keep(self, pni_format("type_%zu", index));
}

pni_value pni_json_schema_refer(pni_json_schema* self, pni_json_schema_type type)
{
    size_t index = 0;
    while (index < self->types.count && (self->types.items[index].type != type.type ||
                                         self->types.items[index].is_component != type.is_component)) {
        index++;
    }
    if (index == self->types.count) {
        pni_push(self->types, type);
    }
    pni_values reference = {0};
    pni_json_schema_add(self, &reference, "{\"$ref\": \"#/definitions/%s\"}", type_key(self, index));
    return pni_values_finish(&reference, PNI_OBJECT, &self->arena);
}

const char* pni_json_schema_asset_key(pni_json_schema* self, pn_asset_kind kind)
{
    return keep(self, pni_format("assets_%d", (int)kind));
}

static void add_asset_names(pni_json_schema* self, pni_values* members, pn_asset_kind kind)
{
    if (kind != PN_ASSET_NONE) {
        self->asset_kinds |= 1u << kind;
        pni_json_schema_add(self, members, "{\"allOf\": [{\"$ref\": \"#/definitions/%s\"}]}",
                            pni_json_schema_asset_key(self, kind));
    }
}

// Fields

static const char* types_of(const pn_field* field)
{
    static const char* const types[] = {
        [PN_BOOL] = "\"boolean\"",
        [PN_INT] = "\"number\"",
        [PN_FLOAT] = "\"number\"",
        [PN_ENUM] = "\"string\"",
        [PN_TEXT] = "\"string\"",
        [PN_VEC2] = "\"array\"",
        [PN_VEC3] = "\"array\"",
        [PN_ROTATION] = "\"number\", \"array\"",
        [PN_COLOR] = "\"string\", \"array\"",
        [PN_ENTITY] = "\"object\"",
        [PN_LIST] = "\"array\", \"object\"",
    };
    if (field->kind == PN_LIST && pni_is_bare(field->element)) {
        return "\"array\", \"object\", \"string\", \"number\", \"boolean\"";
    }
    return field->kind == PN_INT && field->choices ? "\"number\", \"string\"" : types[field->kind];
}

static void add_vector(pni_json_schema* self, pni_values* members, const pn_field* field)
{
    pni_json_schema_add(self, members, "{\"minItems\": %d, \"maxItems\": %d}",
                        field->kind == PN_ROTATION ? 3 : 2, field->kind == PN_VEC2 ? 2 : 3);
    add_number(self, members, "items", field);
}

// Lua cannot tell {} from [], and a plain value stands for a list of one.
static void add_list(pni_json_schema* self, pni_values* members, const pn_field* field)
{
    pni_value item = pni_json_schema_refer(self, (pni_json_schema_type){field->element});
    pni_values named = {0};
    pni_push(named, item.items[0]);
    add_asset_names(self, &named, field->asset);
    put_object(self, members, "items", &named);
    pni_json_schema_add(self, members, "{\"maxProperties\": 0}");
    if (pni_is_bare(field->element)) {
        pni_json_schema_add(self, members, "{\"if\": {\"type\": [\"string\", \"number\", \"boolean\"]}}");
        pni_values_put(members, "then", item);
    }
}

// Each keyword binds only the values of its own JSON type, so the forms of a field need no "anyOf".
static void add_constraints(pni_json_schema* self, pni_values* members, const pn_field* field)
{
    switch (field->kind) {
    case PN_BOOL:
    case PN_ENUM:
        break;
    case PN_INT:
    case PN_FLOAT:
        add_range(self, members, field);
        break;
    case PN_TEXT:
        add_asset_names(self, members, field->asset);
        break;
    case PN_ROTATION:
        add_range(self, members, field);
        add_vector(self, members, field);
        break;
    case PN_VEC2:
    case PN_VEC3:
        add_vector(self, members, field);
        break;
    case PN_COLOR:
        pni_json_schema_add(
            self, members,
            "{\"format\": \"color-hex\", \"pattern\": \"^#([0-9A-Fa-f]{2}){3,4}$\", \"minItems\": 3,"
            " \"maxItems\": 4, \"items\": {\"type\": \"number\", \"minimum\": 0,"
            " \"exclusiveMaximum\": 256}}");
        break;
    case PN_ENTITY:
        pni_json_schema_add(
            self, members,
            "{\"required\": [\"" PNI_ACTOR_KEY "\"], \"properties\": {\"" PNI_ACTOR_KEY "\":"
            " {\"description\": \"The id of an actor in this file.\", \"type\": \"string\"}}}");
        break;
    case PN_LIST:
        add_list(self, members, field);
        break;
    }
    if (field->choices && (field->kind == PN_ENUM || field->kind == PN_INT)) {
        add_choices(self, members, field->choices);
    }
}

static void add_type(pni_json_schema* self, pni_values* members, const pn_field* field, bool takes_null)
{
    pni_json_schema_add(self, members, "{\"type\": [%s%s]}", types_of(field),
                        takes_null || field->kind == PN_ENTITY ? ", \"null\"" : "");
}

static void describe_range(pni_buffer* text, const pn_field* field)
{
    if ((field->min != 0 || field->max != 0) && !(field->flags & PN_FIELD_BITS)) {
        pni_buffer_print(text, "\nRange: from %s", digits_of(pni_shortest_float((float)field->min)).text);
        if (field->max >= field->min && field->max < INT32_MAX) {
            pni_buffer_print(text, " to %s", digits_of(pni_shortest_float((float)field->max)).text);
        }
    }
}

// An editor's hover shows nothing of a schema but its description.
static void add_description(pni_json_schema* self, pni_values* members, const pn_field* field,
                            const pni_value* initial)
{
    pni_buffer text = {0};
    char* spelled = pni_json_write(initial);
    pni_buffer_print(&text, "%s\nDefault: %s", pni_text_of(field->doc), spelled);
    describe_range(&text, field);
    if (field->unit) {
        pni_buffer_print(&text, "\nUnit: %s", field->unit);
    }
    pni_values_put(members, "description", finish_text(self, &text));
    free(spelled);
}

void pni_json_schema_add_fields(pni_json_schema* self, pni_values* properties, const pn_type* type,
                                const void* defaults, bool takes_null)
{
    void* own_defaults = pni_struct_create(type);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        pni_value initial = pni_field_capture(field, defaults ? defaults : own_defaults, &self->arena);
        pni_values members = {0};
        add_description(self, &members, field, &initial);
        add_type(self, &members, field, takes_null);
        add_constraints(self, &members, field);
        if (initial.kind != PNI_NULL) {
            pni_values_put(&members, "default", initial);
        }
        put_object(self, properties, field->name, &members);
    }
    pni_struct_destroy(type, own_defaults);
}

// Definitions

// A point in a list may also be {"x": 1, "y": 2}.
static void define_bare_item(pni_json_schema* self, pni_values* members, const pn_field* field)
{
    if (field->kind == PN_VEC2) {
        pni_values axes = {0};
        add_number(self, &axes, "^[xy]$", field);
        put_object(self, members, "patternProperties", &axes);
        pni_json_schema_add(self, members,
                            "{\"type\": [\"array\", \"object\"], \"required\": [\"x\", \"y\"]}");
    } else {
        add_type(self, members, field, false);
    }
    add_constraints(self, members, field);
}

// In a component, null drops the value that a template gave, whatever its key.
static void define_struct(pni_json_schema* self, pni_values* members, pni_json_schema_type entry)
{
    pni_values properties = {0};
    pni_json_schema_add_fields(self, &properties, entry.type, NULL, entry.is_component);
    if (entry.is_component) {
        pni_values_put(members, "title", pni_value_text(entry.type->name));
        pni_json_schema_add(
            self, members,
            "{\"patternProperties\": {\"^type$\": {}, \"^enabled$\": {\"type\": [\"boolean\", \"null\"]}}}");
    } else {
        pni_json_schema_add(self, members, "{\"type\": \"object\"}");
    }
    put_object(self, members, "properties", &properties);
    pni_json_schema_add(
        self, members, "{\"additionalProperties\": %s}",
        entry.is_component ? "{\"type\": \"null\", \"errorMessage\": \"There is no such field.\"}" : "false");
}

// Defining one type may refer to more.
void pni_json_schema_define_types(pni_json_schema* self, pni_values* definitions)
{
    for (size_t i = 0; i < self->types.count; i++) {
        pni_json_schema_type entry = self->types.items[i];
        pni_values members = {0};
        if (!entry.is_component && pni_is_bare(entry.type)) {
            define_bare_item(self, &members, entry.type->fields);
        } else {
            define_struct(self, &members, entry);
        }
        put_object(self, definitions, type_key(self, i), &members);
    }
}
