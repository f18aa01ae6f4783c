#include "render/batch.h"

#include "render/gl_state.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>

static void describe(GLuint location, GLint count, GLenum type, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, sizeof(pni_quad),
                          pni_gl_offset(offset));
    glVertexAttribDivisor(location, 1);
}

// OpenGL 3.3 cannot start a draw at a later instance, so the attributes move instead.
static void describe_quads(size_t first)
{
    size_t base = first * sizeof(pni_quad);
    describe(0, 4, GL_FLOAT, base + offsetof(pni_quad, pivot));
    describe(1, 3, GL_FLOAT, base + offsetof(pni_quad, size));
    describe(2, 4, GL_UNSIGNED_BYTE, base + offsetof(pni_quad, color));
    describe(3, 4, GL_UNSIGNED_SHORT, base + offsetof(pni_quad, texels.left));
    describe(4, 2, GL_UNSIGNED_SHORT, base + offsetof(pni_quad, texels.page));
    describe(5, 1, GL_FLOAT, base + offsetof(pni_quad, last));
}

void pni_batch_open(pni_batch* batch)
{
    glGenVertexArrays(1, &batch->vertex_array);
    glBindVertexArray(batch->vertex_array);
    glGenBuffers(1, &batch->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
}

void pni_batch_close(pni_batch* batch)
{

    glDeleteBuffers(1, &batch->buffer);
    glDeleteVertexArrays(1, &batch->vertex_array);
    for (int i = 0; i < PNI_SEGMENTS; i++) {
        glDeleteSync(batch->fences[i]);
    }
}

void pni_batch_begin(pni_batch* batch)
{
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
}

static void enter_next_segment(pni_batch* batch)
{
    const GLuint64 patience = 10000000000; // nanoseconds
    size_t segment = batch->first / PNI_SEGMENT_QUADS;
    batch->fences[segment - 1] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    segment %= PNI_SEGMENTS;
    if (batch->fences[segment]) {
        glClientWaitSync(batch->fences[segment], GL_SYNC_FLUSH_COMMANDS_BIT, patience);
        glDeleteSync(batch->fences[segment]);
        batch->fences[segment] = NULL;
    }
    batch->first = segment * PNI_SEGMENT_QUADS;
}

void pni_batch_flush(pni_batch* batch)
{
    if (!batch->quads) {
        return;
    }
    size_t count = batch->count;
    glFlushMappedBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(count * sizeof(pni_quad)));
    glUnmapBuffer(GL_ARRAY_BUFFER);
    batch->quads = NULL;
    batch->count = batch->capacity = 0;
    if (count == 0) {
        return;
    }
    describe_quads(batch->first);
    glBindTexture(GL_TEXTURE_2D_ARRAY, batch->texture);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    batch->draw_calls++;
    batch->instances += count;

    // Leaving a segment that is over half full keeps an ordinary frame from being split in two.
    size_t room = PNI_SEGMENT_QUADS - batch->first % PNI_SEGMENT_QUADS - count;
    batch->first += count;
    if (room < PNI_SEGMENT_QUADS / 2) {
        batch->first += room;
        enter_next_segment(batch);
    }
}

void pni_batch_restart(pni_batch* batch, unsigned texture)
{
    pni_batch_flush(batch);
    if (!batch->has_ring) {
        glBufferData(GL_ARRAY_BUFFER, sizeof(pni_quad[PNI_SEGMENTS][PNI_SEGMENT_QUADS]), NULL,
                     GL_STREAM_DRAW);
        batch->has_ring = true;
    }
    batch->texture = texture;
    batch->capacity = PNI_SEGMENT_QUADS - batch->first % PNI_SEGMENT_QUADS;
    batch->quads = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)(batch->first * sizeof(pni_quad)),
                                    (GLsizeiptr)(batch->capacity * sizeof(pni_quad)),
                                    GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    if (!batch->quads) {
        fputs("pinion: the graphics driver is out of memory\n", stderr);
        exit(1);
    }
}
