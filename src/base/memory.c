#include "base/memory.h"

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

// A sanitizer sees only the ends of blocks, so the fuzzer's build gives each allocation its own.
#ifndef PNI_EXACT_ARENAS
#define PNI_EXACT_ARENAS 0
#endif

enum {
    FIRST_BLOCK_SIZE = 1024,
    LARGEST_BLOCK_SIZE = 1024 * 1024,
};

struct pni_arena_block {
    struct pni_arena_block* previous;
    size_t size;
    max_align_t data[];
};

static void* checked(void* block)
{
    if (!block) {
        fputs("pinion: out of memory\n", stderr);
        exit(1);
    }
    return block;
}

void* pni_alloc(size_t size)
{
    return checked(calloc(1, size ? size : 1));
}

void* pni_resize(void* block, size_t size)
{
    return checked(realloc(block, size ? size : 1));
}

char* pni_copy_span(const char* text, size_t length)
{
    char* copy = pni_resize(NULL, length + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char* pni_copy_text(const char* text)
{
    return pni_copy_span(text, strlen(text));
}

char* pni_format_list(const char* format, va_list arguments)
{
    va_list measuring;
    va_copy(measuring, arguments);
    int length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);

    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char* text = pni_alloc(size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char* pni_format(const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* text = pni_format_list(format, arguments);
    va_end(arguments);
    return text;
}

void* pni_grow(void* items, size_t* capacity, size_t needed, size_t item_size)
{
    *capacity = PNI_MAX(needed, *capacity < 2 ? 4 : *capacity * 2);
    return pni_resize(items, *capacity * item_size);
}

void* pni_grow_zeroed(void* items, size_t* count, size_t* capacity, size_t needed, size_t item_size)
{
    char* grown = needed > *capacity ? pni_grow(items, capacity, needed, item_size) : items;
    memset(grown + *count * item_size, 0, (needed - *count) * item_size);
    *count = needed;
    return grown;
}

void pni_sort(void* items, size_t count, size_t item_size, int (*compare)(const void*, const void*))
{
    // Most of the engine's lists are in order already.
    const char* bytes = items;
    for (size_t i = 1; i < count; i++) {
        if (compare(bytes + (i - 1) * item_size, bytes + i * item_size) > 0) {
            qsort(items, count, item_size, compare);
            return;
        }
    }
}

void* pni_arena_alloc(pni_arena* arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->block || size > arena->block->size - arena->used) {
        size_t usual = arena->block ? PNI_MIN(arena->block->size * 2, LARGEST_BLOCK_SIZE) : FIRST_BLOCK_SIZE;
        size_t block_size = PNI_EXACT_ARENAS ? size : PNI_MAX(size, usual);
        struct pni_arena_block* block = pni_alloc(sizeof *block + block_size);
        block->previous = arena->block;
        block->size = block_size;
        *arena = (pni_arena){.block = block};
    }
    void* memory = (char*)arena->block->data + arena->used;
    arena->used += size;
    return memory;
}

char* pni_arena_text(pni_arena* arena, const char* text, size_t length)
{
    return memcpy(pni_arena_alloc(arena, length + 1), text, length);
}

void pni_arena_free(pni_arena* arena)
{
    while (arena->block) {
        struct pni_arena_block* previous = arena->block->previous;
        free(arena->block);
        arena->block = previous;
    }
    arena->used = 0;
}
