#include "base/log.h"
#include "base/numbers.h"
#include "base/text.h"
#include "input/bindings.h"
#include "input/devices.h"
#include "input/names.h"

#include <math.h>

#define fail_at(value, error, ...) pni_fail_at(error, NULL, (value)->line, __VA_ARGS__)

// The keys of a binding. A control may have those up to AREA.
typedef enum part {
    KEY,
    MOUSE,
    PAD,
    TOUCH,
    AREA,
    NEGATIVE,
    POSITIVE,
    WITH,
    PLAYER,
    DEAD_ZONE,
    INVERT,
    PART_COUNT,
} part;

static const char* const part_names[PART_COUNT] = {
    "key", "mouse", "pad", "touch", "area", "negative", "positive", "with", "player", "dead_zone", "invert",
};

// Puts each member in its place, of the first `count`.
static bool sort_members(const pni_value* object, int count, const pni_value* parts[PART_COUNT],
                         pn_error* error)
{
    for (const pni_value* member = object->items; member < object->items + object->count; member++) {
        pni_nearest nearest = {.wanted = member->key};
        int index = 0;
        while (index < count && !pni_same_word(member->key, part_names[index])) {
            pni_nearest_offer(&nearest, part_names[index++]);
        }
        if (index == count) {
            return fail_at(member, error, "a %s has no \"%.64s\"%s",
                           count == PART_COUNT ? "binding" : "control inside a binding", member->key,
                           nearest.hint);
        }
        if (parts[index]) {
            return fail_at(member, error, "\"%s\" is there twice; give each its own { }", part_names[index]);
        }
        parts[index] = member;
    }
    return true;
}

static bool read_whole(const pni_value* value, int highest, int* whole)
{
    double number = 0;
    pni_value_to_number(value, &number);
    *whole = pni_truncate(number);
    return *whole == number && *whole >= 1 && *whole <= highest;
}

// Names of controls

static bool find_key(const char* word, pn_control* control)
{
    control->kind = PN_CONTROL_KEY;
    return pni_input_name_match(&pni_key_names, word, &control->code);
}

// SDL's mappings write half of an axis as "-leftx". People write "leftx-" too.
static bool find_on_pad(const char* word, pn_control* control)
{
    if (pni_input_name_match(&pni_pad_button_names, word, &control->code)) {
        control->kind = PN_CONTROL_PAD;
        return true;
    }
    size_t length = strlen(word);
    const char* mark = length > 1 && !strchr("+-", word[0]) ? word + length - 1 : word;
    int sign = (*mark == '+') - (*mark == '-');
    char* axis = pni_copy_span(word + (sign && mark == word), length - (sign != 0));
    bool found = pni_input_name_match(&pni_pad_axis_names, axis, &control->code);
    free(axis);
    if (found) {
        control->kind = PN_CONTROL_PAD_AXIS;
        control->sign = sign;
    }
    return found;
}

typedef enum search {
    KEYS = 1,
    PADS = 2,
    PADS_FIRST = 4,
} search;

static bool find_named(const pni_value* value, unsigned where, pn_control* control, pn_error* error)
{
    if (value->kind == PNI_INTEGER && where == KEYS && value->integer >= 0 && value->integer <= 9) {
        return find_key((char[]){(char)('0' + value->integer), '\0'}, control);
    }
    const char* noun = where == KEYS ? "key" : where == PADS ? "pad button or axis" : "key or pad button";
    if (value->kind != PNI_STRING) {
        return fail_at(value, error, "a %s must be a name in quotes, not %s", noun,
                       pni_value_noun(value->kind));
    }
    const char* word = value->string;
    if (((where & PADS_FIRST) && find_on_pad(word, control)) || ((where & KEYS) && find_key(word, control)) ||
        ((where & PADS) && find_on_pad(word, control))) {
        return true;
    }
    pni_nearest nearest = {.wanted = word};
    if (where & KEYS) {
        pni_input_names_offer(&pni_key_names, &nearest);
    }
    if (where & PADS) {
        pni_input_names_offer(&pni_pad_button_names, &nearest);
        pni_input_names_offer(&pni_pad_axis_names, &nearest);
    }
    return fail_at(value, error, "there is no %s \"%.64s\"%s", noun, word, nearest.hint);
}

static bool read_mouse(const pni_value* value, pn_control* control, pn_error* error)
{
    control->kind = PN_CONTROL_MOUSE;
    if (value->kind != PNI_STRING) {
        return read_whole(value, PN_MOUSE_COUNT - 1, &control->code) ||
               fail_at(value, error, "\"mouse\" must be a button from 1 to %d, \"wheelup\" or \"wheeldown\"",
                       PN_MOUSE_COUNT - 1);
    }
    if (!pni_input_name_find(&pni_mouse_names, value->string, &control->code, error)) {
        error->line = value->line;
        return false;
    }
    if (!pni_is_mouse_button(control->code)) {
        *control = (pn_control){PN_CONTROL_WHEEL, .sign = control->code == PNI_WHEEL_UP ? 1 : -1};
    }
    return true;
}

static bool read_touch(const pni_value* value, pn_control* control, pn_error* error)
{
    control->kind = PN_CONTROL_TOUCH;
    return (value->kind == PNI_STRING && pni_same_word(value->string, "any")) ||
           read_whole(value, PN_MAX_FINGERS, &control->code) ||
           fail_at(value, error, "\"touch\" must be a finger from 1 to %d, or \"any\"", PN_MAX_FINGERS);
}

static bool is_sound_area(const pn_control* control)
{
    return control->area.width > 0 && control->area.height > 0 &&
           isfinite(control->area.x + control->area.y + control->area.width + control->area.height);
}

static bool read_area(const pni_value* value, pn_control* control, pn_error* error)
{
    if (control->kind != PN_CONTROL_TOUCH) {
        return fail_at(value, error, "only a \"touch\" can have an \"area\"");
    }
    float* sides[] = {&control->area.x, &control->area.y, &control->area.width, &control->area.height};
    bool is_read = value->kind == PNI_LIST && value->count == PNI_COUNT(sides);
    for (size_t i = 0; is_read && i < PNI_COUNT(sides); i++) {
        double number = 0;
        is_read = pni_value_to_number(&value->items[i], &number) && fabs(number) <= INT32_MAX;
        *sides[i] = is_read ? (float)number : 0;
    }
    return (is_read && is_sound_area(control)) ||
           fail_at(value, error, "\"area\" must be [x, y, width, height] in pixels, with a size above 0");
}

// Leaves `control` alone if the parts name no device.
static bool read_device(const pni_value* const* parts, pn_control* control, pn_error* error)
{
    const pni_value* first = NULL;
    for (int i = KEY; i <= TOUCH; i++) {
        if (first && parts[i]) {
            return fail_at(parts[i], error, "\"%s\" and \"%s\" need a { } each", first->key, parts[i]->key);
        }
        first = first ? first : parts[i];
    }
    return (!parts[KEY] || find_named(parts[KEY], KEYS, control, error)) &&
           (!parts[MOUSE] || read_mouse(parts[MOUSE], control, error)) &&
           (!parts[PAD] || find_named(parts[PAD], PADS, control, error)) &&
           (!parts[TOUCH] || read_touch(parts[TOUCH], control, error)) &&
           (!parts[AREA] || read_area(parts[AREA], control, error));
}

static bool fail_without_device(const pni_value* value, pn_error* error)
{
    return fail_at(value, error, "a binding needs a \"key\", \"mouse\", \"pad\" or \"touch\"");
}

static bool read_control(const pni_value* value, unsigned where, pn_control* control, pn_error* error)
{
    if (value->kind != PNI_OBJECT) {
        return find_named(value, where, control, error);
    }
    const pni_value* parts[PART_COUNT] = {0};
    return sort_members(value, AREA + 1, parts, error) && read_device(parts, control, error) &&
           (control->kind || fail_without_device(value, error));
}

// Bindings

static bool read_ends(const pni_value* const* parts, pn_binding* binding, pn_error* error)
{
    const pni_value* end = parts[NEGATIVE] ? parts[NEGATIVE] : parts[POSITIVE];
    if (end && binding->control.kind) {
        return fail_at(end, error, "\"%s\" needs a { } of its own", end->key);
    }
    return (!parts[NEGATIVE] || read_control(parts[NEGATIVE], KEYS | PADS, &binding->negative, error)) &&
           (!parts[POSITIVE] || read_control(parts[POSITIVE], KEYS | PADS, &binding->control, error));
}

static bool read_compose_keys(const pni_value* value, pn_binding* binding, pn_error* error)
{
    pni_value list = value->kind == PNI_LIST ? *value : (pni_value){.items = value, .count = 1};
    if (list.count > PN_MAX_COMPOSE_KEYS) {
        return fail_at(value, error, "\"with\" can have up to %d keys", PN_MAX_COMPOSE_KEYS);
    }
    pn_control_kind kind = binding->control.kind;
    unsigned where = KEYS | PADS | (kind == PN_CONTROL_PAD || kind == PN_CONTROL_PAD_AXIS ? PADS_FIRST : 0);
    for (size_t i = 0; i < list.count; i++) {
        if (!read_control(&list.items[i], where, &binding->with[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_dead_zone(const pni_value* value, pn_binding* binding, pn_error* error)
{
    double number;
    if (!pni_value_to_number(value, &number) || !(number >= 0 && number < 1 && (float)number < 1)) {
        return fail_at(value, error, "\"dead_zone\" must be a number from 0 to below 1");
    }
    binding->dead_zone = (float)number > 0 ? (float)number : PN_NO_DEAD_ZONE;
    return true;
}

static bool read_options(const pni_value* const* parts, pn_binding* binding, pn_error* error)
{
    if (parts[PLAYER] && !read_whole(parts[PLAYER], PN_MAX_PLAYERS, &binding->player)) {
        return fail_at(parts[PLAYER], error, "\"player\" must be a number from 1 to %d", PN_MAX_PLAYERS);
    }
    if (parts[INVERT] && parts[INVERT]->kind != PNI_BOOLEAN) {
        return fail_at(parts[INVERT], error, "\"invert\" must be true or false");
    }
    binding->invert = parts[INVERT] && parts[INVERT]->boolean;
    return (!parts[WITH] || read_compose_keys(parts[WITH], binding, error)) &&
           (!parts[DEAD_ZONE] || read_dead_zone(parts[DEAD_ZONE], binding, error));
}

bool pni_binding_parse(const pni_value* value, pn_binding* binding, pn_error* error)
{
    *binding = (pn_binding){0};
    if (value->kind == PNI_STRING) {
        return find_named(value, KEYS | PADS, &binding->control, error);
    }
    if (value->kind != PNI_OBJECT) {
        return fail_at(value, error, "a binding must be an object such as {\"key\": \"space\"}, not %s",
                       pni_value_noun(value->kind));
    }
    const pni_value* parts[PART_COUNT] = {0};
    return sort_members(value, PART_COUNT, parts, error) && read_device(parts, &binding->control, error) &&
           read_ends(parts, binding, error) &&
           (binding->control.kind || binding->negative.kind || fail_without_device(value, error)) &&
           read_options(parts, binding, error);
}

bool pni_bindings_items(const pni_value* value, pni_value* list, pn_error* error)
{
    bool is_list = value->kind == PNI_LIST || (value->kind == PNI_OBJECT && value->count == 0);
    *list = is_list ? *value : (pni_value){.items = value, .count = 1};
    return list->count <= PN_MAX_BINDINGS ||
           fail_at(value, error, "an action can have up to %d bindings", PN_MAX_BINDINGS);
}

bool pni_bindings_parse(const pni_value* value, pn_binding bindings[PN_MAX_BINDINGS], size_t* count,
                        pn_error* error)
{
    pni_value list;
    bool is_sound = pni_bindings_items(value, &list, error);
    for (*count = 0; is_sound && *count < list.count; ++*count) {
        is_sound = pni_binding_parse(&list.items[*count], &bindings[*count], error);
    }
    return is_sound;
}

// Bindings from C

static bool is_sound_control(const pn_control* control)
{
    switch (control->kind) {
    case PN_CONTROL_NONE:
        return true;
    case PN_CONTROL_KEY:
        return pni_input_name_of(&pni_key_names, control->code) != NULL;
    case PN_CONTROL_MOUSE:
        return pni_is_mouse_button(control->code);
    case PN_CONTROL_WHEEL:
        return control->sign == 1 || control->sign == -1;
    case PN_CONTROL_PAD:
        return pni_is_pad_button(1, control->code);
    case PN_CONTROL_PAD_AXIS:
        return pni_is_pad_axis(1, control->code) && control->sign >= -1 && control->sign <= 1;
    case PN_CONTROL_TOUCH:
        return (control->code == 0 || pni_is_finger(control->code)) &&
               (control->area.width == 0 || is_sound_area(control));
    }
    return false;
}

bool pni_binding_check(const pn_binding* binding, pn_error* error)
{
    bool is_sound = (binding->control.kind || binding->negative.kind) &&
                    is_sound_control(&binding->control) && is_sound_control(&binding->negative);
    for (int i = 0; i < PN_MAX_COMPOSE_KEYS; i++) {
        is_sound &= is_sound_control(&binding->with[i]);
    }
    if (!is_sound) {
        return pni_fail(error, "a binding has no control, or one that does not exist");
    }
    if (binding->player < 0 || binding->player > PN_MAX_PLAYERS) {
        return pni_fail(error, "a binding's player must be from 0 to %d", PN_MAX_PLAYERS);
    }
    return binding->dead_zone < 1 || pni_fail(error, "a binding's dead zone must be below 1");
}
