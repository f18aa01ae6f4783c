// Sends quads to OpenGL, in one call for as long as their texture stays the same.
#pragma once

#include "render/quad.h"

// Quads are written straight into a ring of the driver's memory. A segment is used again only when the GPU
// has passed its fence, so no storage is ever thrown away.
enum {
    PNI_SEGMENT_QUADS = 32768,
    PNI_SEGMENTS = 4,
};

typedef struct pni_batch {

    unsigned vertex_array;
    unsigned buffer;
    unsigned texture; ///< Of the waiting quads.
    bool has_ring;    ///< It takes no memory until the first quad.
    void* fences[PNI_SEGMENTS];
    size_t first;    ///< The place of `quads` in the ring.
    pni_quad* quads; ///< Mapped for writing only, or NULL.
    size_t count;
    size_t capacity;

    /// Since the owner last cleared them.
    size_t draw_calls;
    size_t instances;
} pni_batch;

void pni_batch_open(pni_batch* batch);
void pni_batch_close(pni_batch* batch);

/// Binds its buffers.
void pni_batch_begin(pni_batch* batch);
void pni_batch_flush(pni_batch* batch);

/// Flushes, and maps room for at least one quad.
void pni_batch_restart(pni_batch* batch, unsigned texture);

/// Where the next quad goes. It is drawn if the caller then raises `count`, to `capacity` at most.
static inline pni_quad* pni_batch_next(pni_batch* batch, unsigned texture)
{
    if (batch->texture != texture || batch->count == batch->capacity) {
        pni_batch_restart(batch, texture);
    }
    return &batch->quads[batch->count];
}
