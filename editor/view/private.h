// What the files of the view share.
#pragma once

#include "model/gizmo.h"
#include "view/view.h"

#define ED_BADGE_POINTS 11.0f ///< The radius of an icon.

typedef enum ed_framing {
    ED_FRAME_NOTHING,
    ED_FRAME_ALL,
    ED_FRAME_SELECTION,
} ed_framing;

/// What the left button is doing.
typedef enum ed_gesture {
    ED_IDLE,
    ED_PRESSING, ///< It may yet be a click.
    ED_BOXING,
    ED_DRAGGING,
} ed_gesture;

/// All that a picture depends on.
typedef struct ed_exposure {
    const pn_world* world;
    uint64_t version;
    uint32_t reloads;
    ed_eye eye;
    float grid_spacing;
} ed_exposure;

struct ed_view {
    ed_eye eye;
    bool has_chosen;    ///< Between 2D and 3D.
    bool has_framed[2]; ///< In each of those.
    ed_framing framing;

    ed_tool tool;
    bool is_local, snaps, has_grid, has_outlines;
    float steps[2]; ///< Of snapping, in 2D and in 3D.

    ed_gesture gesture;
    ed_handle pressed;
    bool is_double_click;
    ed_drag drag;

    gui_picture picture;
    ed_exposure exposed;
    double polled_at;
    pn_error failure; ///< Of the renderer.
};

// picture.c

/// Ticks the world if it has changed. `version` stands for its edits.
void ed_picture_prepare(ed_view* view, pn_world* world, uint64_t version);

/// Draws it into the eye's area, and renders it again first unless it is as it was.
void ed_picture_draw(ed_view* view, const ed_stage* stage, bool has_grid);

/// The power of ten, times the step, whose lines are far enough apart.
float ed_grid_spacing(const ed_view* view);

// overlay.c

void ed_overlay_draw(const ed_view* view, const ed_scene* scene, const ed_stage* stage);
void ed_gizmo_draw(const ed_gizmo* gizmo, ed_handle lit);

// gestures.c. The view's area is the last widget.

/// Where nothing is edited, the left button moves the camera too.
void ed_view_navigate(ed_view* view, bool takes_left);
void ed_view_manipulate(ed_view* view, ed_scene* scene);
void ed_view_take_drop(ed_view* view, ed_scene* scene);
ed_gizmo ed_view_gizmo(const ed_view* view, const ed_scene* scene);
