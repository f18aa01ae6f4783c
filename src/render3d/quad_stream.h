// Draws one quad for each item of an array that changes from frame to frame.
#pragma once

#include "render3d/shot.h"

/// A member of the items. Its place in the list is its location in the shader.
typedef struct pni_quad_input {
    int floats; ///< From 1 to 4; or 0 for a pn_color.
    size_t offset;
} pni_quad_input;

typedef struct pni_quad_layout {
    size_t item_size;
    size_t count;
    pni_quad_input inputs[5];
} pni_quad_layout;

/// Starts as all zeros.
typedef struct pni_quad_stream {
    unsigned vertex_array, buffer;
    size_t used, capacity; ///< In bytes.
} pni_quad_stream;

/// With the program that is in use, and at least one item. The bits of gl_VertexID say which corner a vertex
/// is.
void pni_quad_stream_draw(pni_quad_stream* stream, pni_shot* shot, const pni_quad_layout* layout,
                          const void* items, size_t count);
void pni_quad_stream_free(pni_quad_stream* stream);
