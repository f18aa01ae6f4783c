#include "base/blocks.h"

#include "base/memory.h"

void* pni_block_grow(void* block, size_t size, size_t new_size)
{
    (void)size;
    return pni_resize(block, new_size);
}

void pni_block_free(void* block, size_t size)
{
    (void)size;
    free(block);
}
