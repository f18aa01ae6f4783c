// stb's image code under names of Pinion's own, so that a game can compile its own copy.
#pragma once

#include <stdint.h>

int pni_stb_info(const uint8_t* data, int size, int* width, int* height);

/// RGBA, or NULL. The caller frees it.
void* pni_stb_load(const uint8_t* data, int size, int* width, int* height);

/// The same for a file of 16 bits a channel; NULL for any other.
uint16_t* pni_stb_load_deep(const uint8_t* data, int size, int* width, int* height);

int pni_stb_write_png(void (*write)(void* context, void* data, int size), void* context, int width,
                      int height, const void* rgba);
