// How quads are drawn: their blend mode, their filter and their shader.
#pragma once

#include "render/program.h"
#include "scene/plane.h"

/// All zeros is the plain style.
typedef struct pni_style {
    pn_blend blend;
    bool linear;
    pni_asset* shader;
    const pn_list* uniforms; ///< Of pn_uniform, over the shader's shared ones; or NULL.
} pni_style;

typedef struct pni_styles {
    pn_world* world;
    pni_program plain[2];                   ///< Nearest, and linear once that has been needed.
    PNI_ARRAY(struct pni_effect) effects;   ///< By the index of their asset.
    PNI_ARRAY(struct pni_texture) textures; ///< Of samplers; likewise.
} pni_styles;

/// Close them even after a failure.
bool pni_styles_open(pni_styles* styles, pn_world* world, pn_error* error);
void pni_styles_close(pni_styles* styles);

/// Sets OpenGL's program, uniforms and blending. A shader that does not compile is reported once for each
/// version, and the plain one stands in. `turn` moves the quads that were drawn by hand.
void pni_styles_apply(pni_styles* styles, pni_style style, pn_vec2 canvas, const pni_affine* turn);
