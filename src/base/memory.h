// Allocation, growable arrays and arenas. Running out of memory ends the process with a message.
#pragma once

#include "pinion/base.h"

#include <stdarg.h>
#include <stdlib.h>

#define PNI_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PNI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PNI_MAX(a, b) ((a) > (b) ? (a) : (b))
#define PNI_CLAMP(value, low, high) PNI_MIN(PNI_MAX(value, low), high)

/// Starts to fetch what a loop will soon read. Any address will do.
#if defined(__GNUC__)
#define PNI_PREFETCH(address)                                                 \
    do {                                                                      \
        __builtin_prefetch(address);                                          \
        __asm__ volatile(""); /* or GCC drops a function that does no more */ \
    } while (0)
#else
#define PNI_PREFETCH(address) ((void)(address))
#endif

static inline void pni_prefetch_all(const void* start, size_t size)
{
    const size_t cache_line = 64;
    for (size_t byte = 0; byte < size; byte += cache_line) {
        PNI_PREFETCH((const char*)start + byte);
    }
}

/// Zeroed and never NULL. All of these are released with free.
void* pni_alloc(size_t size);
void* pni_resize(void* block, size_t size);
char* pni_copy_text(const char* text);
char* pni_copy_span(const char* text, size_t length);
char* pni_format(const char* format, ...) PN_PRINTF(1);
char* pni_format_list(const char* format, va_list arguments);

/// An array that starts as all zeros and is released with free(array.items).
#define PNI_ARRAY(type)  \
    struct {             \
        type* items;     \
        size_t count;    \
        size_t capacity; \
    }

void* pni_grow(void* items, size_t* capacity, size_t needed, size_t item_size);

#define pni_reserve(array, needed)                                                                   \
    ((needed) > (array).capacity ? (void)((array).items = pni_grow((array).items, &(array).capacity, \
                                                                   (needed), sizeof *(array).items)) \
                                 : (void)0)

#define pni_push(array, item) \
    (pni_reserve(array, (array).count + 1), (void)((array).items[(array).count++] = (item)))

void* pni_grow_zeroed(void* items, size_t* count, size_t* capacity, size_t needed, size_t item_size);

/// Makes its count at least `needed`. The new items are all zeros.
#define pni_extend(array, needed)                                                                   \
    ((needed) > (array).count                                                                       \
         ? (void)((array).items = pni_grow_zeroed((array).items, &(array).count, &(array).capacity, \
                                                  (needed), sizeof *(array).items))                 \
         : (void)0)

/// qsort that takes an empty array.
void pni_sort(void* items, size_t count, size_t item_size, int (*compare)(const void*, const void*));

/// Many small allocations that are released together. Starts as all zeros.
typedef struct pni_arena {
    struct pni_arena_block* block;
    size_t used;
} pni_arena;

/// Zeroed, and aligned for any type.
void* pni_arena_alloc(pni_arena* arena, size_t size);
char* pni_arena_text(pni_arena* arena, const char* text, size_t length);
void pni_arena_free(pni_arena* arena);
