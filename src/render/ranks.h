// Putting what is drawn in order.
#pragma once

#include "base/memory.h"

#include <string.h>

typedef struct pni_rank {
    uint64_t depth; ///< The sorting order, and then z.
    uint32_t serial;
    uint32_t item;
} pni_rank;

typedef PNI_ARRAY(pni_rank) pni_ranks;

/// By depth, and then by serial. Equal ones keep their order.
void pni_ranks_sort(pni_ranks* ranks);

/// Unsigned, in the same order.
static inline uint64_t pni_depth_of(int32_t sorting_order, float z)
{
    uint32_t bits;
    z += 0.0f; // which makes a negative zero positive
    memcpy(&bits, &z, sizeof bits);
    return (uint64_t)((uint32_t)sorting_order ^ 0x80000000u) << 32 |
           (bits >> 31 ? ~bits : bits ^ 0x80000000u);
}
