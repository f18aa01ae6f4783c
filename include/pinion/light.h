// Lights, the sky and fog. They come with pn_render3d_plugin.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Like the sun, a bulb or a torch.
typedef enum pn_light_kind {
    PN_LIGHT_DIRECTIONAL,
    PN_LIGHT_POINT,
    PN_LIGHT_SPOT,
} pn_light_kind;

/// It shines along its entity's -Z. A world without any, not even a disabled one, is lit by a default sun.
typedef struct pn_light {
    pn_light_kind kind;
    pn_color color;  ///< White.
    float intensity; ///< 1, at which a white surface that faces it, from close by, is white.
    float range;     ///< Of a point or spot light, which falls as (1 - (distance / range)^2)^2; 10 m.
    float angle;     ///< Across a spot light's cone; 60 degrees.
    float softness;  ///< The share of that angle over which it fades; 0.25.

    bool cast_shadows;     ///< True.
    int32_t shadow_size;   ///< Pixels a side of each of its maps; 0 for 1024, or 512 for a point light.
    int32_t cascades;      ///< Maps of a directional light, from near to far; 4.
    float shadow_distance; ///< Of the view that they cover; 0 for 50 m, each if it is orthographic.
    float shadow_bias;     ///< Multiplies how far from a surface its shadow is looked up; 1.

    struct {
        bool disabled;
    } internal;
} pn_light;

/// The component "Light".
extern const pn_type pn_light_type;

/// The background, the ambient light, and what shiny things reflect. Of several, the newest counts.
typedef struct pn_sky {
    pn_color top_color, horizon_color, ground_color;

    /// In place of the gradient: a panorama of 2:1, or six faces as a cross of 4:3 or in a row or column.
    char* image;
    pn_list faces; ///< Or six names of images: right, left, top, bottom, front and back.

    float brightness;       ///< 1.
    float ambient;          ///< Multiplies the light that it gives; 0.7.
    pn_color ambient_color; ///< That light is of this colour instead, by the share of its alpha; none.
    float sun_size;         ///< Of the first directional light's disc on a gradient; 2 degrees.
    bool visible;           ///< True. When false it only lights, and the window's background shows.

    struct {
        uint32_t serial;
        bool disabled;
    } internal;
} pn_sky;

/// The component "Sky".
extern const pn_type pn_sky_type;

/// How fog thickens with distance.
typedef enum pn_fog_kind {
    PN_FOG_LINEAR,
    PN_FOG_EXPONENTIAL,
    PN_FOG_EXPONENTIAL_SQUARED,
} pn_fog_kind;

/// Fades the 3D world with distance. Of several, the newest counts.
typedef struct pn_fog {
    pn_fog_kind kind;
    pn_color color; ///< That of a default sky's horizon. Its alpha is the most that it hides.
    float start;    ///< How far from the camera it begins; 0 m.
    float end;      ///< Where linear fog hides all; 100 m.
    float density;  ///< Of exponential fog; 0.02 a metre.
    float horizon;  ///< How far up the Sky it reaches; 10 degrees. With 0 it leaves the sky alone.

    struct {
        uint32_t serial;
        bool disabled;
    } internal;
} pn_fog;

/// The component "Fog".
extern const pn_type pn_fog_type;

PN_END_C
