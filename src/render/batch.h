// Sends quads to OpenGL, in one call for as long as their texture stays the same.
#pragma once

#include "render/quad.h"

enum {
    PNI_BATCH_QUADS = 16384
};

typedef struct pni_batch {
    unsigned program;
    unsigned vertex_array;
    unsigned buffer;
    unsigned texture; ///< Of the waiting quads.
    pni_quad* quads;
    size_t count;

    /// Since pni_batch_begin.
    size_t draw_calls;
    size_t instances;
} pni_batch;

bool pni_batch_open(pni_batch* batch, pn_error* error);
void pni_batch_close(pni_batch* batch);

/// Sets up OpenGL for a framebuffer of this size, whose first row is the top of the picture.
void pni_batch_begin(pni_batch* batch, int width, int height);
void pni_batch_flush(pni_batch* batch);

/// Where the next quad goes. It is drawn if the caller then raises `count`, to PNI_BATCH_QUADS at most.
static inline pni_quad* pni_batch_next(pni_batch* batch, unsigned texture)
{
    if (batch->texture != texture || batch->count == PNI_BATCH_QUADS) {
        pni_batch_flush(batch);
        batch->texture = texture;
    }
    return &batch->quads[batch->count];
}
