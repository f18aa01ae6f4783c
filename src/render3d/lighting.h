// The lights that reach one camera's view, and the views from which their shadows are drawn. Nothing here
// knows OpenGL.
#pragma once

#include "render3d/lens.h"
#include "render3d/placer.h"

enum {
    PNI_MAX_LIGHTS = 32,
    PNI_MAX_SHADOW_MAPS = 48,
};

// These two are laid out as in shot.glsl.

typedef struct pni_lamp {
    pn_vec3 position;
    float falloff; ///< 1 over the square of its range; 0 for a directional light.
    pn_vec3 back;  ///< Against the way that it shines.
    int32_t kind;
    pn_vec3 color;
    float padding;
    float cone_scale, cone_offset; ///< Of the cosine of the angle from its axis.
    int32_t first_map, map_count;
} pni_lamp;

typedef struct pni_shadow_map {
    float matrix[16];
    pn_vec2 corner; ///< In the atlas, from 0 to 1.
    float side;     ///< Likewise.
    float bias;     ///< A texel's metres, at 1 m unless it is orthographic, times the light's bias.
} pni_shadow_map;

/// Starts as all zeros.
typedef struct pni_lighting {
    pni_lamp lamps[PNI_MAX_LIGHTS]; ///< The directional ones first, and then the nearest.
    size_t lamp_count;

    pni_frustum views[1 + PNI_MAX_SHADOW_MAPS]; ///< The camera's, and then one for each map.
    pni_shadow_map maps[PNI_MAX_SHADOW_MAPS];
    size_t map_count;
    int atlas_side; ///< In pixels.

    PNI_ARRAY(struct pni_candidate) candidates;
} pni_lighting;

/// The atlas gets no larger than `largest_atlas`; if need be, every map is made smaller.
void pni_lighting_arrange(pni_lighting* lighting, pni_placer3d* placer, pni_lens camera, int largest_atlas);
void pni_lighting_free(pni_lighting* lighting);
