#include "render/target.h"

#include "base/memory.h"
#include "render/atlas.h"

#include <epoxy/gl.h>

static GLenum format_of(const pni_target* target)
{
    return target->is_3d ? GL_SRGB8_ALPHA8 : GL_RGBA8;
}

// The names stay, because a program may keep the texture's.
static void size_texture(pni_target* target)
{
    if (!target->texture) {
        glGenTextures(1, &target->texture);
        glGenFramebuffers(1, &target->framebuffer);
    }
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format_of(target), target->size.width, target->size.height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

// To the framebuffer that is bound.
static GLuint add_buffer(const pni_target* target, GLenum attachment, GLenum format)
{
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->sampled ? PNI_MIN(target->samples, most) : 0,
                                     format, target->size.width, target->size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static void add_samples(pni_target* target)
{
    glGenFramebuffers(1, &target->sampled);
    glBindFramebuffer(GL_FRAMEBUFFER, target->sampled);
    target->sample_buffer = add_buffer(target, GL_COLOR_ATTACHMENT0, format_of(target));
}

static void drop_buffers(pni_target* target)
{
    glDeleteFramebuffers(1, &target->sampled);
    glDeleteRenderbuffers(1, &target->sample_buffer);
    glDeleteRenderbuffers(1, &target->depth_buffer);
    target->sampled = target->sample_buffer = target->depth_buffer = 0;
}

static void drop_copy(pni_target* target)
{
    glDeleteTextures(1, &target->copy);
    target->copy = 0;
}

void pni_target_fit(pni_target* target, pni_size size, int samples)
{
    if (target->size.width == size.width && target->size.height == size.height &&
        target->samples == samples) {
        return;
    }
    target->size = size;
    target->samples = samples;
    size_texture(target);
    drop_buffers(target);
    drop_copy(target);
    if (samples > 1) {
        add_samples(target);
    }
    if (target->is_3d) {
        target->depth_buffer = add_buffer(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    }
}

void pni_target_free(pni_target* target)
{
    drop_buffers(target);
    drop_copy(target);
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
}

void pni_target_resolve(const pni_target* target)
{
    if (target->sampled) {
        pni_size size = target->size;
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target->sampled);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
        glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
}

unsigned pni_target_copy(pni_target* target)
{
    if (!target->copy) {
        target->copy = pni_pages_create(target->size.width, target->size.height, 1);
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, target->copy);
    glCopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, 0, 0, target->size.width, target->size.height);
    return target->copy;
}
