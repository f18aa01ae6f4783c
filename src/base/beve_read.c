#include "base/beve.h"
#include "base/beve_header.h"
#include "base/log.h"

#include <math.h>
#include <stdio.h>

enum {
    // Packed booleans and the members of extensions are the only values that take less than a byte.
    SPARE_VALUES = 1 << 20,
};

typedef struct reader {
    const unsigned char* at;
    const unsigned char* end;
    pni_document* document;
    char* texts;        // each string has a size before it in the file, which leaves room for its zero here
    size_t values_left; // keeps nested sizes from each claiming the whole rest of the file
    int depth;
    const char* refusal;
} reader;

static bool refuse(reader* self, const char* cause)
{
    self->refusal = cause;
    return false;
}

static bool refuse_header(reader* self)
{
    return refuse(self, "the file is damaged: no BEVE value starts with this byte");
}

static bool has(reader* self, uint64_t count, size_t bytes_each)
{
    size_t left = (size_t)(self->end - self->at);
    return (count <= left && count * bytes_each <= left) ||
           refuse(self, "the file is cut short or damaged: it ends inside a value");
}

// Compilers make one load of each of these.
static uint64_t load_16(const unsigned char* at)
{
    return at[0] | (uint64_t)at[1] << 8;
}

static uint64_t load_32(const unsigned char* at)
{
    return load_16(at) | load_16(at + 2) << 16;
}

static inline uint64_t take_bits(reader* self, unsigned width)
{
    const unsigned char* at = self->at;
    self->at += 1u << width;
    switch (width) {
    case BEVE_8_BITS:
        return at[0];
    case BEVE_16_BITS:
        return load_16(at);
    case BEVE_32_BITS:
        return load_32(at);
    default:
        return load_32(at) | load_32(at + 4) << 32;
    }
}

static inline bool read_size(reader* self, uint64_t* size)
{
    if (!has(self, 1, 1) || !has(self, 1, 1u << (*self->at & BEVE_SIZE_WIDTH_MASK))) {
        return false;
    }
    *size = take_bits(self, *self->at & BEVE_SIZE_WIDTH_MASK) >> BEVE_SIZE_SHIFT;
    return true;
}

static inline bool read_text(reader* self, const char** text, size_t* length, bool is_key)
{
    uint64_t size;
    if (!read_size(self, &size) || !has(self, size, 1)) {
        return false;
    }
    const unsigned char* source = self->at;
    char* copy = self->texts;
    int unusual = 0; // negative after a zero, and with the top bit of its byte set after more than ASCII
    for (size_t i = 0; i < size; i++) {
        copy[i] = (char)source[i];
        unusual |= source[i] | (source[i] - 1);
    }
    if (unusual & 0x80 && !pni_is_utf8(copy, size)) {
        return refuse(self, "the file is damaged: this text is not UTF-8");
    }
    if (unusual < 0 && is_key) {
        return refuse(self, "a key cannot hold a zero byte");
    }
    self->at += size;
    self->texts += size + 1;
    *text = copy;
    *length = size;
    return true;
}

static bool read_string(reader* self, pni_value* value)
{
    value->kind = PNI_STRING;
    return read_text(self, &value->string, &value->count, false);
}

// Numbers

static unsigned family_of(unsigned header)
{
    return header >> BEVE_FAMILY_SHIFT & BEVE_FAMILY_MASK;
}

// 0 if the header describes no number.
static size_t number_size(unsigned header)
{
    unsigned width = header >> BEVE_WIDTH_SHIFT;
    if (family_of(header) > BEVE_UNSIGNED || width > BEVE_128_BITS) {
        return 0;
    }
    return family_of(header) == BEVE_FLOAT && width == BEVE_8_BITS ? 2 : (size_t)1 << width;
}

static double from_single(uint64_t bits)
{
    float number;
    memcpy(&number, &(uint32_t){(uint32_t)bits}, sizeof number);
    return number;
}

// An IEEE 754 number for which C has no type. `high` has its sign, its exponent and the top of its fraction.
static double from_parts(uint64_t high, uint64_t low, int exponent_bits, int fraction_bits)
{
    int largest = (1 << exponent_bits) - 1;
    int exponent = (int)(high >> fraction_bits) & largest;
    uint64_t leading_one = (uint64_t)1 << fraction_bits;
    double digits =
        (double)((high & (leading_one - 1)) | (exponent ? leading_one : 0)) + ldexp((double)low, -64);
    double magnitude =
        exponent == largest ? INFINITY : ldexp(digits, PNI_MAX(exponent, 1) - largest / 2 - fraction_bits);
    return high >> (exponent_bits + fraction_bits) ? -magnitude : magnitude;
}

static double take_float(reader* self, unsigned width)
{
    uint64_t bits = take_bits(self, PNI_CLAMP(width, (unsigned)BEVE_16_BITS, (unsigned)BEVE_64_BITS));
    double number;
    switch (width) {
    case BEVE_8_BITS:
        return from_single(bits << 16);
    case BEVE_16_BITS:
        return from_parts(bits, 0, 5, 10);
    case BEVE_32_BITS:
        return from_single(bits);
    case BEVE_64_BITS:
        memcpy(&number, &bits, sizeof number);
        return number;
    default:
        self->document->has_rounded_numbers |= bits << 4 != 0; // a double has the top four of these bits
        return from_parts(take_bits(self, BEVE_64_BITS), bits, 15, 48);
    }
}

// One that does not fit 64 bits with a sign becomes the nearest double, as it does in JSON.
static void take_integer(reader* self, unsigned width, bool is_signed, pni_value* value)
{
    unsigned low_width = PNI_MIN(width, (unsigned)BEVE_64_BITS);
    uint64_t sign = is_signed ? (uint64_t)1 << ((8u << low_width) - 1) : 0;
    uint64_t low = (take_bits(self, low_width) ^ sign) - sign;
    uint64_t extension = (int64_t)low < 0 ? UINT64_MAX : 0;
    uint64_t high = width == BEVE_128_BITS ? take_bits(self, BEVE_64_BITS) : is_signed ? extension : 0;
    if (high == extension && (is_signed || high == 0)) {
        value->kind = PNI_INTEGER;
        value->integer = (int64_t)low;
        return;
    }
    value->kind = PNI_NUMBER;
    value->number = ldexp(is_signed ? (double)(int64_t)high : (double)high, 64) + (double)low;
    self->document->has_rounded_numbers = true;
}

// The caller has checked the header, and that the bytes are there.
static bool take_number(reader* self, unsigned header, pni_value* value)
{
    if (family_of(header) != BEVE_FLOAT) {
        take_integer(self, header >> BEVE_WIDTH_SHIFT, family_of(header) == BEVE_SIGNED, value);
        return true;
    }
    value->kind = PNI_NUMBER;
    value->number = take_float(self, header >> BEVE_WIDTH_SHIFT);
    return isfinite(value->number) || refuse(self, "this number is not finite, or is too large");
}

static bool read_number(reader* self, unsigned header, pni_value* value)
{
    size_t size = number_size(header);
    return size ? has(self, 1, size) && take_number(self, header, value) : refuse_header(self);
}

// Containers

// Returns the items for the caller to fill in, or NULL.
static pni_value* open_container(reader* self, pni_value_kind kind, uint64_t count, pni_value* value)
{
    _Static_assert(PNI_MAX_JSON_DEPTH == 128, "the message gives the limit");
    if (self->depth >= PNI_MAX_JSON_DEPTH) {
        refuse(self, "lists and objects are nested more than 128 deep");
        return NULL;
    }
    if (count > self->values_left) {
        refuse(self, "the file claims more values than one of its size may hold");
        return NULL;
    }
    self->values_left -= count;
    pni_value* items = pni_arena_alloc(&self->document->arena, count * sizeof *items);
    value->kind = kind;
    value->count = count;
    value->items = items;
    return items;
}

// Likewise, for a count that comes next in the file, of items that take at least `bytes_each`.
static pni_value* open_sized(reader* self, pni_value_kind kind, size_t bytes_each, pni_value* value)
{
    uint64_t count;
    return read_size(self, &count) && has(self, count, bytes_each) ? open_container(self, kind, count, value)
                                                                   : NULL;
}

static bool read_value(reader* self, pni_value* value);

static bool read_item(reader* self, pni_value* item)
{
    self->depth++;
    bool read = read_value(self, item);
    self->depth--;
    return read;
}

static bool read_key(reader* self, unsigned header, const char** key)
{
    if (header == BEVE_OBJECT) {
        return read_text(self, key, &(size_t){0}, true);
    }
    pni_value number = {0};
    char digits[sizeof(pni_digits)];
    if (header >> BEVE_WIDTH_SHIFT == BEVE_64_BITS && family_of(header) == BEVE_UNSIGNED && has(self, 1, 8)) {
        snprintf(digits, sizeof digits, "%llu", (unsigned long long)take_bits(self, BEVE_64_BITS));
    } else if (read_number(self, header, &number)) {
        snprintf(digits, sizeof digits, "%s", pni_json_digits(&number).text);
    } else {
        return false;
    }
    *key = pni_arena_text(&self->document->arena, digits, strlen(digits));
    return true;
}

static bool read_object(reader* self, unsigned header, pni_value* object)
{
    if (header != BEVE_OBJECT && (family_of(header) == BEVE_FLOAT || !number_size(header))) {
        return refuse_header(self);
    }
    pni_value* members = open_sized(self, PNI_OBJECT, 2, object);
    bool read = members != NULL;
    for (size_t i = 0; read && i < object->count; i++) {
        read = read_key(self, header, &members[i].key) && read_item(self, &members[i]);
    }
    return read;
}

static bool read_list(reader* self, bool (*read_one)(reader*, pni_value*), pni_value* list)
{
    pni_value* items = open_sized(self, PNI_LIST, 1, list);
    bool read = items != NULL;
    for (size_t i = 0; read && i < list->count; i++) {
        read = read_one(self, &items[i]);
    }
    return read;
}

static bool read_numbers(reader* self, unsigned header, pni_value* list)
{
    size_t size = number_size(header);
    if (!size) {
        return refuse_header(self);
    }
    pni_value* items = open_sized(self, PNI_LIST, size, list);
    bool read = items != NULL;
    for (size_t i = 0; read && i < list->count; i++) {
        read = take_number(self, header, &items[i]);
    }
    return read;
}

// The specification counts bits from the lowest, but Glaze 6.4 fills a byte from the highest. That shows
// when it sets a bit that would be spare.
static bool read_booleans(reader* self, pni_value* list)
{
    uint64_t count;
    if (!read_size(self, &count) || !has(self, (count + 7) / 8, 1)) {
        return false;
    }
    pni_value* items = open_container(self, PNI_LIST, count, list);
    bool from_highest = count % 8 != 0 && self->at[count / 8] >> count % 8 != 0;
    for (size_t i = 0; items && i < count; i++) {
        items[i].kind = PNI_BOOLEAN;
        items[i].boolean = self->at[i / 8] >> (from_highest ? 7 - i % 8 : i % 8) & 1;
    }
    self->at += (count + 7) / 8;
    return items != NULL;
}

// Extensions

static bool read_variant(reader* self, pni_value* object)
{
    uint64_t index;
    pni_value* members = read_size(self, &index) ? open_container(self, PNI_OBJECT, 2, object) : NULL;
    if (!members) {
        return false;
    }
    members[0] = (pni_value){.kind = PNI_INTEGER, .key = "index", .integer = (int64_t)index};
    members[1].key = "value";
    return read_item(self, &members[1]);
}

static bool read_matrix(reader* self, pni_value* object)
{
    pni_value* members = has(self, 1, 1) ? open_container(self, PNI_OBJECT, 3, object) : NULL;
    if (!members) {
        return false;
    }
    members[0] = pni_value_text(*self->at++ & 1 ? "layout_left" : "layout_right");
    members[0].key = "layout";
    members[1].key = "extents";
    members[2].key = "value";
    return read_item(self, &members[1]) && read_item(self, &members[2]);
}

static bool read_pair(reader* self, unsigned header, pni_value* pair)
{
    pni_value* parts = open_container(self, PNI_LIST, 2, pair);
    return parts && read_number(self, header, &parts[0]) && read_number(self, header, &parts[1]);
}

// A second header gives the type of the numbers, and says whether one pair follows or an array of them.
static bool read_complex(reader* self, pni_value* value)
{
    if (!has(self, 1, 1)) {
        return false;
    }
    unsigned header = *self->at++;
    if ((header & BEVE_TYPE_MASK) != 1) {
        return header & BEVE_TYPE_MASK ? refuse_header(self) : read_pair(self, header, value);
    }
    pni_value* pairs = open_sized(self, PNI_LIST, 2, value);
    bool read = pairs != NULL;
    self->depth++;
    for (size_t i = 0; read && i < value->count; i++) {
        read = read_pair(self, header, &pairs[i]);
    }
    self->depth--;
    return read;
}

static bool read_value(reader* self, pni_value* value)
{
    if (!has(self, 1, 1)) {
        return false;
    }
    unsigned header = *self->at++;
    switch (header) {
    case BEVE_NULL:
        return true;
    case BEVE_FALSE:
    case BEVE_TRUE:
        value->kind = PNI_BOOLEAN;
        value->boolean = header == BEVE_TRUE;
        return true;
    case BEVE_STRING:
        return read_string(self, value);
    case BEVE_GENERIC_ARRAY:
        return read_list(self, read_item, value);
    case BEVE_STRING_ARRAY:
        return read_list(self, read_string, value);
    case BEVE_BOOLEAN_ARRAY:
        return read_booleans(self, value);
    case BEVE_VARIANT:
        return read_variant(self, value);
    case BEVE_MATRIX:
        return read_matrix(self, value);
    case BEVE_COMPLEX:
        return read_complex(self, value);
    default:
        break;
    }
    switch (header & BEVE_TYPE_MASK) {
    case BEVE_NUMBER:
        return read_number(self, header, value);
    case BEVE_OBJECT:
        return read_object(self, header, value);
    case BEVE_TYPED_ARRAY:
        return read_numbers(self, header, value);
    default:
        return refuse_header(self);
    }
}

static bool read_end(reader* self)
{
    self->at += self->at < self->end && *self->at == BEVE_DELIMITER;
    return self->at == self->end || refuse(self, "the file is damaged: there is more after its last value");
}

bool pni_is_beve(const char* data, size_t size)
{
    // A zero is more likely to start text in UTF-16 than a file that holds only null.
    return size > 0 && data[0] > BEVE_NULL && data[0] < '\t';
}

bool pni_beve_parse(const char* data, size_t size, pni_document* document, pn_error* error)
{
    *document = (pni_document){0};
    reader self = {
        .at = (const unsigned char*)data,
        .end = (const unsigned char*)data + size,
        .document = document,
        .texts = pni_arena_alloc(&document->arena, size),
        .values_left = size + SPARE_VALUES,
    };
    if (read_value(&self, &document->root) && read_end(&self)) {
        return true;
    }
    pni_document_free(document);
    return pni_fail_at(error, NULL, 0, "%s (byte %td)", self.refusal, (const char*)self.at - data);
}
