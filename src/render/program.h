// The OpenGL programs that draw quads: the engine's own, and those around a game's shaders.
#pragma once

#include "assets/assets.h"

typedef struct pni_program_uniform {
    char* name;
    int location;
    unsigned type;
    int length;     ///< Of an array; otherwise 1.
    size_t numbers; ///< In all. A sampler has none.
    float* initial; ///< What the shader itself gives it.
} pni_program_uniform;

typedef struct pni_program {
    unsigned name;                           ///< 0 if it could not be built.
    int canvas, turn, premultiply;           ///< Locations.
    PNI_ARRAY(pni_program_uniform) uniforms; ///< The game's own.
} pni_program;

/// Each stage is a list of texts that ends with NULL. 0 on failure.
unsigned pni_program_link(const char* const* vertex, const char* const* fragment, pn_error* error);

/// `effect` is the text of a game's shader, or NULL. An error has its line there, and no file.
bool pni_program_build(pni_program* program, const char* effect, bool linear, pn_error* error);

/// Leaves it all zeros.
void pni_program_free(pni_program* program);

/// Sets a uniform of the program that is in use.
void pni_program_set(const pni_program_uniform* uniform, const float* numbers);
