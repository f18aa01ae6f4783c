// A game's own fragment shaders, for a Sprite's `shader` or the window's `canvas_shader`. Each is a file of
// resources/shaders in GLSL 3.30 that defines one function:
//
//     uniform float amount;
//
//     vec4 effect(vec2 uv, vec4 color)
//     {
//         return sample_image(uv) * color + vec4(amount, amount, amount, 0.0);
//     }
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// One value that a Sprite gives to its shader.
typedef struct pn_uniform {
    char* name;
    pn_list value; ///< Of pn_float_item: as many numbers as its type has.
    char* image;   ///< For a sampler2D.
} pn_uniform;

/// For pn_list_add.
extern const pn_type pn_uniform_type;

/// Sets a uniform for all that the shader draws. The numbers are copied.
void pn_shader_set(pn_world* world, const char* shader, const char* uniform, const float* numbers,
                   size_t count);
void pn_shader_set_image(pn_world* world, const char* shader, const char* uniform, const char* image);

/// Sets one for this entity's Sprite alone, which then takes a draw call of its own.
void pn_sprite_set_uniform(pn_world* world, pn_entity entity, const char* uniform, const float* numbers,
                           size_t count);
void pn_sprite_set_uniform_image(pn_world* world, pn_entity entity, const char* uniform, const char* image);

PN_END_C
