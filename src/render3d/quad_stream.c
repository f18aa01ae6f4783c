#include "render3d/quad_stream.h"

#include "render/gl_state.h"

#include <epoxy/gl.h>

static void create(pni_quad_stream* self, const pni_quad_layout* layout)
{
    glGenVertexArrays(1, &self->vertex_array);
    glGenBuffers(1, &self->buffer);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    for (GLuint i = 0; i < layout->count; i++) {
        pni_quad_input input = layout->inputs[i];
        bool is_color = input.floats == 0;
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
        glVertexAttribPointer(i, is_color ? 4 : input.floats, is_color ? GL_UNSIGNED_BYTE : GL_FLOAT,
                              is_color, (GLsizei)layout->item_size, pni_gl_offset(input.offset));
    }
}

void pni_quad_stream_draw(pni_quad_stream* self, pni_shot* shot, const pni_quad_layout* layout,
                          const void* items, size_t count)
{
    if (!self->vertex_array) {
        create(self, layout);
    }
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * layout->item_size), items, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    pni_shot_count(shot, count);
}

void pni_quad_stream_free(pni_quad_stream* self)
{
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->buffer);
}
