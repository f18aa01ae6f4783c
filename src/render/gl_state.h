// What all drawing with OpenGL starts from.
#pragma once

#include <stddef.h>

/// Sets all that the engine's drawing relies on, since a program's own OpenGL may have changed any of it.
void pni_gl_reset(void);

static inline const void* pni_gl_offset(size_t bytes)
{
    return (const void*)bytes; // NOLINT(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
}
