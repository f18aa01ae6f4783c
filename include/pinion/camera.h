// What the canvas shows of the 2D world: the view of the primary Camera2D, or without one, what is set here.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// The point of the world that is at the centre of the canvas. With a Camera2D, setting it only warns.
pn_vec2 pn_camera_position(const pn_world* world);
void pn_camera_set_position(pn_world* world, pn_vec2 position);

/// Above 1 is closer. Outside 0.0001 to 10000 nothing of the world is seen, and a warning says so.
float pn_camera_zoom(const pn_world* world);
void pn_camera_set_zoom(pn_world* world, float zoom);

/// Between pixels of the canvas, such as the mouse's position, and metres of the world. Shake is left out.
pn_vec2 pn_camera_to_world(const pn_world* world, pn_vec2 pixel);
pn_vec2 pn_camera_to_canvas(const pn_world* world, pn_vec2 point);

/// It looks at its target, or else at its own entity, and turns with that entity. The view moves once a tick,
/// after the physics. It comes with pn_sprite_plugin.
typedef struct pn_camera2d {
    float zoom;        ///< 1.
    bool primary;      ///< True. Of several that are, the oldest is used.
    pn_entity target;  ///< The camera's own transform then goes with the view.
    pn_vec2 offset;    ///< From what it looks at to the centre of the view.
    float smoothing;   ///< Seconds in which it covers about two thirds of the way; 0 for none.
    pn_vec2 dead_zone; ///< The size of a box about the centre, within which it does not follow.

    /// It shows nothing outside these. An axis on which they are equal is free.
    pn_vec2 bounds_min, bounds_max;

    float shake;       ///< How far the view strays now, in metres.
    float shake_decay; ///< Metres a second that `shake` loses; 0.5.

    struct {
        pn_vec2 center;
        pn_vec2 stray;
        uint32_t serial;
        uint16_t jumps;
        bool placed;
        bool disabled;
    } internal;
} pn_camera2d;

/// The component "Camera2D".
extern const pn_type pn_camera2d_type;

/// The entity whose Camera2D gives the view when this tick ends, or null.
pn_entity pn_camera2d_primary(pn_world* world);

/// No other camera stays primary.
void pn_camera2d_make_primary(pn_world* world, pn_entity entity);

/// Shakes by `strength` metres, dying away in `seconds`, unless it is shaking harder already.
void pn_camera2d_shake(pn_world* world, pn_entity entity, float strength, float seconds);

/// Its next move is not smoothed.
void pn_camera2d_snap(pn_world* world, pn_entity entity);

PN_END_C
