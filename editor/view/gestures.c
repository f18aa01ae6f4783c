// What the mouse does in a view.
#include "model/placing.h"
#include "pinion/model.h"
#include "pinion/sprite.h"
#include "view/private.h"

#include <math.h>

// The camera

static float held(pn_key more, pn_key less)
{
    return (float)(gui_key_is_down(more) - gui_key_is_down(less));
}

static void fly(ed_eye* eye, const gui_input* input)
{
    pn_vec3 way = {held(PN_KEY_D, PN_KEY_A), held(PN_KEY_E, PN_KEY_Q), held(PN_KEY_S, PN_KEY_W)};
    if (input->motion.x != 0 || input->motion.y != 0) {
        ed_eye_look(eye, input->motion);
    }
    if (pn_vec3_length(way) > 0) {
        float speed = fmaxf(eye->distance, 2) * (input->shift ? 3 : 0.8f);
        ed_eye_fly(eye, pn_vec3_scale(pn_vec3_normalize(way), speed * input->seconds));
        gui_wake();
    }
}

void ed_view_navigate(ed_view* view, bool takes_left)
{
    gui_input input = gui_read_input();
    ed_eye* eye = &view->eye;
    if (view->gesture != ED_IDLE) {
        return;
    }
    if (gui_item_is_hovered() && input.wheel != 0) {
        ed_eye_zoom(eye, input.mouse, powf(1.2f, input.wheel));
    }
    // The motion of the frame of the press came before it.
    if (!gui_item_is_active() || gui_item_began()) {
        return;
    }
    if (input.right.is_down && eye->is_3d) {
        eye->is_orthographic ? ed_eye_pan(eye, input.motion) : fly(eye, &input);
    } else if (input.middle.is_down || input.right.is_down || takes_left || input.alt) {
        (eye->is_3d && !input.shift ? ed_eye_orbit : ed_eye_pan)(eye, input.motion);
    }
}

// The selection

ed_gizmo ed_view_gizmo(const ed_view* view, const ed_scene* scene)
{
    return ed_gizmo_of(scene, &view->eye, view->tool, view->is_local, gui_points(85));
}

static void click(const ed_view* view, ed_scene* scene, const gui_input* input, bool takes_part)
{
    ed_actor* actor = ed_pick(scene, &view->eye, input->mouse, gui_points(ED_BADGE_POINTS));
    actor = takes_part ? actor : ed_actor_whole(actor);
    if (input->shift || input->ctrl) {
        if (actor) {
            ed_select(actor, !actor->is_selected);
        }
    } else if (actor) {
        ed_select_only(actor);
    } else {
        ed_select_none(scene->project);
    }
}

static void begin_dragging(ed_view* view, ed_scene* scene, const gui_input* input)
{
    ed_gizmo gizmo = ed_view_gizmo(view, scene);
    if (!view->pressed && !view->eye.is_3d && !input->shift &&
        ed_selection_holds(scene, &view->eye, input->left.start)) {
        gizmo.tool = ED_MOVE_TOOL;
        view->pressed = ED_CENTER;
    }
    view->gesture = view->pressed && gizmo.is_shown ? ED_DRAGGING : ED_BOXING;
    if (view->gesture == ED_DRAGGING) {
        ed_drag_begin(&view->drag, scene, &gizmo, view->pressed, input->left.start);
    }
}

static void finish(ed_view* view, ed_scene* scene, const gui_input* input)
{
    if (view->gesture == ED_PRESSING) {
        // A click on the middle of the gizmo is meant for the actor below it.
        if (view->pressed == ED_NO_HANDLE || view->pressed == ED_CENTER) {
            click(view, scene, input, view->is_double_click);
        }
    } else if (view->gesture == ED_BOXING) {
        if (!input->shift && !input->ctrl) {
            ed_select_none(scene->project);
        }
        ed_select_within(scene, &view->eye, input->left.start, input->mouse);
    }
    ed_drag_end(&view->drag, true);
    view->gesture = ED_IDLE;
    gui_wake();
}

void ed_view_manipulate(ed_view* view, ed_scene* scene)
{
    gui_input input = gui_read_input();
    if (view->gesture == ED_IDLE && gui_item_began() && input.left.pressed && !input.alt) {
        ed_gizmo gizmo = ed_view_gizmo(view, scene);
        view->gesture = ED_PRESSING;
        view->pressed = ed_handle_at(&gizmo, input.mouse);
        view->is_double_click = input.left.double_clicked;
    }
    if (view->gesture == ED_IDLE) {
        return;
    }
    if (gui_shortcut("Escape") || gui_shortcut("Ctrl+Escape") || input.right.pressed) {
        ed_drag_end(&view->drag, false);
        view->gesture = ED_IDLE;
        return;
    }
    if (view->gesture == ED_PRESSING && input.left.has_dragged) {
        begin_dragging(view, scene, &input);
    }
    if (view->gesture == ED_DRAGGING && pn_vec2_length(pn_vec2_subtract(input.mouse, view->drag.last)) > 0) {
        ed_drag_to(&view->drag, input.mouse, view->snaps != input.ctrl ? view->steps[view->eye.is_3d] : 0);
    }
    if (!input.left.is_down) {
        finish(view, scene, &input);
    }
}

// Files

void ed_view_take_drop(ed_view* view, ed_scene* scene)
{
    const char* dragged = gui_dragged(ED_DRAG_FILE);
    const char* path = dragged && ed_file_is_placeable(dragged) ? gui_drop(ED_DRAG_FILE) : NULL;
    if (!path) {
        return;
    }
    ed_stage stage = ed_stage_of(scene->world, view->eye.is_3d);
    pn_vec3 point = ed_drop_point(&stage, &view->eye, gui_read_input().mouse);
    if (view->snaps) {
        float step = view->steps[stage.is_3d];
        point =
            (pn_vec3){roundf(point.x / step) * step, stage.is_3d ? point.y : roundf(point.y / step) * step,
                      roundf(point.z / step) * step};
    }
    const ed_actor* actor = ed_files_place(scene, (ed_spot){0}, path, &point);
    gui_take_focus();

    // It would seem to be lost on the side that is not shown.
    if (actor && (stage.is_3d ? pn_has(scene->world, actor->entity, &pn_sprite_type)
                              : pn_has(scene->world, actor->entity, &pn_model_type))) {
        view->eye.is_3d = !stage.is_3d;
        ed_view_frame_selection(view);
    }
}
