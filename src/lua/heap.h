// The allocator of a Lua state.
//
// Small blocks of one size lie side by side, so that a walk over many instances reads memory in order. They
// come from 4 GiB of addresses that start at a multiple of 4 GiB: Lua hashes a table or function by the low
// 32 bits of its address, so `pairs` visits such keys in the same order in every run.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct pni_heap pni_heap;

pni_heap* pni_heap_create(void);
void pni_heap_destroy(pni_heap* heap);

/// A number that stays with a block of 32 to 512 bytes, such as a table. That of a new block is 0. The
/// pointer is good until Lua next allocates.
uint32_t* pni_heap_note(pni_heap* heap, const void* block);
void pni_heap_forget_notes(pni_heap* heap);

/// A lua_Alloc.
void* pni_heap_resize(void* heap, void* block, size_t old_size, size_t new_size);
