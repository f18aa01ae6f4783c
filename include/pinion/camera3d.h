// What the canvas shows of the 3D world. The 2D world and the screen are drawn over it.
#pragma once

#include "pinion/transform.h"

PN_BEGIN_C

/// Camera3D, Light, Sky and Fog, and the drawing of meshes. It brings pn_mesh_plugin.
extern const pn_plugin pn_render3d_plugin;

/// Whether what is further away looks smaller.
typedef enum pn_projection {
    PN_PERSPECTIVE,
    PN_ORTHOGRAPHIC,
} pn_projection;

/// What becomes of light that is too bright for the screen.
typedef enum pn_tone_mapping {
    PN_TONE_NEUTRAL, ///< Colours below 0.8 stay as they are, and brighter ones ease toward white.
    PN_TONE_FILMIC,  ///< More contrast, and a longer shoulder.
    PN_TONE_NONE,    ///< Each channel is cut off at 1.
} pn_tone_mapping;

/// It looks along its entity's -Z, whatever the scale. A world that has none is seen from (0, 2, 6), toward
/// the origin.
typedef struct pn_camera3d {
    pn_projection projection;
    float fov;       ///< From the bottom of a perspective view to its top; 60 degrees.
    float size;      ///< The height of an orthographic view; 10 m.
    float near_clip; ///< 0.1 m.
    float far_clip;  ///< 1000 m.
    bool primary;    ///< True. Of several that are, the oldest gives the view.
    uint32_t mask;   ///< The layers that it shows; all.

    pn_entity target;      ///< Its entity is turned toward this as each tick ends.
    pn_vec3 target_offset; ///< Added to that point, along the axes of the world.

    float exposure; ///< Multiplies the light; 1.
    pn_tone_mapping tone_mapping;

    /// If set, it draws into the image of this name in each frame, and never gives the view.
    char* image;
    int32_t image_width, image_height; ///< 256.

    struct {
        uint32_t serial;
        bool disabled;
    } internal;
} pn_camera3d;

/// The component "Camera3D".
extern const pn_type pn_camera3d_type;

/// The entity whose Camera3D gives the view, or null.
pn_entity pn_camera3d_primary(pn_world* world);

/// No other camera stays primary.
void pn_camera3d_make_primary(pn_world* world, pn_entity entity);

// In these two, a null `camera` is whichever gives the view. Pixels are those of the canvas, as the mouse's
// position is, or else of the camera's image.

/// In the world.
typedef struct pn_ray3d {
    pn_vec3 origin;    ///< On the near clipping plane.
    pn_vec3 direction; ///< Of unit length.
} pn_ray3d;

/// The ray that the camera sees as this pixel.
pn_ray3d pn_camera3d_ray(pn_world* world, pn_entity camera, pn_vec2 pixel);

/// x and y are the pixel at which the point is seen. z is how far in front of the camera it lies, and unless
/// that is above 0, they mean nothing.
pn_vec3 pn_camera3d_project(pn_world* world, pn_entity camera, pn_vec3 point);

PN_END_C
