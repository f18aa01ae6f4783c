// The world through the game's renderer.
#include "base/system.h"
#include "render/renderer.h"
#include "render/settings.h"
#include "render3d/camera3d.h"
#include "render3d/viewpoint.h"
#include "view/private.h"

void ed_view_poll(ed_view* view, pn_world* world)
{
    const double interval = 0.5;
    if (pni_now() - view->polled_at > interval) {
        view->polled_at = pni_now();
        uint32_t before = pni_assets_reloads(world);
        pni_assets_poll(world);
        if (pni_assets_reloads(world) != before) {
            gui_wake();
        }
    }
}

void ed_picture_prepare(ed_view* view, pn_world* world, uint64_t version)
{
    ed_view_poll(view, world);
    ed_exposure* last = &view->exposed;
    bool is_new = last->world != world || pn_world_ticks(world) == 0;
    if (!is_new && last->version == version && last->reloads == pni_assets_reloads(world)) {
        return;
    }
    // What one tick brings, such as the nodes of a model, may load only in the next.
    for (int i = 0; i <= is_new; i++) {
        pn_world_tick(world);
    }
    *last = (ed_exposure){world, version, pni_assets_reloads(world)};
}

float ed_grid_spacing(const ed_view* view)
{
    const ed_eye* eye = &view->eye;
    float least = gui_points(eye->is_3d ? 14 : 9) * ed_eye_grain(eye, eye->target);
    float step = view->steps[eye->is_3d];
    return step * powf(10, fmaxf(ceilf(log10f(least / step)), 0));
}

// Each half of a line fades out from the middle.
static void add_grid_line(pni_marks* marks, pn_vec3 middle, pn_vec3 half, pn_color color)
{
    pn_color clear = {color.r, color.g, color.b, 0};
    float width = gui_points(1) * gui_pixel_density();
    pni_push(*marks, ((pni_mark){middle, color, pn_vec3_add(middle, half), clear, width}));
    pni_push(*marks, ((pni_mark){middle, color, pn_vec3_subtract(middle, half), clear, width}));
}

static pn_color grid_color(float index, float nearness, gui_ink axis)
{
    pn_color color = index == 0 ? gui_ink_color(axis) : (pn_color){150, 150, 150};
    color.a = (uint8_t)(nearness * (index == 0 ? 250.0f : fmodf(index, 10) == 0 ? 170.0f : 70.0f));
    return color;
}

// It is the ground, unless that is seen from its edge. It lies a little back, so that a floor there hides it
// cleanly.
static pni_marks trace_grid(const ed_view* view)
{
    static const pn_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const int lines = 50;
    const ed_eye* eye = &view->eye;
    ed_bearing bearing = ed_eye_bearing(eye);
    int normal = bearing == ED_FROM_SIDE ? 0 : bearing == ED_FROM_FRONT ? 2 : 1;
    float spacing = ed_grid_spacing(view);
    pn_vec3 middle =
        pn_vec3_subtract(eye->target, pn_vec3_scale(axes[normal], pn_vec3_dot(eye->target, axes[normal]) +
                                                                      eye->distance / 1000));
    pni_marks marks = {0};
    for (int turn = 1; turn <= 2; turn++) {
        int along = (normal + turn) % 3;
        pn_vec3 across = axes[(normal + 3 - turn) % 3];
        float at = pn_vec3_dot(middle, across);
        for (int i = -lines; i <= lines; i++) {
            float index = roundf(at / spacing) + (float)i;
            add_grid_line(&marks, pn_vec3_add(middle, pn_vec3_scale(across, index * spacing - at)),
                          pn_vec3_scale(axes[along], spacing * (float)lines),
                          grid_color(index, 1 - (float)abs(i) / (float)lines, (gui_ink)(GUI_AXIS_X + along)));
        }
    }
    return marks;
}

// With the game's exposure and tone mapping.
static pni_viewpoint3d solid_viewpoint(const ed_view* view, pn_world* world, bool has_grid)
{
    pn_camera3d camera = pni_camera3d_of(world, pn_camera3d_primary(world));
    camera.projection = view->eye.is_orthographic ? PN_ORTHOGRAPHIC : PN_PERSPECTIVE;
    camera.size = ed_eye_grain(&view->eye, view->eye.target) * view->eye.area.size.y;
    camera.fov = ED_EYE_FOV;
    camera.near_clip = ed_eye_near(&view->eye);
    camera.far_clip = ed_eye_far(&view->eye);
    camera.mask = UINT32_MAX;
    return (pni_viewpoint3d){camera, ed_eye_place(&view->eye), has_grid ? trace_grid(view) : (pni_marks){0}};
}

static void render(ed_view* view, const ed_stage* stage, bool has_grid)
{
    const ed_eye* eye = &view->eye;
    float density = gui_pixel_density();
    pn_vec2 corner;
    ed_eye_project(eye, stage->canvas.origin, &corner);
    pni_viewpoint3d solid = eye->is_3d ? solid_viewpoint(view, stage->world, has_grid) : (pni_viewpoint3d){0};
    pni_viewpoint viewpoint = {
        .size = {(int)ceilf(eye->area.size.x * density), (int)ceilf(eye->area.size.y * density)},
        .camera = {eye->center, eye->scale * density / pni_settings_of(stage->world)->pixels_per_meter},
        .canvas_corner = pn_vec2_scale(pn_vec2_subtract(corner, eye->area.position), density),
        .canvas_scale = eye->hides_screen ? 0 : stage->canvas.x.x * eye->scale * density,
        .solid = eye->is_3d ? &solid : NULL,
    };
    unsigned framebuffer = pni_renderer_draw_from(stage->world, &viewpoint);
    gui_picture_capture(&view->picture, framebuffer, viewpoint.size.width, viewpoint.size.height);
    view->picture.is_flipped = false;
    free(solid.marks.items);
}

static bool is_same_eye(const ed_eye* a, const ed_eye* b)
{
    const size_t first = offsetof(ed_eye, area);
    return a->is_3d == b->is_3d && a->hides_screen == b->hides_screen &&
           a->is_orthographic == b->is_orthographic &&
           memcmp((const char*)a + first, (const char*)b + first, sizeof *a - first) == 0;
}

void ed_picture_draw(ed_view* view, const ed_stage* stage, bool has_grid)
{
    if (view->failure.message[0] ||
        (!pni_drawing_of(stage->world)->has_renderer && !pni_renderer_open(stage->world, &view->failure))) {
        gui_draw_label(view->eye.area, 0.5f, gui_ink_color(GUI_ERROR), view->failure.message);
        return;
    }
    ed_exposure* last = &view->exposed;
    float spacing = has_grid && view->eye.is_3d ? ed_grid_spacing(view) : 0;
    if (!is_same_eye(&last->eye, &view->eye) || last->grid_spacing != spacing) {
        render(view, stage, has_grid);
        last->eye = view->eye;
        last->grid_spacing = spacing;
    }
    gui_draw_picture(view->picture, view->eye.area, PN_WHITE);
}
