#include "render/batch.h"

#include "base/embedded.h"
#include "base/log.h"

#include <epoxy/gl.h>

/// The vertex shader, then the fragment shader.
extern const pni_embedded pni_quad_shaders[];

static bool attach_shader(GLuint program, GLenum stage, const pni_embedded* file, pn_error* error)
{
    const char* source = (const char*)file->data;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);

    GLint compiled = 0;
    char log[512] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled || pni_fail(error, "the graphics driver cannot compile %s: %s", file->name, log);
}

static bool link_program(GLuint program, pn_error* error)
{
    GLint linked = 0;
    char log[512] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || pni_fail(error, "the graphics driver cannot link the 2D shaders: %s", log);
}

static void describe(GLuint location, GLint count, GLenum type, size_t offset)
{
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, sizeof(pni_quad), (void*)offset);
    glVertexAttribDivisor(location, 1);
}

bool pni_batch_open(pni_batch* batch, pn_error* error)
{
    batch->quads = pni_resize(NULL, PNI_BATCH_QUADS * sizeof(pni_quad));
    glGenVertexArrays(1, &batch->vertex_array);
    glBindVertexArray(batch->vertex_array);
    glGenBuffers(1, &batch->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    describe(0, 4, GL_FLOAT, offsetof(pni_quad, pivot));
    describe(1, 3, GL_FLOAT, offsetof(pni_quad, size));
    describe(2, 4, GL_UNSIGNED_BYTE, offsetof(pni_quad, color));
    describe(3, 4, GL_UNSIGNED_SHORT, offsetof(pni_quad, texels.left));
    describe(4, 1, GL_UNSIGNED_INT, offsetof(pni_quad, texels.page));

    batch->program = glCreateProgram();
    return attach_shader(batch->program, GL_VERTEX_SHADER, &pni_quad_shaders[0], error) &&
           attach_shader(batch->program, GL_FRAGMENT_SHADER, &pni_quad_shaders[1], error) &&
           link_program(batch->program, error);
}

void pni_batch_close(pni_batch* batch)
{
    glDeleteProgram(batch->program);
    glDeleteBuffers(1, &batch->buffer);
    glDeleteVertexArrays(1, &batch->vertex_array);
    free(batch->quads);
}

void pni_batch_begin(pni_batch* batch, int width, int height)
{
    batch->draw_calls = batch->instances = 0;
    glViewport(0, 0, width, height);
    glUseProgram(batch->program);
    glUniform2f(glGetUniformLocation(batch->program, "canvas"), (float)width, (float)height);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void pni_batch_flush(pni_batch* batch)
{
    if (batch->count == 0) {
        return;
    }
    // New storage each time, so that the driver never waits for the draw before.
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(pni_quad)), batch->quads,
                 GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_2D_ARRAY, batch->texture);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
    batch->draw_calls++;
    batch->instances += batch->count;
    batch->count = 0;
}
