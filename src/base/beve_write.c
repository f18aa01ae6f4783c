#include "base/beve.h"
#include "base/beve_header.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct number_type {
    unsigned family;
    unsigned width;
} number_type;

static void put_bits(pni_buffer* out, uint64_t bits, unsigned width)
{
    pni_reserve(*out, out->count + sizeof bits);
    for (unsigned i = 0; i < 1u << width; i++) {
        out->items[out->count++] = (char)(bits >> 8 * i);
    }
}

static void put_byte(pni_buffer* out, unsigned byte)
{
    put_bits(out, byte, BEVE_8_BITS);
}

static unsigned width_of(uint64_t bits)
{
    return (unsigned)((bits > UINT8_MAX) + (bits > UINT16_MAX) + (bits > UINT32_MAX));
}

static void put_size(pni_buffer* out, size_t size)
{
    uint64_t bits = (uint64_t)size << BEVE_SIZE_SHIFT;
    put_bits(out, bits | width_of(bits), width_of(bits));
}

static void put_text(pni_buffer* out, const char* text, size_t length)
{
    put_size(out, length);
    pni_buffer_add(out, text, length);
}

// The narrower floats are left alone, since few readers have them.
static number_type float_type(const pni_value* numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double number = numbers[i].number;
        if (fabs(number) > FLT_MAX || (float)number != number) {
            return (number_type){BEVE_FLOAT, BEVE_64_BITS};
        }
    }
    return (number_type){BEVE_FLOAT, BEVE_32_BITS};
}

static number_type integer_type(const pni_value* numbers, size_t count)
{
    uint64_t magnitudes = 0;
    bool negative = false;
    for (size_t i = 0; i < count; i++) {
        int64_t integer = numbers[i].integer;
        magnitudes |= (uint64_t)(integer < 0 ? ~integer : integer);
        negative |= integer < 0;
    }
    return (number_type){negative ? BEVE_SIGNED : BEVE_UNSIGNED, width_of(magnitudes << negative)};
}

static uint64_t bits_of(const pni_value* number, number_type type)
{
    if (type.family != BEVE_FLOAT || type.width == BEVE_64_BITS) {
        return (uint64_t)number->integer; // or the bits of a double
    }
    float narrow = (float)number->number;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

// One number, or a typed array of numbers of one kind.
static void put_numbers(pni_buffer* out, unsigned form, const pni_value* numbers, size_t count)
{
    number_type type =
        numbers->kind == PNI_NUMBER ? float_type(numbers, count) : integer_type(numbers, count);
    put_byte(out, form | type.family << BEVE_FAMILY_SHIFT | type.width << BEVE_WIDTH_SHIFT);
    if (form == BEVE_TYPED_ARRAY) {
        put_size(out, count);
    }
    for (size_t i = 0; i < count; i++) {
        put_bits(out, bits_of(&numbers[i], type), type.width);
    }
}

// PNI_NULL for a list that is empty or mixed.
static pni_value_kind shared_kind(const pni_value* list)
{
    for (size_t i = 1; i < list->count; i++) {
        if (list->items[i].kind != list->items[0].kind) {
            return PNI_NULL;
        }
    }
    return list->count > 0 ? list->items[0].kind : PNI_NULL;
}

static void put_value(pni_buffer* out, const pni_value* value);

// Booleans are not packed, because readers disagree on the order of the bits.
static void put_list(pni_buffer* out, const pni_value* list)
{
    pni_value_kind kind = shared_kind(list);
    if (kind == PNI_INTEGER || kind == PNI_NUMBER) {
        put_numbers(out, BEVE_TYPED_ARRAY, list->items, list->count);
        return;
    }
    put_byte(out, kind == PNI_STRING ? BEVE_STRING_ARRAY : BEVE_GENERIC_ARRAY);
    put_size(out, list->count);
    for (size_t i = 0; i < list->count; i++) {
        if (kind == PNI_STRING) {
            put_text(out, list->items[i].string, list->items[i].count);
        } else {
            put_value(out, &list->items[i]);
        }
    }
}

static void put_object(pni_buffer* out, const pni_value* object)
{
    put_byte(out, BEVE_OBJECT);
    put_size(out, object->count);
    for (size_t i = 0; i < object->count; i++) {
        put_text(out, object->items[i].key, strlen(object->items[i].key));
        put_value(out, &object->items[i]);
    }
}

static void put_value(pni_buffer* out, const pni_value* value)
{
    switch (value->kind) {
    case PNI_NULL:
        put_byte(out, BEVE_NULL);
        break;
    case PNI_BOOLEAN:
        put_byte(out, value->boolean ? BEVE_TRUE : BEVE_FALSE);
        break;
    case PNI_INTEGER:
    case PNI_NUMBER:
        put_numbers(out, BEVE_NUMBER, value, 1);
        break;
    case PNI_STRING:
        put_byte(out, BEVE_STRING);
        put_text(out, value->string, value->count);
        break;
    case PNI_LIST:
        put_list(out, value);
        break;
    case PNI_OBJECT:
        put_object(out, value);
        break;
    }
}

pni_bytes pni_beve_write(const pni_value* value)
{
    pni_buffer out = {0};
    put_value(&out, value);
    return pni_buffer_finish(&out);
}
