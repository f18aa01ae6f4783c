#define _GNU_SOURCE // for mremap

#include "base/blocks.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 * 1024 * 1024
};

static size_t whole_pages(size_t size)
{
    return (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

static void* checked(void* mapping)
{
    if (mapping == MAP_FAILED) {
        fputs("pinion: out of memory\n", stderr);
        exit(1);
    }
    return mapping;
}

// Maps a page too many, and trims both ends so that the rest starts on one.
static char* map_aligned(size_t size)
{
    char* mapping =
        checked(mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    size_t head = whole_pages((uintptr_t)mapping) - (uintptr_t)mapping;
    if (head > 0) {
        munmap(mapping, head);
    }
    munmap(mapping + head + size, HUGE_PAGE - head);
    return mapping + head;
}

void* pni_block_grow(void* block, size_t size, size_t new_size)
{
    if (new_size < HUGE_PAGE) {
        return pni_resize(block, new_size);
    }
    size_t length = whole_pages(new_size);
    char* larger = map_aligned(length);
    if (size >= HUGE_PAGE) {
        return checked(mremap(block, whole_pages(size), length, MREMAP_MAYMOVE | MREMAP_FIXED, larger));
    }
    madvise(larger, length, MADV_HUGEPAGE); // it stays with the mapping as that moves and grows
    if (block) {
        memcpy(larger, block, size);
        free(block);
    }
    return larger;
}

void pni_block_free(void* block, size_t size)
{
    if (size < HUGE_PAGE) {
        free(block);
    } else {
        munmap(block, whole_pages(size));
    }
}
