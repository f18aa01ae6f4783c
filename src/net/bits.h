// Streams of bits, the low one of each byte first.
#pragma once

#include "base/memory.h"

#include <string.h>

enum {
    PNI_MOST_BITS = 56
};

/// Starts as all zeros, and is released with free(writer.data). Lower `bits` to take back what was written.
typedef struct pni_bit_writer {
    uint8_t* data;
    size_t capacity;
    size_t bits;
} pni_bit_writer;

/// A read past the end, or of what no writer gives, sets `failed`. All reads give zeros from then on.
typedef struct pni_bit_reader {
    const uint8_t* data;
    size_t size;
    size_t bits;
    bool failed;
} pni_bit_reader;

static inline pni_bit_reader pni_bits_of(const void* data, size_t size)
{
    return (pni_bit_reader){data, size};
}

static inline size_t pni_written(const pni_bit_writer* writer)
{
    return (writer->bits + 7) / 8;
}

/// 0 for 0.
static inline int pni_bit_length(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

/// Small numbers of either sign become small ones without.
static inline uint32_t pni_fold_sign(uint32_t value)
{
    return value << 1 ^ (0 - (value >> 31));
}

static inline uint32_t pni_unfold_sign(uint32_t value)
{
    return value >> 1 ^ (0 - (value & 1));
}

/// `value` must fit `count` bits, of which there may be PNI_MOST_BITS.
static inline void pni_put(pni_bit_writer* writer, uint64_t value, int count)
{
    size_t byte = writer->bits / 8;
    unsigned shift = writer->bits % 8;
    writer->bits += (size_t)count;
    if (byte + sizeof value > writer->capacity) {
        size_t capacity = writer->capacity;
        writer->data = pni_grow(writer->data, &capacity, byte + sizeof value, 1);
        writer->capacity = capacity;
    }
    uint8_t* to = writer->data + byte;
    uint64_t word = (shift ? to[0] & ((1u << shift) - 1) : 0) | value << shift;
    for (size_t i = 0; i < sizeof word; i++) {
        to[i] = (uint8_t)(word >> 8 * i);
    }
}

/// An exponential Golomb code: `order` + 1 bits for a value below 2^`order`, and two more for each doubling.
static inline void pni_put_number(pni_bit_writer* writer, uint32_t value, int order)
{
    uint64_t shifted = value + ((uint64_t)1 << order);
    int length = pni_bit_length(shifted >> 1);
    int lead = length - order + 1;
    uint64_t digits = shifted ^ (uint64_t)1 << length;
    if (lead + length <= PNI_MOST_BITS) {
        pni_put(writer, (2 * digits + 1) << (lead - 1), lead + length);
    } else {
        pni_put(writer, (uint64_t)1 << (lead - 1), lead);
        pni_put(writer, digits, length);
    }
}

/// For a value of any size: its length in 7 bits, and then its digits.
void pni_put_wide(pni_bit_writer* writer, uint64_t value);
void pni_put_real(pni_bit_writer* writer, float value);

/// Their number, and then the bytes.
void pni_put_bytes(pni_bit_writer* writer, const void* data, size_t size);
void pni_put_text(pni_bit_writer* writer, const char* text);

/// Fills the last byte with zeros.
void pni_put_padding(pni_bit_writer* writer);

uint64_t pni_get(pni_bit_reader* reader, int count);
uint32_t pni_get_number(pni_bit_reader* reader, int order);
uint64_t pni_get_wide(pni_bit_reader* reader);

/// One that is not finite fails.
float pni_get_real(pni_bit_reader* reader);

/// A number, which fails above `most`.
uint32_t pni_get_up_to(pni_bit_reader* reader, int order, uint32_t most);

/// How many things follow, each of which takes at least `bits`. It fails if they cannot all be there.
size_t pni_get_count(pni_bit_reader* reader, size_t bits);

/// The two halves of what pni_put_bytes has written.
size_t pni_get_size(pni_bit_reader* reader);
void pni_get_bytes(pni_bit_reader* reader, void* data, size_t size);

/// Never NULL. Text with a zero byte in it fails.
char* pni_get_text(pni_bit_reader* reader, pni_arena* arena);

/// Fails the reader unless the condition holds. Returns whether it is still good.
static inline bool pni_expect(pni_bit_reader* reader, bool condition)
{
    reader->failed |= !condition;
    return !reader->failed;
}

/// Whether it is good, and only padding is left.
bool pni_read_all(pni_bit_reader* reader);
