#include "render3d/quad_stream.h"

#include "render/gl_state.h"

#include <epoxy/gl.h>

enum {
    LEAST_CAPACITY = 1 << 18
};

// Each draw takes bytes that no earlier one reads, so none waits for the GPU. A full buffer is given up
// whole.
static void* map_room(pni_quad_stream* self, size_t size)
{
    GLbitfield access = GL_MAP_UNSYNCHRONIZED_BIT;
    if (size > self->capacity) {
        self->capacity = PNI_MAX(size + size / 4, (size_t)LEAST_CAPACITY);
        self->used = 0;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)self->capacity, NULL, GL_STREAM_DRAW);
    } else if (self->used + size > self->capacity) {
        self->used = 0;
        access = GL_MAP_INVALIDATE_BUFFER_BIT;
    }
    return glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)self->used, (GLsizeiptr)size,
                            GL_MAP_WRITE_BIT | access);
}

static void point_at(const pni_quad_layout* layout, size_t start)
{
    for (GLuint i = 0; i < layout->count; i++) {
        pni_quad_input input = layout->inputs[i];
        bool is_color = input.floats == 0;
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
        glVertexAttribPointer(i, is_color ? 4 : input.floats, is_color ? GL_UNSIGNED_BYTE : GL_FLOAT,
                              is_color, (GLsizei)layout->item_size, pni_gl_offset(start + input.offset));
    }
}

void pni_quad_stream_draw(pni_quad_stream* self, pni_shot* shot, const pni_quad_layout* layout,
                          const void* items, size_t count)
{
    if (!self->vertex_array) {
        glGenVertexArrays(1, &self->vertex_array);
        glGenBuffers(1, &self->buffer);
    }
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    size_t size = count * layout->item_size;
    void* room = map_room(self, size);
    if (!room) {
        pn_log(shot->world, PN_LOG_ERROR, "the graphics card has no memory for %zu particles or lines",
               count);
        return;
    }
    memcpy(room, items, size);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    point_at(layout, self->used);
    self->used += size;
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    pni_shot_count(shot, count);
}

void pni_quad_stream_free(pni_quad_stream* self)
{
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->buffer);
}
