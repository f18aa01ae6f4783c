// Sines and cosines of degrees. Quarter turns are taken away before the change to radians, so they are exact.
#include "scene/matrix.h"

#include "base/system.h"

#include <string.h>

// Up to this many degrees, whole quarter turns can be taken away without rounding.
static const float largest_angle = 1e7f;

typedef struct sine_cosine {
    float sine, cosine;
} sine_cosine;

static uint32_t float_bits(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static float bits_float(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// It has no branch and calls no library, so a loop around it vectorises and every machine agrees.
static inline sine_cosine sine_cosine_of(float degrees)
{
    // A float of this size has no fraction: adding it rounds, and leaves the count in the lowest bits.
    const float rounder = 0x1.8p23f;
    float rounded = degrees * (1.0f / 90) + rounder;
    uint32_t quarters = float_bits(rounded);
    float x = (degrees - (rounded - rounder) * 90) * 0.017453292519943295f;

    // Within an eighth of a turn, these terms of the Taylor series fill a float.
    float square = x * x;
    float odd = -1.0f / 6 + square * (1.0f / 120 + square * (-1.0f / 5040 + square * (1.0f / 362880)));
    float even = -1.0f / 2 + square * (1.0f / 24 + square * (-1.0f / 720 + square * (1.0f / 40320)));
    uint32_t sine = float_bits(x + x * square * odd);
    uint32_t cosine = float_bits(1 + square * even);

    // Each quarter turn takes (sine, cosine) to (cosine, -sine).
    uint32_t swap = (sine ^ cosine) & (0u - (quarters & 1));
    return (sine_cosine){
        bits_float(sine ^ swap ^ (quarters & 2) << 30),
        bits_float(cosine ^ swap ^ ((quarters + 1) & 2) << 30),
    };
}

static inline void work_out(const float* restrict degrees, size_t count, float* restrict sines,
                            float* restrict cosines)
{
    int too_large = 0;
    for (size_t i = 0; i < count; i++) {
        sine_cosine both = sine_cosine_of(degrees[i]);
        sines[i] = both.sine;
        cosines[i] = both.cosine;
        too_large |= fabsf(degrees[i]) > largest_angle;
    }
    for (size_t i = 0; too_large && i < count; i++) {
        if (fabsf(degrees[i]) > largest_angle) {
            sine_cosine both = sine_cosine_of(fmodf(degrees[i], 360));
            sines[i] = both.sine;
            cosines[i] = both.cosine;
        }
    }
}

PNI_WITH_AVX2 static void work_out_wide(const float* restrict degrees, size_t count, float* restrict sines,
                                        float* restrict cosines)
{
    work_out(degrees, count, sines, cosines);
}

void pni_sines_cosines(const float* restrict degrees, size_t count, float* restrict sines,
                       float* restrict cosines)
{
    const size_t lanes = 8;
    if (count >= lanes && pni_cpu_has_avx2()) {
        work_out_wide(degrees, count, sines, cosines);
    } else {
        work_out(degrees, count, sines, cosines);
    }
}
