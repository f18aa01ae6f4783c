// Angles, truncation, hashes, random numbers and products of colours.
#pragma once

#include "pinion/base.h"

#include <string.h>

#define PNI_PI 3.14159265359f

// Each constant is rounded to a float first. Existing games were tuned on exactly these products.
static inline float pni_radians(float degrees)
{
    return degrees * (PNI_PI / 180.0f);
}

static inline float pni_degrees(float radians)
{
    return radians * (180.0f / PNI_PI);
}

/// Truncates toward zero. Unlike a cast it takes any number: it saturates, and NaN gives 0.
static inline int32_t pni_truncate(double number)
{
    if (number > INT32_MIN && number < INT32_MAX) {
        return (int32_t)number;
    }
    if (number > 0) {
        return INT32_MAX;
    }
    return number < 0 ? INT32_MIN : 0;
}

#define PNI_HASH_START 0xcbf29ce484222325u

/// FNV-1a, carried on from `hash`.
static inline uint64_t pni_hash(uint64_t hash, const void* data, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t*)data)[i]) * 0x100000001b3u;
    }
    return hash;
}

/// SplitMix64. Any state is a good one.
static inline uint64_t pni_random(uint64_t* state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

/// A hash that takes a word at a time, and whose results may be added up.
static inline uint64_t pni_mix(uint64_t hash, uint64_t word)
{
    uint64_t state = hash * 0xd6e8feb86659fd93u + word;
    return pni_random(&state);
}

static inline uint64_t pni_mix_bytes(uint64_t hash, const void* data, size_t size)
{
    const uint8_t* bytes = data;
    for (uint64_t word; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = pni_mix(hash, word);
    }
    uint64_t rest = 1;
    while (size > 0) {
        rest = rest << 8 | bytes[--size];
    }
    return pni_mix(hash, rest);
}

/// NULL is "".
static inline uint64_t pni_mix_text(uint64_t hash, const char* text)
{
    return pni_mix_bytes(hash, text, text ? strlen(text) : 0);
}

/// Evenly spread from `from` to `to`, whichever is larger.
static inline float pni_random_between(uint64_t* state, float from, float to)
{
    return from == to ? from : from + (to - from) * ((float)(pni_random(state) >> 40) * 0x1p-24f);
}

static inline uint8_t pni_multiply_channel(uint8_t a, uint8_t b)
{
    return (uint8_t)(((unsigned)a * b + 127) / 255);
}

static inline pn_color pni_multiply_colors(pn_color a, pn_color b)
{
    return (pn_color){pni_multiply_channel(a.r, b.r), pni_multiply_channel(a.g, b.g),
                      pni_multiply_channel(a.b, b.b), pni_multiply_channel(a.a, b.a)};
}
