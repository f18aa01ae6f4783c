#include "assets/mesh.h"
#include "pinion/window.h"
#include "view/private.h"

#include <math.h>

ed_view* ed_view_create(void)
{
    ed_view* view = pni_alloc(sizeof *view);
    *view = (ed_view){ED_DEFAULT_EYE, .has_grid = true, .has_outlines = true, .steps = {1, 1}};
    return view;
}

void ed_view_destroy(ed_view* view)
{
    if (view) {
        ed_drag_end(&view->drag, false);
        gui_picture_free(&view->picture);
        free(view);
    }
}

// Framing

static void frame_all(ed_view* view)
{
    view->framing = ED_FRAME_ALL;
}

void ed_view_frame_selection(ed_view* view)
{
    view->framing = ED_FRAME_SELECTION;
}

// With as much room again, for what is around it.
static pn_bounds box_around(const ed_stage* stage, pn_entity actor, size_t* budget)
{
    pn_bounds box;
    if (!ed_actor_box(stage, actor, budget, &box)) {
        box = (pn_bounds){0};
    }
    pn_vec3 room = pn_vec3_scale(pn_vec3_subtract(box.max, box.min), 0.25f);
    box = (pn_bounds){pn_vec3_subtract(box.min, room), pn_vec3_add(box.max, room)};
    return pni_bounds_moved(box, ed_stage_place(stage, actor));
}

static pn_bounds box_of_all(const ed_stage* stage, const ed_scene* scene)
{
    pn_bounds box;
    bool is_level = scene && scene->document->kind == ED_SCENE;
    bool has_any = is_level && stage->is_3d ? ed_stage_heart(stage, &box) : ed_stage_box(stage, &box);
    if (stage->is_3d) {
        const pn_bounds least = {{-2, -2, -2}, {2, 2, 2}};
        bool is_small = is_level && pn_vec3_length(pn_vec3_subtract(box.max, box.min)) < 4;
        return !has_any || is_small ? pni_bounds_joined(box, least) : box;
    }
    pn_vec2 size = pn_canvas_size(stage->world);
    pn_bounds canvas = pni_bounds_moved((pn_bounds){.max = {size.x, size.y, 0}}, stage->canvas);
    return !has_any || is_level ? pni_bounds_joined(box, canvas) : box;
}

static void frame(ed_view* view, const ed_stage* stage, const ed_scene* scene)
{
    ed_actors selection =
        scene && view->framing == ED_FRAME_SELECTION ? ed_shown_selection(scene) : (ed_actors){0};
    size_t budget = SIZE_MAX;
    pn_bounds box = ED_NO_BOUNDS;
    for (size_t i = 0; i < selection.count; i++) {
        box = pni_bounds_joined(box, box_around(stage, selection.items[i]->entity, &budget));
    }
    if (selection.count == 0) {
        box = box_of_all(stage, scene);
    }
    ed_eye_frame(&view->eye, box);
    view->framing = ED_FRAME_NOTHING;
    view->has_framed[stage->is_3d] = true;
}

static void choose_side(ed_view* view, pn_world* world)
{
    float pixels = ed_world_pixel_scale(world);
    view->steps[false] = pixels > 0 ? 16 / pixels : 0.5f;
    view->eye.is_3d = ed_world_is_3d(world);
    view->has_chosen = true;
}

// Drawing

// Makes the view's area the last widget. False if there is no room.
static bool open_area(ed_view* view, pn_world* world, const ed_scene* scene)
{
    pn_rect room = gui_room();
    if (room.size.x < 2 || room.size.y < 2) {
        return false;
    }
    view->eye.area = (pn_rect){{floorf(room.position.x), floorf(room.position.y)},
                               {floorf(room.size.x), floorf(room.size.y)}};
    ed_picture_prepare(view, world, scene ? scene->version : 0);
    if (view->framing || !view->has_framed[view->eye.is_3d]) {
        ed_stage stage = ed_stage_of(world, view->eye.is_3d);
        frame(view, &stage, scene);
    }
    gui_area("view", room.size);
    return true;
}

void ed_view_show(ed_view* view, pn_world* world)
{
    if (!view->has_chosen) {
        choose_side(view, world);
    }
    if (open_area(view, world, NULL)) {
        ed_view_navigate(view, true);
        if (gui_item_is_hovered() && gui_read_input().left.double_clicked) {
            frame_all(view);
            gui_wake();
        }
        ed_stage stage = ed_stage_of(world, view->eye.is_3d);
        ed_picture_draw(view, &stage, view->has_grid);
    }
}

static const struct {
    const char *icon, *tip, *keys;
} tools[] = {
    [ED_MOVE_TOOL] = {GUI_ICON_MOVE, "Move (W)", "W"},
    [ED_ROTATE_TOOL] = {GUI_ICON_ROTATE, "Rotate (E)", "E"},
    [ED_SCALE_TOOL] = {GUI_ICON_SCALE, "Scale (R)", "R"},
};

static void draw_bearing(ed_eye* eye)
{
    static const char* const names[] = {"Perspective", "Orthographic", "Top", "Front", "Side"};
    int bearing = (int)ed_eye_bearing(eye);
    gui_next_width(gui_points(124));
    if (gui_combo("Bearing", &bearing, names, ED_BEARING_END)) {
        ed_eye_set_bearing(eye, (ed_bearing)bearing);
    }
}

static void draw_step(ed_view* view, pn_world* world)
{
    float pixels = view->eye.is_3d ? 0 : ed_world_pixel_scale(world);
    float scale = pixels > 0 ? pixels : 1;
    float shown = view->steps[view->eye.is_3d] * scale;
    const char* unit = pixels > 0 ? "px" : "m";
    gui_next_width(gui_points(64));
    if (gui_float("Step", &shown, &(gui_number_def){.min = 0.001, .max = 1e4, .unit = unit})) {
        view->steps[view->eye.is_3d] = shown / scale;
    }
    gui_mark(unit, gui_item_rect());
    gui_tooltip("The step of the grid and of snapping");
}

static void draw_toolbar(ed_view* view, pn_world* world)
{
    pn_vec2 corner = gui_room().position;
    float margin = gui_points(3);
    gui_move_to(pn_vec2_add(corner, (pn_vec2){margin, margin}));
    for (int side = 0; side < 2; side++) {
        if (gui_button_sized(side ? "3D" : "2D", gui_points(36), view->eye.is_3d == side)) {
            view->eye.is_3d = side;
        }
        gui_same_line();
    }
    for (size_t i = 0; i < PNI_COUNT(tools); i++) {
        if (gui_tool_button(tools[i].icon, tools[i].tip, view->tool == i)) {
            view->tool = (ed_tool)i;
        }
        gui_same_line();
    }
    gui_toggle(GUI_ICON_MODEL, "Local axes (T)", &view->is_local);
    gui_same_line();
    gui_toggle(GUI_ICON_SNAP, "Snap (Y, or hold Ctrl)", &view->snaps);
    gui_same_line();
    draw_step(view, world);
    gui_same_line();
    gui_toggle(GUI_ICON_GRID, "Grid (G)", &view->has_grid);
    gui_same_line();
    gui_toggle(GUI_ICON_COLLIDER, "Outlines", &view->has_outlines);
    gui_same_line();
    view->eye.hides_screen ^= gui_tool_button(GUI_ICON_WIDGET, "Show the UI (U)", !view->eye.hides_screen);
    gui_same_line();
    if (gui_icon_button(GUI_ICON_FOCUS, "Frame the selection (F)")) {
        ed_view_frame_selection(view);
    }
    if (view->eye.is_3d) {
        gui_same_line();
        draw_bearing(&view->eye);
    }
    gui_move_to((pn_vec2){corner.x, corner.y + gui_row_height() + 2 * margin});
}

static void read_bearing_keys(ed_eye* eye)
{
    ed_bearing other = eye->is_orthographic ? ED_PERSPECTIVE : ED_ORTHOGRAPHIC;
    const struct {
        const char *key, *keypad;
        ed_bearing bearing;
    } keys[] = {{"7", "Keypad7", ED_FROM_TOP},
                {"1", "Keypad1", ED_FROM_FRONT},
                {"3", "Keypad3", ED_FROM_SIDE},
                {"5", "Keypad5", other}};
    for (size_t i = 0; i < PNI_COUNT(keys) && eye->is_3d; i++) {
        if (gui_shortcut(keys[i].key) || gui_shortcut(keys[i].keypad)) {
            ed_eye_set_bearing(eye, keys[i].bearing);
        }
    }
}

// While a button is down, the same keys fly the camera.
static void read_keys(ed_view* view)
{
    gui_input input = gui_read_input();
    if (!(gui_has_focus() || gui_is_under_mouse()) || input.left.is_down || input.right.is_down) {
        return;
    }
    for (size_t i = 0; i < PNI_COUNT(tools); i++) {
        view->tool = gui_shortcut(tools[i].keys) ? (ed_tool)i : view->tool;
    }
    read_bearing_keys(&view->eye);
    view->is_local ^= gui_shortcut("T");
    view->snaps ^= gui_shortcut("Y");
    view->has_grid ^= gui_shortcut("G");
    view->eye.hides_screen ^= gui_shortcut("U");
    if (gui_shortcut("F")) {
        ed_view_frame_selection(view);
    } else if (gui_shortcut("Shift+F")) {
        frame_all(view);
    }
}

static void draw_over(const ed_view* view, const ed_scene* scene, const ed_stage* stage, bool is_hovered)
{
    gui_input input = gui_read_input();
    ed_gizmo gizmo = ed_view_gizmo(view, scene);
    gui_push_clip(view->eye.area);
    ed_overlay_draw(view, scene, stage);
    ed_gizmo_draw(&gizmo, view->gesture ? view->pressed
                          : is_hovered  ? ed_handle_at(&gizmo, input.mouse)
                                        : ED_NO_HANDLE);
    if (view->gesture == ED_BOXING) {
        pn_vec2 way = pn_vec2_subtract(input.mouse, input.left.start);
        pn_rect box = {{fminf(input.mouse.x, input.left.start.x), fminf(input.mouse.y, input.left.start.y)},
                       {fabsf(way.x), fabsf(way.y)}};
        pn_color color = gui_ink_color(GUI_ACCENT);
        gui_draw_rect(box, color, 0, gui_points(1));
        color.a = 50;
        gui_draw_rect(box, color, 0, 0);
    }
    gui_pop_clip();
}

void ed_view_edit(ed_view* view, ed_editor* editor, ed_scene* scene)
{
    if (!view->has_chosen) {
        choose_side(view, scene->world);
    }
    read_keys(view);
    draw_toolbar(view, scene->world);
    if (!open_area(view, scene->world, scene)) {
        return;
    }
    bool is_hovered = gui_item_is_hovered();
    bool was_pressing = view->gesture == ED_PRESSING;
    ed_view_manipulate(view, scene);
    ed_view_navigate(view, false);
    ed_view_take_drop(view, scene);
    ed_actors selection = ed_shown_selection(scene);
    if (was_pressing && view->gesture == ED_IDLE && selection.count == 1) {
        ed_editor_ask(editor, (ed_request){ED_REVEAL_ACTOR, .actor = selection.items[0]});
    }
    ed_picture_prepare(view, scene->world, scene->version);
    ed_stage stage = ed_stage_of(scene->world, view->eye.is_3d);
    ed_picture_draw(view, &stage, view->has_grid);
    draw_over(view, scene, &stage, is_hovered);
    if (view->framing) {
        gui_wake();
    }
}
