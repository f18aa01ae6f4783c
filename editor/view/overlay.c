// What the editor draws over the picture.
#include "model/outlines.h"
#include "pinion/window.h"
#include "scene/plane.h"
#include "view/private.h"

static const pn_color line_colors[] = {
    [ED_SOLID_LINE] = {40, 210, 120, 220},     [ED_TRIGGER_LINE] = {70, 190, 240, 200},
    [ED_LIGHT_LINE] = {255, 220, 110, 220},    [ED_CAMERA_LINE] = {190, 130, 255, 230},
    [ED_SELECTION_LINE] = {255, 150, 40, 255},
};

static pn_color faded(pn_color color, uint8_t alpha)
{
    color.a = alpha;
    return color;
}

static void draw_line(const ed_pen* pen, pn_vec3 from, pn_vec3 to)
{
    const ed_eye* eye = pen->context;
    pni_box seen = {eye->area.position, pn_vec2_add(eye->area.position, eye->area.size)};
    pn_vec2 ends[2];
    if (ed_eye_project_line(eye, from, to, ends) &&
        pni_boxes_overlap(seen, pni_box_add((pni_box){ends[0], ends[0]}, ends[1]))) {
        gui_draw_line(ends[0], ends[1], line_colors[pen->kind],
                      gui_points(pen->kind == ED_SELECTION_LINE ? 1.5f : 1));
    }
}

static void draw_grid_lines(const ed_view* view, bool is_upright)
{
    const ed_eye* eye = &view->eye;
    pn_vec2 least = eye->area.position;
    pn_vec2 most = pn_vec2_add(least, eye->area.size);
    float spacing = ed_grid_spacing(view);
    pn_vec3 corner = ed_eye_ray(eye, least).origin;
    float first = ceilf((is_upright ? corner.x : corner.y) / spacing);
    int count = (int)((is_upright ? eye->area.size.x : eye->area.size.y) / (spacing * eye->scale));
    for (int i = 0; i <= count; i++) {
        float index = first + (float)i;
        pn_vec2 at;
        ed_eye_project(eye, (pn_vec3){index * spacing, index * spacing, 0}, &at);
        at = (pn_vec2){floorf(at.x), floorf(at.y)};
        pn_color color = index == 0 ? faded(gui_ink_color(is_upright ? GUI_AXIS_Y : GUI_AXIS_X), 150)
                                    : (pn_color){128, 128, 128, fmodf(index, 10) == 0 ? 70 : 26};
        pn_rect line = is_upright ? (pn_rect){{at.x, least.y}, {1, most.y - least.y}}
                                  : (pn_rect){{least.x, at.y}, {most.x - least.x, 1}};
        gui_draw_rect(line, color, 0, 0);
    }
}

static void draw_badge(const ed_eye* eye, const ed_stage* stage, const ed_actor* actor)
{
    static const char* const icons[] = {
        [ED_PLAIN_BADGE] = GUI_ICON_ACTOR,        [ED_CAMERA_BADGE] = GUI_ICON_CAMERA,
        [ED_LIGHT_BADGE] = GUI_ICON_LIGHT,        [ED_SOUND_BADGE] = GUI_ICON_SOUND,
        [ED_PARTICLE_BADGE] = GUI_ICON_PARTICLES,
    };
    ed_badge badge = ed_badge_of(stage, actor->entity);
    pn_vec2 at;
    if (badge && ed_eye_project(eye, ed_stage_place(stage, actor->entity).origin, &at) &&
        gui_rect_contains(eye->area, at)) {
        gui_draw_circle(at, gui_points(ED_BADGE_POINTS), faded(gui_ink_color(GUI_BACKDROP), 190), 0);
        gui_draw_text(pn_vec2_subtract(at, pn_vec2_scale(gui_text_size(icons[badge]), 0.5f)),
                      actor->is_selected ? line_colors[ED_SELECTION_LINE] : gui_ink_color(GUI_TEXT),
                      icons[badge]);
    }
}

static void draw_selection(ed_pen pen, const ed_scene* scene, const ed_stage* stage)
{
    ed_actors selection = ed_shown_selection(scene);
    size_t budget = 2 * (size_t)ED_MOST_DECORATED;
    pen.kind = ED_SELECTION_LINE;
    for (size_t i = 0; i < selection.count; i++) {
        pn_bounds box;
        if (ed_actor_box(stage, selection.items[i]->entity, &budget, &box)) {
            pen.place = ed_stage_place(stage, selection.items[i]->entity);
            ed_trace_box(&pen, box);
        }
    }
}

void ed_overlay_draw(const ed_view* view, const ed_scene* scene, const ed_stage* stage)
{
    size_t edges_left = 20000;
    ed_pen pen = {draw_line, &view->eye, ED_CAMERA_LINE, stage->canvas, &edges_left};
    if (!stage->is_3d) {
        for (int i = 0; i < 2 && view->has_grid; i++) {
            draw_grid_lines(view, i);
        }
        pn_vec2 canvas = pn_canvas_size(stage->world);
        ed_trace_box(&pen, (pn_bounds){.max = {canvas.x, canvas.y, 0}});
    }
    ed_actors actors = ed_decorated_actors(scene);
    for (size_t i = 0; i < actors.count; i++) {
        const ed_actor* actor = actors.items[i];
        if (view->has_outlines || actor->is_selected) {
            ed_trace_actor(pen, stage, actor->entity, actor->is_selected);
        }
        draw_badge(&view->eye, stage, actor);
    }
    free(actors.items);
    draw_selection(pen, scene, stage);
}

// The gizmo

static pn_color color_of(ed_handle handle, bool is_lit)
{
    if (is_lit || handle <= ED_CENTER) {
        return is_lit                ? (pn_color){255, 235, 120, 255}
               : handle == ED_CENTER ? PN_WHITE
                                     : line_colors[ED_SELECTION_LINE];
    }
    return gui_ink_color((gui_ink)(GUI_AXIS_X + (handle - ED_PLANE_YZ) % 3));
}

static void draw_tip(const ed_gizmo* gizmo, const ed_figure* arm, pn_color color)
{
    pn_vec2 end = arm->points[1];
    pn_vec2 along = pn_vec2_scale(pn_vec2_normalize(pn_vec2_subtract(end, arm->points[0])), gui_points(5.5f));
    pn_vec2 across = {-along.y, along.x};
    pn_vec2 base = pn_vec2_subtract(end, pn_vec2_scale(along, 1.4f));
    pn_vec2 tip = pn_vec2_add(end, pn_vec2_scale(along, 0.6f));
    if (gizmo->tool == ED_MOVE_TOOL) {
        gui_draw_polygon(
            (pn_vec2[]){pn_vec2_subtract(base, across), pn_vec2_add(end, along), pn_vec2_add(base, across)},
            3, color, 0);
    } else {
        gui_draw_polygon((pn_vec2[]){pn_vec2_subtract(base, across), pn_vec2_subtract(tip, across),
                                     pn_vec2_add(tip, across), pn_vec2_add(base, across)},
                         4, color, 0);
    }
}

static void draw_handle(const ed_gizmo* gizmo, ed_handle handle, const ed_figure* figure, bool is_lit)
{
    pn_color color = color_of(handle, is_lit);
    pn_vec2 grip = figure->points[figure->count == 2 ? 1 : figure->count / 8];
    if (figure->is_filled) {
        gui_draw_polygon(figure->points, figure->count, faded(color, handle < ED_CENTER ? 255 : 110), 0);
        gui_draw_polygon(figure->points, figure->count,
                         handle <= ED_CENTER ? gui_ink_color(GUI_BACKDROP) : color, gui_points(1));
        grip = pn_vec2_scale(pn_vec2_add(figure->points[0], figure->points[2]), 0.5f);
    } else {
        gui_draw_path(figure->points, figure->count, (pn_color){.a = 90}, gui_points(4.5f));
        gui_draw_path(figure->points, figure->count, color, gui_points(2.5f));
    }
    if (figure->count == 2) {
        draw_tip(gizmo, figure, color);
    }
    gui_mark(ed_handle_name(handle), gui_rect_inset((pn_rect){grip}, -2));
}

void ed_gizmo_draw(const ed_gizmo* gizmo, ed_handle lit)
{
    gui_push_name("gizmo");
    for (ed_handle handle = ED_HANDLE_END - 1; handle > ED_NO_HANDLE; handle--) {
        ed_figure figure = ed_handle_figure(gizmo, handle);
        if (figure.count > 0) {
            draw_handle(gizmo, handle, &figure, handle == lit);
        }
    }
    gui_pop_name();
}
