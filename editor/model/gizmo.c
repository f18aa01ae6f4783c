#include "model/gizmo.h"

#include "render3d/lens.h"
#include "scene/plane.h"

// As shares of an arm.
#define REACH 0.085f
#define KNOB 0.045f
#define HUB 0.085f

pn_vec3 ed_gizmo_axis(const ed_gizmo* gizmo, int index)
{
    const pn_vec3 axes[] = {gizmo->frame.x, gizmo->frame.y, gizmo->frame.z};
    return axes[index % 3];
}

static pn_matrix axes_of(pn_matrix place, bool is_3d)
{
    if (is_3d) {
        return pni_pose_toward((pn_vec3){0}, pn_vec3_scale(place.z, -1), place.y);
    }
    pn_vec2 right = pn_vec2_normalize((pn_vec2){place.x.x, place.x.y});
    return pn_vec2_length(right) > 0 ? (pn_matrix){{right.x, right.y, 0}, {-right.y, right.x, 0}, {0, 0, 1}}
                                     : PN_IDENTITY;
}

static void add_rectangle(ed_gizmo* self, const ed_stage* stage, pn_entity widget)
{
    pn_bounds box;
    self->has_rectangle =
        pn_has(stage->world, widget, &pn_layout_type) && ed_actor_box(stage, widget, &(size_t){0}, &box);
    if (self->has_rectangle) {
        self->rectangle = ed_stage_place(stage, widget);
        self->rectangle.x = pn_vec3_scale(self->rectangle.x, box.max.x);
        self->rectangle.y = pn_vec3_scale(self->rectangle.y, box.max.y);
    }
}

ed_gizmo ed_gizmo_of(const ed_scene* scene, const ed_eye* eye, ed_tool tool, bool is_local, float size)
{
    ed_gizmo self = {false, tool, *eye, PN_IDENTITY, size, is_local || tool == ED_SCALE_TOOL};
    ed_stage stage = ed_stage_of(scene->world, eye->is_3d);
    ed_actors selection = ed_shown_selection(scene);
    pn_vec3 sum = {0};
    pn_matrix last = PN_IDENTITY;
    size_t count = 0;
    for (size_t i = 0; i < selection.count; i++) {
        pn_entity entity = selection.items[i]->entity;
        if (pn_has(scene->world, entity, &pn_layout_type)
                ? !eye->is_3d
                : pn_has(scene->world, entity, &pn_transform_type)) {
            last = ed_stage_place(&stage, entity);
            sum = pn_vec3_add(sum, last.origin);
            count++;
        }
    }
    if (count == 0) {
        return self;
    }
    self.frame = self.is_local ? axes_of(last, eye->is_3d) : self.frame;
    self.frame.origin = pn_vec3_scale(sum, 1 / (float)count);
    self.is_shown = ed_eye_project(eye, self.frame.origin, &(pn_vec2){0});
    if (selection.count == 1 && tool == ED_MOVE_TOOL) {
        add_rectangle(&self, &stage, selection.items[0]->entity);
    }
    return self;
}

// Figures

// Adds the point that lies so many arms along an axis and the next.
static void add_point(ed_figure* figure, const ed_gizmo* gizmo, int axis, pn_vec2 arms)
{
    arms = pn_vec2_scale(arms, gizmo->size * ed_eye_grain(&gizmo->eye, gizmo->frame.origin));
    pn_vec3 way = pn_vec3_add(pn_vec3_scale(ed_gizmo_axis(gizmo, axis), arms.x),
                              pn_vec3_scale(ed_gizmo_axis(gizmo, axis + 1), arms.y));
    ed_eye_project(&gizmo->eye, pn_vec3_add(gizmo->frame.origin, way), &figure->points[figure->count++]);
}

static ed_figure square_at(const ed_gizmo* gizmo, pn_vec3 point, float share)
{
    pn_vec2 at;
    ed_eye_project(&gizmo->eye, point, &at);
    float half = share * gizmo->size;
    return (ed_figure){{{at.x - half, at.y - half},
                        {at.x + half, at.y - half},
                        {at.x + half, at.y + half},
                        {at.x - half, at.y + half}},
                       4,
                       true};
}

// 1 if the axis points at the eye or away from it, and 0 if it lies across the view.
static float facing(const ed_gizmo* gizmo, int axis)
{
    pn_vec2 pixel;
    ed_eye_project(&gizmo->eye, gizmo->frame.origin, &pixel);
    return fabsf(pn_vec3_dot(ed_gizmo_axis(gizmo, axis), ed_eye_ray(&gizmo->eye, pixel).direction));
}

static ed_figure axis_figure(const ed_gizmo* gizmo, int axis)
{
    ed_figure figure = {0};
    if (gizmo->tool == ED_ROTATE_TOOL && (gizmo->eye.is_3d || axis == 2)) {
        const size_t sides = PNI_COUNT(figure.points) - 1;
        for (size_t i = 0; i <= sides; i++) {
            add_point(&figure, gizmo, axis + 1,
                      pn_vec2_rotate((pn_vec2){0.85f, 0}, 360 * (float)i / (float)sides));
        }
    } else if (gizmo->tool != ED_ROTATE_TOOL && facing(gizmo, axis) < 0.98f) {
        add_point(&figure, gizmo, axis, (pn_vec2){2 * HUB, 0});
        add_point(&figure, gizmo, axis, (pn_vec2){1, 0});
    }
    return figure;
}

static ed_figure plane_figure(const ed_gizmo* gizmo, int normal)
{
    static const pn_vec2 corners[] = {{0.28f, 0.28f}, {0.5f, 0.28f}, {0.5f, 0.5f}, {0.28f, 0.5f}};
    ed_figure figure = {.is_filled = true};
    if (gizmo->tool == ED_MOVE_TOOL && gizmo->eye.is_3d && facing(gizmo, normal) > 0.15f) {
        for (size_t i = 0; i < PNI_COUNT(corners); i++) {
            add_point(&figure, gizmo, normal + 1, corners[i]);
        }
    }
    return figure;
}

static const struct {
    const char* name;
    pn_vec2 side;
} handles[] = {
    [ED_NO_HANDLE] = {""},
    [ED_TOP_LEFT] = {"top left", {-1, -1}},
    [ED_TOP_RIGHT] = {"top right", {1, -1}},
    [ED_BOTTOM_LEFT] = {"bottom left", {-1, 1}},
    [ED_BOTTOM_RIGHT] = {"bottom right", {1, 1}},
    [ED_TOP_EDGE] = {"top", {0, -1}},
    [ED_BOTTOM_EDGE] = {"bottom", {0, 1}},
    [ED_LEFT_EDGE] = {"left", {-1, 0}},
    [ED_RIGHT_EDGE] = {"right", {1, 0}},
    [ED_CENTER] = {"center"},
    [ED_PLANE_YZ] = {"yz"},
    [ED_PLANE_ZX] = {"zx"},
    [ED_PLANE_XY] = {"xy"},
    [ED_AXIS_X] = {"x"},
    [ED_AXIS_Y] = {"y"},
    [ED_AXIS_Z] = {"z"},
};

const char* ed_handle_name(ed_handle handle)
{
    return handles[handle].name;
}

pn_vec2 ed_handle_side(ed_handle handle)
{
    return handles[handle].side;
}

ed_figure ed_handle_figure(const ed_gizmo* gizmo, ed_handle handle)
{
    if (!gizmo->is_shown || gizmo->has_rectangle != (handle < ED_CENTER)) {
        return (ed_figure){0};
    }
    if (handle < ED_CENTER) {
        pn_vec2 side = ed_handle_side(handle);
        return square_at(gizmo, pn_matrix_point(gizmo->rectangle, (pn_vec3){side.x, side.y, 0}), KNOB);
    }
    if (handle == ED_CENTER) {
        return gizmo->tool == ED_ROTATE_TOOL ? (ed_figure){0} : square_at(gizmo, gizmo->frame.origin, HUB);
    }
    return handle < ED_AXIS_X ? plane_figure(gizmo, (int)(handle - ED_PLANE_YZ))
                              : axis_figure(gizmo, (int)(handle - ED_AXIS_X));
}

static float distance_to_figure(const ed_figure* figure, pn_vec2 pixel)
{
    float nearest = INFINITY;
    size_t turns = 0;
    for (size_t i = 0; i + !figure->is_filled < figure->count; i++) {
        pn_vec2 side = pn_vec2_subtract(figure->points[(i + 1) % figure->count], figure->points[i]);
        pn_vec2 arm = pn_vec2_subtract(pixel, figure->points[i]);
        float share = fminf(fmaxf(pn_vec2_dot(arm, side) / pn_vec2_dot(side, side), 0), 1);
        nearest = fminf(nearest, pn_vec2_length(pn_vec2_subtract(arm, pn_vec2_scale(side, share))));
        turns += pn_vec2_cross(side, arm) > 0;
    }
    return figure->is_filled && figure->count > 0 && turns % figure->count == 0 ? 0 : nearest;
}

ed_handle ed_handle_at(const ed_gizmo* gizmo, pn_vec2 pixel)
{
    ed_handle found = ED_NO_HANDLE;
    float nearest = REACH * gizmo->size;
    for (ed_handle handle = ED_NO_HANDLE + 1; handle < ED_HANDLE_END; handle++) {
        ed_figure figure = ed_handle_figure(gizmo, handle);
        float distance = distance_to_figure(&figure, pixel);
        if (distance < nearest) {
            nearest = distance;
            found = handle;
        }
    }
    return found;
}
