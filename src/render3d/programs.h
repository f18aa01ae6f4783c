// The shaders of 3D. Each variant is built when it is first used.
#pragma once

#include "base/map.h"
#include "pinion/world.h"

enum {
    PNI_MAX_FEATURES = 16,
    PNI_FEATURE_DEPTH = 1 << PNI_MAX_FEATURES, ///< Defines DEPTH_ONLY: the view is a shadow map.
    PNI_FEATURE_SHADOWS = 2 << PNI_MAX_FEATURES,
};

/// Its address is its identity. Both stages follow shot.glsl, and the fragment stage shading.glsl too.
typedef struct pni_shader3d {
    const char *vertex, *fragment;          ///< Names of files in shaders/, which CMakeLists.txt lists.
    const char* features[PNI_MAX_FEATURES]; ///< Names of macros.
} pni_shader3d;

/// Starts as all zeros.
typedef struct pni_programs {
    pni_map variants;
    const struct pni_variant* current;
    const float* matrix; ///< That the current one was given.
} pni_programs;

/// See pni_shot_use. `matrix` is the shader's `view_matrix`.
unsigned pni_programs_use(pni_programs* programs, pn_world* world, const pni_shader3d* shader,
                          uint32_t features, const float* matrix);

/// Call it when another program may be in use, or a matrix has changed.
void pni_programs_forget(pni_programs* programs);
void pni_programs_free(pni_programs* programs);
