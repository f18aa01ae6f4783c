// The editor's own camera. A *pixel* here is a place in the window.
#pragma once

#include "pinion/camera3d.h"
#include "pinion/mesh.h"
#include "pinion/ui.h"

#define ED_EYE_FOV 55.0f

/// It keeps its 2D and its 3D place apart.
typedef struct ed_eye {
    bool is_3d;
    bool hides_screen;    ///< What is on the game's screen is neither drawn nor picked.
    bool is_orthographic; ///< In 3D. It sees as much as it otherwise does at its target, and behind itself
                          ///< too.
    pn_rect area;

    pn_vec2 center;
    float scale; ///< Pixels in a metre.

    pn_vec3 target; ///< About which it orbits.
    float yaw, pitch, distance;
} ed_eye;

#define ED_DEFAULT_EYE ((ed_eye){.scale = 100, .yaw = 30, .pitch = -30, .distance = 10})

/// Of the 3D camera, which looks along its -Z.
pn_matrix ed_eye_place(const ed_eye* eye);
float ed_eye_near(const ed_eye* eye);
float ed_eye_far(const ed_eye* eye);

typedef enum ed_bearing {
    ED_PERSPECTIVE,
    ED_ORTHOGRAPHIC, ///< From anywhere. The rest are so too.
    ED_FROM_TOP,
    ED_FROM_FRONT,
    ED_FROM_SIDE,
    ED_BEARING_END,
} ed_bearing;

ed_bearing ed_eye_bearing(const ed_eye* eye);
void ed_eye_set_bearing(ed_eye* eye, ed_bearing bearing);

/// False for a point behind it.
bool ed_eye_project(const ed_eye* eye, pn_vec3 point, pn_vec2* pixel);

/// The part of a line that lies in front of it; false if none does.
bool ed_eye_project_line(const ed_eye* eye, pn_vec3 from, pn_vec3 to, pn_vec2 pixels[2]);

/// In 2D it starts at a z of 0, and runs along +Z.
pn_ray3d ed_eye_ray(const ed_eye* eye, pn_vec2 pixel);

/// Where the pixel shows a plane; false if it does not.
bool ed_eye_meet(const ed_eye* eye, pn_vec2 pixel, pn_vec3 on_plane, pn_vec3 normal, pn_vec3* point);

/// The metres that a pixel covers at a point.
float ed_eye_grain(const ed_eye* eye, pn_vec3 point);

/// What it shows follows the mouse's motion.
void ed_eye_pan(ed_eye* eye, pn_vec2 motion);

/// Above 1 is closer. What is at the pixel stays there.
void ed_eye_zoom(ed_eye* eye, pn_vec2 pixel, float factor);

/// Both by the mouse's motion: about its target, and about itself.
void ed_eye_orbit(ed_eye* eye, pn_vec2 motion);
void ed_eye_look(ed_eye* eye, pn_vec2 motion);

/// Metres along its own axes.
void ed_eye_fly(ed_eye* eye, pn_vec3 way);

/// A box without size is only centred.
void ed_eye_frame(ed_eye* eye, pn_bounds box);
