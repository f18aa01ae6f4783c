// Compiles stb's image code with the two formats that Pinion reads, and with a bound on its allocations:
// a PNG may hold far more compressed data than its header admits. They start as zeros, because a JPEG may
// use tables and pixels that it never gave.
#include "assets/stb.h"

#include <stdlib.h>

#define ALLOCATION_LIMIT ((size_t)1200 * 1024 * 1024)

#define STBI_MALLOC(size) ((size_t)(size) > ALLOCATION_LIMIT ? NULL : calloc(1, (size_t)(size)))
#define STBI_REALLOC_SIZED(block, old_size, size) grow(block, (size_t)(old_size), (size_t)(size))
#define STBI_FREE(block) free(block)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_WRITE_NO_STDIO

static void* grow(void* block, size_t old_size, size_t size)
{
    (void)old_size;
    return size > ALLOCATION_LIMIT ? NULL : realloc(block, size);
}

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

int pni_stb_info(const uint8_t* data, int size, int* width, int* height)
{
    return stbi_info_from_memory(data, size, width, height, NULL);
}

void* pni_stb_load(const uint8_t* data, int size, int* width, int* height)
{
    return stbi_load_from_memory(data, size, width, height, NULL, 4);
}

uint16_t* pni_stb_load_deep(const uint8_t* data, int size, int* width, int* height)
{
    return stbi_is_16_bit_from_memory(data, size)
               ? stbi_load_16_from_memory(data, size, width, height, NULL, 4)
               : NULL;
}

int pni_stb_write_png(void (*write)(void* context, void* data, int size), void* context, int width,
                      int height, const void* rgba)
{
    return stbi_write_png_to_func(write, context, width, height, 4, rgba, 0);
}
