#include "render/gl_state.h"

#include "base/memory.h"

#include <epoxy/gl.h>

void pni_gl_reset(void)
{
    const GLenum unused[] = {
        GL_DEPTH_TEST,         GL_STENCIL_TEST,   GL_SCISSOR_TEST,     GL_CULL_FACE,
        GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE};
    for (size_t i = 0; i < PNI_COUNT(unused); i++) {
        glDisable(unused[i]);
    }
    const GLenum offsets[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                              GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES,  GL_PACK_ROW_LENGTH,
                              GL_PACK_SKIP_PIXELS,  GL_PACK_SKIP_ROWS};
    for (size_t i = 0; i < PNI_COUNT(offsets); i++) {
        glPixelStorei(offsets[i], 0);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_MULTISAMPLE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}
