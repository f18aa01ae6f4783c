// The allocator of a Lua state.
//
// Small blocks of one size lie side by side, so that a walk over many instances reads memory in order. They
// come from 4 GiB of addresses that start at a multiple of 4 GiB: Lua hashes a table or function by the low
// 32 bits of its address, so `pairs` visits such keys in the same order in every run.
#pragma once

#include <stddef.h>

typedef struct pni_heap pni_heap;

pni_heap* pni_heap_create(void);
void pni_heap_destroy(pni_heap* heap);

/// A lua_Alloc.
void* pni_heap_resize(void* heap, void* block, size_t old_size, size_t new_size);
