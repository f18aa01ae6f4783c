#include "net/values.h"

#include <math.h>

const pni_value* pni_value_axes(const pni_value* value)
{
    const pni_value* axes = value->count == 1 ? pni_value_member(value, PNI_VECTOR_KEY) : NULL;
    return axes && axes->kind == PNI_LIST && (axes->count == 2 || axes->count == 3) ? axes : NULL;
}

pni_value pni_value_vector(const float* axes, size_t count, pni_arena* arena)
{
    pni_value* values = pni_arena_alloc(arena, (1 + count) * sizeof *values);
    values[0] = (pni_value){PNI_LIST, .key = PNI_VECTOR_KEY, .count = count, .items = values + 1};
    for (size_t i = 0; i < count; i++) {
        values[1 + i] = (pni_value){PNI_NUMBER, .number = axes[i]};
    }
    return (pni_value){PNI_OBJECT, .count = 1, .items = values};
}

pni_value pni_value_for_fields(const pni_value* value, pni_arena* arena)
{
    pni_value plain = pni_value_axes(value) ? *pni_value_axes(value) : *value;
    plain.key = value->key;
    if (plain.kind >= PNI_LIST) {
        pni_value* items = pni_arena_alloc(arena, plain.count * sizeof *items);
        for (size_t i = 0; i < plain.count; i++) {
            items[i] = pni_value_for_fields(&plain.items[i], arena);
        }
        plain.items = items;
    }
    return plain;
}

// Writing

static bool put_number(pni_bit_writer* writer, double number)
{
    if (fabs(number) < 1e38 && (float)number == number) {
        pni_put(writer, PNI_TAG_FLOAT, PNI_TAG_BITS);
        pni_put_real(writer, (float)number);
    } else {
        uint64_t word;
        memcpy(&word, &number, sizeof word);
        pni_put(writer, PNI_TAG_DOUBLE, PNI_TAG_BITS);
        pni_put_wide(writer, word);
    }
    return isfinite(number);
}

// As in a component, NaN becomes 0.
static void put_odd_number(pni_bit_writer* writer, const pni_value* word)
{
    const char* text = word->kind == PNI_STRING ? word->string : "";
    if (strstr(text, "inf")) {
        pni_put(writer, PNI_TAG_INFINITY, PNI_TAG_BITS);
        pni_put(writer, text[0] == '-', 1);
    } else {
        put_number(writer, 0);
    }
}

// Returns whether it is finite. An axis that is not becomes 0.
static bool put_vector(pni_bit_writer* writer, const pni_value* axes)
{
    bool is_finite = true;
    pni_put(writer, PNI_TAG_VECTOR, PNI_TAG_BITS);
    pni_put(writer, axes->count == 3, 1);
    for (size_t i = 0; i < axes->count; i++) {
        double number = 0;
        bool fits = pni_value_to_number(&axes->items[i], &number) && isfinite((float)number);
        pni_put_real(writer, fits ? (float)number : 0);
        is_finite &= fits;
    }
    return is_finite;
}

static void put_reference(pni_bit_writer* writer, const pni_value* value, const pni_naming* naming)
{
    pn_entity actor = pni_value_entity(value);
    const pni_value* key = pni_value_member(value, PNI_COMPONENT_KEY);
    pni_put(writer, PNI_TAG_REFERENCE, PNI_TAG_BITS);
    pni_put_wide(writer, naming->name ? naming->name(naming->context, actor) : actor);
    pni_put_text(writer, key && key->kind == PNI_STRING ? key->string : NULL);
}

// These have tags of their own. As keys, they would get past the checks of those.
static bool is_refused_key(const char* key)
{
    return strcmp(key, PNI_ACTOR_KEY) == 0 || strcmp(key, PNI_NUMBER_KEY) == 0 ||
           strcmp(key, PNI_VECTOR_KEY) == 0;
}

static bool put_value(pni_bit_writer* writer, const pni_value* value, const pni_naming* naming, int depth);

static bool put_items(pni_bit_writer* writer, const pni_value* value, const pni_naming* naming, int depth)
{
    pni_put(writer, value->kind == PNI_LIST ? PNI_TAG_LIST : PNI_TAG_OBJECT, PNI_TAG_BITS);
    pni_put_number(writer, (uint32_t)value->count, 0);
    bool is_sound = depth < PNI_MAX_NET_DEPTH;
    for (size_t i = 0; is_sound && i < value->count; i++) {
        if (value->kind == PNI_OBJECT) {
            pni_put_text(writer, value->items[i].key);
            is_sound = !is_refused_key(value->items[i].key);
        }
        is_sound = is_sound && put_value(writer, &value->items[i], naming, depth + 1);
    }
    return is_sound;
}

static bool put_value(pni_bit_writer* writer, const pni_value* value, const pni_naming* naming, int depth)
{
    if (value->kind == PNI_NULL) {
        pni_put(writer, PNI_TAG_NIL, PNI_TAG_BITS);
    } else if (value->kind == PNI_BOOLEAN) {
        pni_put(writer, value->boolean ? PNI_TAG_YES : PNI_TAG_NO, PNI_TAG_BITS);
    } else if (value->kind == PNI_INTEGER) {
        pni_put(writer, PNI_TAG_INTEGER, PNI_TAG_BITS);
        pni_put_wide(writer, (uint64_t)value->integer << 1 ^ (value->integer < 0 ? UINT64_MAX : 0));
    } else if (value->kind == PNI_NUMBER) {
        return put_number(writer, value->number);
    } else if (value->kind == PNI_STRING) {
        pni_put(writer, PNI_TAG_TEXT, PNI_TAG_BITS);
        pni_put_bytes(writer, value->string, value->count);
    } else if (pni_value_member(value, PNI_ACTOR_KEY)) {
        put_reference(writer, value, naming);
    } else if (pni_value_member(value, PNI_NUMBER_KEY)) {
        put_odd_number(writer, pni_value_member(value, PNI_NUMBER_KEY));
        return !naming->finite_only;
    } else if (pni_value_axes(value)) {
        return put_vector(writer, pni_value_axes(value)) || !naming->finite_only;
    } else {
        return put_items(writer, value, naming, depth);
    }
    return true;
}

bool pni_put_value(pni_bit_writer* writer, const pni_value* value, const pni_naming* naming)
{
    return put_value(writer, value, naming, 0);
}

// Reading

typedef struct reading {
    pni_bit_reader* reader;
    const pni_naming* naming;
    pni_arena* arena;
} reading;

static pni_value get_integer(pni_bit_reader* reader)
{
    uint64_t folded = pni_get_wide(reader);
    return (pni_value){PNI_INTEGER, .integer = (int64_t)(folded >> 1 ^ (0 - (folded & 1)))};
}

static pni_value get_double(pni_bit_reader* reader)
{
    uint64_t word = pni_get_wide(reader);
    double number;
    memcpy(&number, &word, sizeof number);
    return (pni_value){PNI_NUMBER, .number = pni_expect(reader, isfinite(number)) ? number : 0};
}

static pni_value get_infinity(const reading* self)
{
    pni_values members = {0};
    pni_expect(self->reader, !self->naming->finite_only);
    pni_values_put(&members, PNI_NUMBER_KEY, pni_value_text(pni_get(self->reader, 1) ? "-inf" : "inf"));
    return pni_values_finish(&members, PNI_OBJECT, self->arena);
}

static pni_value get_string(const reading* self)
{
    size_t size = pni_get_size(self->reader);
    char* text = pni_arena_alloc(self->arena, size + 1);
    pni_get_bytes(self->reader, text, size);
    return (pni_value){PNI_STRING, .count = size, .string = text};
}

static pni_value get_vector(const reading* self)
{
    float axes[3];
    size_t count = pni_get(self->reader, 1) ? 3 : 2;
    for (size_t i = 0; i < count; i++) {
        axes[i] = pni_get_real(self->reader);
    }
    return pni_value_vector(axes, count, self->arena);
}

static pni_value get_reference(const reading* self)
{
    const pni_naming* naming = self->naming;
    uint64_t name = pni_get_wide(self->reader);
    const char* key = pni_get_text(self->reader, self->arena);
    pni_value reference =
        pni_value_reference(naming->find ? naming->find(naming->context, (uint32_t)name) : name, self->arena);
    if (reference.kind == PNI_NULL || !key[0]) {
        return reference;
    }
    pni_values members = {0};
    pni_push(members, reference.items[0]);
    pni_values_put(&members, PNI_COMPONENT_KEY, pni_value_text(key));
    return pni_values_finish(&members, PNI_OBJECT, self->arena);
}

static pni_value get_value(const reading* self, int depth);

// The list grows as items really come, so that counts within counts cannot claim more than the packet holds.
static pni_value get_items(const reading* self, pni_value_kind kind, int depth)
{
    pni_values items = {0};
    pni_expect(self->reader, depth < PNI_MAX_NET_DEPTH);
    for (size_t count = pni_get_count(self->reader, PNI_TAG_BITS); count > 0 && !self->reader->failed;
         count--) {
        const char* key = kind == PNI_OBJECT ? pni_get_text(self->reader, self->arena) : NULL;
        pni_expect(self->reader, !key || !is_refused_key(key));
        pni_values_put(&items, key, get_value(self, depth + 1));
    }
    return pni_values_finish(&items, kind, self->arena);
}

static pni_value get_value(const reading* self, int depth)
{
    pni_tag found = (pni_tag)pni_get(self->reader, PNI_TAG_BITS);
    switch (found) {
    case PNI_TAG_NO:
    case PNI_TAG_YES:
        return (pni_value){PNI_BOOLEAN, .boolean = found == PNI_TAG_YES};
    case PNI_TAG_INTEGER:
        return get_integer(self->reader);
    case PNI_TAG_FLOAT:
        return (pni_value){PNI_NUMBER, .number = pni_get_real(self->reader)};
    case PNI_TAG_DOUBLE:
        return get_double(self->reader);
    case PNI_TAG_INFINITY:
        return get_infinity(self);
    case PNI_TAG_TEXT:
        return get_string(self);
    case PNI_TAG_LIST:
    case PNI_TAG_OBJECT:
        return get_items(self, found == PNI_TAG_LIST ? PNI_LIST : PNI_OBJECT, depth);
    case PNI_TAG_VECTOR:
        return get_vector(self);
    case PNI_TAG_REFERENCE:
        return get_reference(self);
    default:
        pni_expect(self->reader, found == PNI_TAG_NIL);
        return (pni_value){0};
    }
}

pni_value pni_get_value(pni_bit_reader* reader, const pni_naming* naming, pni_arena* arena)
{
    return get_value(&(reading){reader, naming, arena}, 0);
}
