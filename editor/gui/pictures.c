#include "base/memory.h"
#include "gui/private.h"
#include "render/gl_state.h"

#include <epoxy/gl.h>

static PNI_ARRAY(GLuint) retired;

static void bind_texture(gui_picture* picture)
{
    pni_gl_reset();
    if (!picture->texture) {
        glGenTextures(1, &picture->texture);
    }
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

gui_picture gui_picture_create(int width, int height, const pn_color* pixels)
{
    gui_picture picture = {0};
    bind_texture(&picture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return picture;
}

void gui_picture_capture(gui_picture* picture, unsigned framebuffer, int width, int height)
{
    bind_texture(picture);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 0, 0, width, height, 0);
    picture->is_flipped = true;
}

void gui_picture_free(gui_picture* picture)
{
    if (picture->texture) {
        pni_push(retired, picture->texture);
    }
    *picture = (gui_picture){0};
}

void gui_pictures_collect(void)
{
    glDeleteTextures((GLsizei)retired.count, retired.items);
    retired.count = 0;
}
