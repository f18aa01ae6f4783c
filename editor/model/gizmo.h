// The handles that move, turn and scale the selection, and that reshape a widget: where they are, and what
// dragging one does.
#pragma once

#include "model/picking.h"

typedef enum ed_tool {
    ED_MOVE_TOOL,
    ED_ROTATE_TOOL,
    ED_SCALE_TOOL,
} ed_tool;

/// Earlier ones win where they overlap.
typedef enum ed_handle {
    ED_NO_HANDLE,

    ED_TOP_LEFT, ///< These eight are on a widget's rectangle.
    ED_TOP_RIGHT,
    ED_BOTTOM_LEFT,
    ED_BOTTOM_RIGHT,
    ED_TOP_EDGE,
    ED_BOTTOM_EDGE,
    ED_LEFT_EDGE,
    ED_RIGHT_EDGE,

    ED_CENTER,
    ED_PLANE_YZ,
    ED_PLANE_ZX,
    ED_PLANE_XY,
    ED_AXIS_X,
    ED_AXIS_Y,
    ED_AXIS_Z,
    ED_HANDLE_END,
} ed_handle;

typedef struct ed_gizmo {
    bool is_shown;
    ed_tool tool;
    ed_eye eye;
    pn_matrix frame; ///< At the middle of the selection, with axes of unit length.
    float size;      ///< Of an arm, in pixels.
    bool is_local;

    bool has_rectangle;  ///< One widget is selected, and is being moved.
    pn_matrix rectangle; ///< Takes the square from -1 to 1 to it.
} ed_gizmo;

/// Local axes are those of the last actor that was selected. Scaling always has them.
ed_gizmo ed_gizmo_of(const ed_scene* scene, const ed_eye* eye, ed_tool tool, bool is_local, float size);

/// In pixels: a line, a ring, or a square that is filled. Without points there is no such handle now.
typedef struct ed_figure {
    pn_vec2 points[49];
    size_t count;
    bool is_filled;
} ed_figure;

ed_figure ed_handle_figure(const ed_gizmo* gizmo, ed_handle handle);
ed_handle ed_handle_at(const ed_gizmo* gizmo, pn_vec2 pixel);

/// Such as "x" or "top left".
const char* ed_handle_name(ed_handle handle);

/// Of one on a rectangle: -1, 0 or 1 along each axis.
pn_vec2 ed_handle_side(ed_handle handle);

/// X, Y or Z of the frame, from 0.
pn_vec3 ed_gizmo_axis(const ed_gizmo* gizmo, int index);

// drag.c

/// It holds one step open. Starts as all zeros.
typedef struct ed_drag {
    ed_scene* scene; ///< NULL unless it is under way.
    ed_gizmo gizmo;  ///< As it began.
    ed_handle handle;
    pn_vec2 start, last;
    float angle;        ///< So far, with whole turns.
    float canvas_grain; ///< The metres in a pixel of the game's screen, if the actors are on that; or 0.
    PNI_ARRAY(struct ed_dragged) actors;
} ed_drag;

void ed_drag_begin(ed_drag* drag, ed_scene* scene, const ed_gizmo* gizmo, ed_handle handle, pn_vec2 pixel);

/// With a `step` above 0 it snaps: to that many metres, to 8 pixels on the game's screen, to 15 degrees, or
/// to tenths of the scale.
void ed_drag_to(ed_drag* drag, pn_vec2 pixel, float step);

/// Does nothing unless it is under way.
void ed_drag_end(ed_drag* drag, bool keeps);
