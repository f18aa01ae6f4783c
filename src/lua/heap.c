#include "lua/heap.h"

#include "base/memory.h"
#include "base/system.h"

#include <string.h>

// Tells ASan of the blocks that are free, so that it sees a binding use a string that has been collected.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

#define SPAN ((size_t)1 << 32)

enum {
    GRAIN = 8,
    LARGEST_SMALL = 512,
    NOTED = 32, // the bytes to each note
    SLAB = 16 * 1024,
    COMMIT_STEP = 1024 * 1024,
};

typedef struct free_block {
    struct free_block* next;
} free_block;

typedef struct size_class {
    free_block* freed;
    char* fresh; // the unused part of its newest slab
    size_t fresh_size;
} size_class;

struct pni_heap {
    char* start;
    size_t used;
    size_class classes[LARGEST_SMALL / GRAIN + 1];
    PNI_ARRAY(uint32_t) notes;
};

pni_heap* pni_heap_create(void)
{
    pni_heap* heap = pni_alloc(sizeof *heap);
    heap->start = pni_addresses_reserve(SPAN);
    return heap;
}

void pni_heap_destroy(pni_heap* heap)
{
    ASAN_UNPOISON_MEMORY_REGION(heap->start, heap->used);
    pni_addresses_release(heap->start, SPAN);
    free(heap->notes.items);
    free(heap);
}

static size_t grains_in(size_t size)
{
    return (size + GRAIN - 1) / GRAIN;
}

static bool add_slab(pni_heap* heap, size_class* class)
{
    char* slab = heap->start + heap->used;
    if (heap->used == SPAN || (heap->used % COMMIT_STEP == 0 && !pni_addresses_commit(slab, COMMIT_STEP))) {
        return false;
    }
    heap->used += SLAB;
    class->fresh = slab;
    class->fresh_size = SLAB;
    return true;
}

static void* take(pni_heap* heap, size_t size)
{
    // The first block is the main thread, which can be a key too.
    if (heap->used == 0 && size <= SLAB) {
        return add_slab(heap, &(size_class){0}) ? heap->start : NULL;
    }
    if (size > LARGEST_SMALL) {
        return malloc(size);
    }
    size_class* class = &heap->classes[grains_in(size)];
    if (class->freed) {
        free_block* block = class->freed;
        ASAN_UNPOISON_MEMORY_REGION(block, grains_in(size) * GRAIN);
        class->freed = block->next;
        return block;
    }
    size = grains_in(size) * GRAIN;
    if (class->fresh_size < size && !add_slab(heap, class)) {
        return NULL;
    }
    class->fresh += size;
    class->fresh_size -= size;
    return class->fresh - size;
}

static size_t note_of(const pni_heap* heap, const void* block)
{
    return (size_t)((const char*)block - heap->start) / NOTED;
}

uint32_t* pni_heap_note(pni_heap* heap, const void* block)
{
    size_t wanted = heap->used / NOTED;
    if (heap->notes.count < wanted) {
        pni_reserve(heap->notes, wanted);
        memset(heap->notes.items + heap->notes.count, 0, (wanted - heap->notes.count) * sizeof(uint32_t));
        heap->notes.count = wanted;
    }
    return &heap->notes.items[note_of(heap, block)];
}

void pni_heap_forget_notes(pni_heap* heap)
{
    heap->notes.count = 0;
}

static void give_back(pni_heap* heap, void* block, size_t size)
{
    if (block == heap->start) {
        return;
    }
    if (size > LARGEST_SMALL) {
        free(block);
        return;
    }
    if (note_of(heap, block) < heap->notes.count) {
        heap->notes.items[note_of(heap, block)] = 0;
    }
    size_class* class = &heap->classes[grains_in(size)];
    ((free_block*)block)->next = class->freed;
    class->freed = block;
    ASAN_POISON_MEMORY_REGION(block, grains_in(size) * GRAIN);
}

void* pni_heap_resize(void* heap, void* block, size_t old_size, size_t new_size)
{
    if (!block) {
        return new_size > 0 ? take(heap, new_size) : NULL;
    }
    if (old_size > LARGEST_SMALL && new_size > LARGEST_SMALL) {
        return realloc(block, new_size);
    }
    void* moved = NULL;
    if (new_size > 0) {
        moved = take(heap, new_size);
        if (!moved) {
            return NULL;
        }
        memcpy(moved, block, PNI_MIN(old_size, new_size));
    }
    give_back(heap, block, old_size);
    return moved;
}
