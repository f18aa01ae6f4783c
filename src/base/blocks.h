// Memory for arrays that may grow to millions of items. A large block lies on huge pages, which take far
// fewer faults to fill and fewer misses to read at random, and it grows without being copied.
#pragma once

#include "pinion/base.h"

/// realloc for a block that only grows. It starts as NULL, of size 0. Failure ends the process with a
/// message.
void* pni_block_grow(void* block, size_t size, size_t new_size);

void pni_block_free(void* block, size_t size);
