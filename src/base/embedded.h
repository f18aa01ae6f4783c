// Files that the build compiles into the engine; see cmake/Embed.cmake.
#pragma once

#include <stddef.h>

typedef struct pni_embedded {
    const char* name;
    const unsigned char* data; ///< Followed by a zero byte that is not counted.
    size_t size;
} pni_embedded;
