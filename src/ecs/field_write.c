// Storing a value from a file or a script in a field, with a message for each way that it can be wrong.
#include "base/json.h"
#include "base/numbers.h"
#include "base/text.h"
#include "ecs/field.h"
#include "ecs/field_hint.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// One write, with what its messages need.
typedef struct writing {
    pn_world* world;
    const pn_type* type;
    const pn_field* field;
    void* target;
    const char* file;
    int line;
    bool of_item; // of a list of plain values
} writing;

static bool report(const writing* write, pn_log_level level, const char* format, ...) PN_PRINTF(3);

static bool report(const writing* write, pn_log_level level, const char* format, ...)
{
    if (!write->world) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    char* problem = pni_format_list(format, arguments);
    va_end(arguments);
    const char* type = write->type->name;
    const char* part = write->of_item ? "each item of " : "";
    if (write->file) {
        pn_log_at(write->world, level, write->file, write->line, "%s\"%s\" of %s %s", part,
                  write->field->name, type, problem);
    } else {
        pn_log(write->world, level, "%s\"%s\" of %s %s", part, write->field->name, type, problem);
    }
    free(problem);
    return false;
}

static bool wrong_type(const writing* write, const char* expected, const pni_value* value)
{
    return report(write, PN_LOG_FAULT, "must be %s, not %s; it is left as it was", expected,
                  pni_value_noun(value->kind));
}

// The limit is spelled as a file would spell it. printf might give it a decimal comma.
static void warn_of_limit(const writing* write, const char* side, double limit)
{
    pni_value whole = {.kind = PNI_INTEGER, .integer = fabs(limit) < 0x1p53 ? (int64_t)limit : 0};
    pni_value exact = {.kind = PNI_NUMBER, .number = limit};
    char* text = pni_json_write((double)whole.integer == limit ? &whole : &exact);
    report(write, PN_LOG_WARNING, "must be at %s %s, which is used instead", side, text);
    free(text);
}

static bool take_number(const writing* write, const pni_value* value, double* number)
{
    const pn_field* field = write->field;
    double given = 0;
    if (!pni_value_to_number(value, &given)) {
        return wrong_type(write, "a number", value);
    }
    if (!isfinite(given)) {
        return report(write, PN_LOG_FAULT, "must be a finite number; it is left as it was");
    }
    given = field->kind == PN_INT ? trunc(given) : given;
    *number = pni_field_clamp(field, given);

    // A limit such as 0.01 that was stored as a float, and read back, is not out of range.
    double rounding = field->kind == PN_INT ? 0 : fabs(*number) * FLT_EPSILON;
    if (fabs(*number - given) > rounding) {
        warn_of_limit(write, *number > given ? "least" : "most", *number);
    }
    return true;
}

static bool write_floats(const writing* write, const pni_value* values, size_t count)
{
    float floats[3];
    for (size_t i = 0; i < count; i++) {
        double number = 0;
        if (!take_number(write, &values[i], &number)) {
            return false;
        }
        floats[i] = (float)number;
    }
    memcpy(write->target, floats, count * sizeof(float));
    return true;
}

static bool write_vector(const writing* write, const pni_value* value)
{
    pn_field_kind kind = write->field->kind;
    bool is_list = value->kind == PNI_LIST;
    if (is_list &&
        (value->count == pni_float_count(write->field) || (kind == PN_VEC3 && value->count == 2))) {
        return write_floats(write, value->items, value->count);
    }
    if (kind == PN_ROTATION && !is_list) {
        pni_value angles[3] = {{.kind = PNI_NUMBER}, {.kind = PNI_NUMBER}, *value};
        return write_floats(write, angles, 3);
    }
    const char* expected = kind == PN_VEC2 ? "two numbers" : "two or three numbers";
    return report(write, PN_LOG_FAULT, "must be %s; it is left as it was",
                  kind == PN_ROTATION ? "one number or three" : expected);
}

static bool write_choice(const writing* write, const pni_value* value)
{
    if (value->kind != PNI_STRING) {
        return wrong_type(write, "a string", value);
    }
    pni_nearest nearest = {.wanted = value->string};
    for (int32_t i = 0; write->field->choices[i]; i++) {
        if (pni_same_word(write->field->choices[i], value->string)) {
            *(int32_t*)write->target = pni_first_choice(write->field) + i;
            return true;
        }
        pni_nearest_offer(&nearest, write->field->choices[i]);
    }

    // What is far from every spelling is another word for one of them, and the nearest may be the opposite.
    char all[256] = "";
    for (size_t i = 0, used = 0; nearest.distance > 2 && write->field->choices[i] && used < sizeof all; i++) {
        used += (size_t)snprintf(all + used, sizeof all - used, "%s\"%s\"", i ? ", " : " It takes ",
                                 write->field->choices[i]);
    }
    return report(write, PN_LOG_FAULT, "cannot be \"%.64s\"%s%s", value->string, nearest.hint, all);
}

bool pni_parse_color(const char* text, pn_color* color)
{
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits]) {
        return false;
    }
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < digits / 2; i++) {
        channels[i] = (uint8_t)strtol((char[]){text[2 * i + 1], text[2 * i + 2], 0}, NULL, 16);
    }
    memcpy(color, channels, sizeof channels);
    return true;
}

static bool write_color(const writing* write, const pni_value* value)
{
    uint8_t channels[4] = {0, 0, 0, 255};
    if (value->kind == PNI_STRING && pni_parse_color(value->string, write->target)) {
        return true;
    }
    bool good = value->kind == PNI_LIST && (value->count == 3 || value->count == 4);
    double most = 0;
    bool has_fraction = false;
    for (size_t i = 0; good && i < value->count; i++) {
        double number = 0;
        good = pni_value_to_number(&value->items[i], &number) && number >= 0 && number < 256;
        channels[i] = (uint8_t)pni_truncate(number);
        most = fmax(most, number);
        has_fraction |= i < 3 && number != channels[i]; // a fade to black passes through small alphas
    }
    if (!good) {
        return report(write, PN_LOG_FAULT,
                      "must be three or four numbers from 0 to 255, or \"#rrggbb\"; it is left as it was");
    }
    if (has_fraction && most <= 1) {
        report(write, PN_LOG_WARNING, "is all but black, since its numbers go from 0 to 255, and not to 1");
    }
    memcpy(write->target, channels, sizeof channels);
    return true;
}

static bool write_entity(const writing* write, const pni_value* value)
{
    pn_entity entity = pni_value_entity(value);
    if (!entity && value->kind != PNI_NULL) {
        return wrong_type(write, write->file ? "{\"$actor\": id} or null" : "an actor", value);
    }
    *(pn_entity*)write->target = entity;
    return true;
}

static bool store(const writing* write, const pni_value* value);

// A script may give a point as a table with x and y.
static pni_value as_point(const pni_value* value, pni_value axes[2])
{
    const pni_value* x = pni_value_member(value, "x");
    const pni_value* y = pni_value_member(value, "y");
    if (!x || !y) {
        return *value;
    }
    axes[0] = *x;
    axes[1] = *y;
    return (pni_value){.kind = PNI_LIST, .items = axes, .count = 2};
}

// One bad item leaves the whole list as it was.
static bool write_bare_list(const writing* write, const pni_value* value)
{
    const pn_type* element = write->field->element;
    pn_field field = *element->fields;
    field.name = write->field->name;
    writing item = *write;
    item.field = &field;
    item.of_item = true;
    pn_list list = {0};
    for (size_t i = 0; i < value->count; i++) {
        pni_value axes[2];
        pni_value given = field.kind == PN_VEC2 ? as_point(&value->items[i], axes) : value->items[i];
        item.target = (char*)pn_list_add(&list, element) + field.offset;
        if (!store(&item, &given)) {
            pn_list_clear(&list, element);
            return false;
        }
    }
    pn_list_clear(write->target, element);
    *(pn_list*)write->target = list;
    return true;
}

static bool write_list(const writing* write, const pni_value* value)
{
    static const char* const no_other_keys[] = {NULL};
    bool is_one_item = value->kind != PNI_NULL && value->kind < PNI_LIST;
    if (is_one_item && pni_is_bare(write->field->element)) {
        return write_bare_list(write, &(pni_value){.kind = PNI_LIST, .items = value, .count = 1});
    }
    if (value->kind != PNI_LIST && (value->kind != PNI_OBJECT || value->count > 0)) {
        return wrong_type(write, "a list", value);
    }
    if (pni_is_bare(write->field->element)) {
        return write_bare_list(write, value);
    }
    for (size_t i = 0; i < value->count; i++) {
        if (value->items[i].kind != PNI_OBJECT) {
            return wrong_type(write, "a list of objects", &value->items[i]);
        }
    }
    const pn_type* element = write->field->element;
    pn_list_clear(write->target, element);
    for (size_t i = 0; i < value->count; i++) {
        pni_fields_load(write->world, element, pn_list_add(write->target, element), &value->items[i],
                        write->file, no_other_keys);
    }
    return true;
}

static bool store(const writing* write, const pni_value* value)
{
    double number = 0;
    switch (write->field->kind) {
    case PN_BOOL:
        if (value->kind != PNI_BOOLEAN) {
            return wrong_type(write, "true or false", value);
        }
        *(bool*)write->target = value->boolean;
        return true;
    case PN_INT:
        if (write->field->choices && value->kind == PNI_STRING) {
            return write_choice(write, value);
        }
        if (!take_number(write, value, &number)) {
            return false;
        }
        pni_put_integer(write->target, number);
        return true;
    case PN_FLOAT:
        return write_floats(write, value, 1);
    case PN_ENUM:
        return write_choice(write, value);
    case PN_TEXT:
        if (value->kind != PNI_STRING) {
            return wrong_type(write, "a string", value);
        }
        pn_text_set(write->target, value->string);
        return true;
    case PN_VEC2:
    case PN_VEC3:
    case PN_ROTATION:
        return write_vector(write, value);
    case PN_COLOR:
        return write_color(write, value);
    case PN_ENTITY:
        return write_entity(write, value);
    case PN_LIST:
        return write_list(write, value);
    }
    return false;
}

bool pni_field_write(pn_world* world, const pn_type* type, const pn_field* field, void* data,
                     const pni_value* value, const char* file)
{
    writing write = {world, type, field, (char*)data + field->offset, file, value->line};
    bool stored = store(&write, value);
    if (stored && type->on_set) {
        type->on_set(data, field);
    }
    return stored;
}

static void hint_unknown_key(pn_world* world, const pn_type* type, const pni_value* member, const char* file,
                             const char* const* other_keys)
{
    for (const char* const* key = other_keys; *key; key++) {
        if (strcmp(*key, member->key) == 0) {
            return;
        }
    }
    pn_log_at(world, PN_LOG_HINT, file, member->line, "%s has no \"%.64s\"%s", type->name, member->key,
              pni_field_hint_for(type, member->key, other_keys).text);
}

void pni_fields_load(pn_world* world, const pn_type* type, void* data, const pni_value* object,
                     const char* file, const char* const* other_keys)
{
    for (size_t i = 0; i < object->count; i++) {
        const pni_value* member = &object->items[i];
        const pn_field* field = pni_field_find(type, member->key);
        if (field) {
            pni_field_write(world, type, field, data, member, file);
        } else if (world && pn_world_settings(world)->hints) {
            hint_unknown_key(world, type, member, file, other_keys);
        }
    }
}
