#include "net/bits.h"

#include <math.h>

enum {
    LENGTH_BITS = 7,
    SIZE_ORDER = 3,
    HALF = 32,
};

void pni_put_wide(pni_bit_writer* writer, uint64_t value)
{
    int length = pni_bit_length(value);
    pni_put(writer, (uint64_t)length, LENGTH_BITS);
    pni_put(writer, value & UINT32_MAX, PNI_MIN(length, HALF));
    pni_put(writer, value >> HALF, PNI_MAX(length - HALF, 0));
}

void pni_put_real(pni_bit_writer* writer, float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    pni_put(writer, word, HALF);
}

void pni_put_bytes(pni_bit_writer* writer, const void* data, size_t size)
{
    pni_put_number(writer, (uint32_t)size, SIZE_ORDER);
    for (size_t i = 0; i < size; i++) {
        pni_put(writer, ((const uint8_t*)data)[i], 8);
    }
}

void pni_put_text(pni_bit_writer* writer, const char* text)
{
    pni_put_bytes(writer, text, text ? strlen(text) : 0);
}

void pni_put_padding(pni_bit_writer* writer)
{
    pni_put(writer, 0, (int)(8 * pni_written(writer) - writer->bits));
}

static size_t bits_left(const pni_bit_reader* reader)
{
    return 8 * reader->size - reader->bits;
}

uint64_t pni_get(pni_bit_reader* reader, int count)
{
    if (!pni_expect(reader, (size_t)count <= bits_left(reader))) {
        return 0;
    }
    size_t first = reader->bits / 8;
    uint64_t word = 0;
    for (size_t byte = first; 8 * byte < reader->bits + (size_t)count; byte++) {
        word |= (uint64_t)reader->data[byte] << 8 * (byte - first);
    }
    word >>= reader->bits % 8;
    reader->bits += (size_t)count;
    return word & (((uint64_t)1 << count) - 1);
}

uint32_t pni_get_number(pni_bit_reader* reader, int order)
{
    int length = order;
    while (!pni_get(reader, 1) && pni_expect(reader, length < HALF)) {
        length++;
    }
    uint64_t value = (pni_get(reader, length) | (uint64_t)1 << length) - ((uint64_t)1 << order);
    return pni_expect(reader, value <= UINT32_MAX) ? (uint32_t)value : 0;
}

uint64_t pni_get_wide(pni_bit_reader* reader)
{
    int length = (int)pni_get(reader, LENGTH_BITS);
    pni_expect(reader, length <= 2 * HALF);
    uint64_t low = pni_get(reader, PNI_MIN(length, HALF));
    return low | pni_get(reader, PNI_CLAMP(length - HALF, 0, HALF)) << HALF;
}

float pni_get_real(pni_bit_reader* reader)
{
    uint32_t word = (uint32_t)pni_get(reader, HALF);
    float value;
    memcpy(&value, &word, sizeof value);
    return pni_expect(reader, isfinite(value)) ? value : 0;
}

uint32_t pni_get_up_to(pni_bit_reader* reader, int order, uint32_t most)
{
    uint32_t value = pni_get_number(reader, order);
    return pni_expect(reader, value <= most) ? value : 0;
}

size_t pni_get_count(pni_bit_reader* reader, size_t bits)
{
    size_t count = pni_get_number(reader, 0);
    return pni_expect(reader, count <= bits_left(reader) / bits) ? count : 0;
}

size_t pni_get_size(pni_bit_reader* reader)
{
    size_t size = pni_get_number(reader, SIZE_ORDER);
    return pni_expect(reader, size <= bits_left(reader) / 8) ? size : 0;
}

void pni_get_bytes(pni_bit_reader* reader, void* data, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t*)data)[i] = (uint8_t)pni_get(reader, 8);
    }
}

char* pni_get_text(pni_bit_reader* reader, pni_arena* arena)
{
    size_t size = pni_get_size(reader);
    char* text = pni_arena_alloc(arena, size + 1);
    pni_get_bytes(reader, text, size);
    pni_expect(reader, strlen(text) == size);
    return text;
}

bool pni_read_all(pni_bit_reader* reader)
{
    return pni_expect(reader, bits_left(reader) < 8);
}
