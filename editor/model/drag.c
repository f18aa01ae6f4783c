// Each move is worked out from how things were when the drag began, so that no error adds up.
#include "ecs/field.h"
#include "geometry/cuboid.h"
#include "model/commands.h"
#include "model/gizmo.h"
#include "render/sprite.h"
#include "scene/stage.h"
#include "ui/ui.h"

#define DEGREES_PER_RADIAN 57.29578f
#define SNAP_DEGREES 15.0f
#define SNAP_FACTOR 0.1f
#define SNAP_PIXELS 8.0f

typedef struct ed_dragged {
    ed_actor* actor;
    pn_pose pose;
    pn_pose shown; // if it `is_unwritten`
    bool is_unwritten;
    pn_vec3 origin;       // on the stage
    pn_matrix into_above; // from the stage to the space of its transform

    bool is_widget, is_contained;
    pn_layout layout;
    pn_vec2 size;
} dragged;

static float snapped(float value, float step)
{
    return step > 0 ? roundf(value / step) * step : value;
}

// Beginning and ending

static void take(ed_drag* self, const ed_stage* stage, ed_actor* actor)
{
    pn_world* world = stage->world;
    const pn_transform* own = pn_get(world, actor->entity, &pn_transform_type);
    const pn_layout* layout = pn_get(world, actor->entity, &pn_layout_type);
    const pni_widget* widget = layout ? pni_widget_at(pni_ui_of(world), actor->entity) : NULL;
    dragged one = {actor, .origin = ed_stage_place(stage, actor->entity).origin};
    if (!own || (widget && stage->is_3d) ||
        !pn_matrix_invert(ed_stage_above(stage, actor->entity), &one.into_above)) {
        return;
    }
    one.pose = (pn_pose){own->position, own->rotation, own->scale};
    if (widget) {
        const pni_widget* parent = pni_widget_parent(pni_ui_of(world), widget);
        one.is_widget = true;
        one.is_contained = parent && parent->is_container;
        one.layout = *layout;
        one.size = widget->size;
    }
    self->canvas_grain = pni_is_on_screen(world, actor->entity) ? stage->canvas.x.x : 0;
    pni_push(self->actors, one);
}

void ed_drag_begin(ed_drag* self, ed_scene* scene, const ed_gizmo* gizmo, ed_handle handle, pn_vec2 pixel)
{
    static const char* const labels[] = {"Move", "Rotate", "Scale"};
    *self = (ed_drag){scene, *gizmo, handle, pixel, pixel};
    ed_stage stage = ed_stage_of(scene->world, gizmo->eye.is_3d);
    ed_actors actors = ed_actors_topmost(scene->project->selection.items, scene->project->selection.count);
    for (size_t i = 0; i < actors.count; i++) {
        take(self, &stage, actors.items[i]);
    }
    free(actors.items);
    ed_begin(scene->project, handle < ED_CENTER ? "Resize" : labels[gizmo->tool]);
}

// Those beyond the sample move only in the world for now.
static void set_pose(const ed_drag* self, size_t index, pn_pose pose)
{
    dragged* one = &self->actors.items[index];
    pn_world* world = self->scene->world;
    pn_transform* own = pn_get(world, one->actor->entity, &pn_transform_type);
    if (index < ED_SAMPLE_SIZE || !own) {
        ed_actor_set_pose(one->actor, pose);
        return;
    }
    one->shown = pose;
    one->is_unwritten = true;
    own->position = pose.position;
    own->rotation = pose.rotation;
    own->scale = pose.scale;
    own->internal.jumps++;
    pni_note_edit(world, one->actor->entity);
    self->scene->version++;
}

static void settle(const dragged* one, bool keeps)
{
    if (one->is_unwritten) {
        ed_entry_note_change(one->actor->entry);
    }
    if (one->is_unwritten && keeps) {
        ed_actor_set_pose(one->actor, one->shown);
    }
}

void ed_drag_end(ed_drag* self, bool keeps)
{
    if (self->scene) {
        for (size_t i = 0; i < self->actors.count; i++) {
            settle(&self->actors.items[i], keeps);
        }
        keeps ? ed_end(self->scene->project) : ed_cancel(self->scene->project);
        free(self->actors.items);
        *self = (ed_drag){0};
    }
}

// Widgets

// Moves the two edges along an axis.
static void shift_edges(const dragged* one, pn_layout* layout, pni_axis axis, float least, float most)
{
    float anchor;
    bool is_pinned = pni_layout_is_pinned(&one->layout, axis, &anchor);
    if (most != least && (is_pinned || one->is_contained)) {
        *pni_axis_of(&layout->size, axis) = roundf(pni_along(one->size, axis) + most - least);
    }
    if (one->is_contained || (least == 0 && most == 0)) {
        return;
    }
    float* from = pni_axis_of(&layout->offset_min, axis);
    float* to = pni_axis_of(&layout->offset_max, axis);
    *from += is_pinned ? least + anchor * (most - least) : least;
    *to = is_pinned ? *from : *to + most;
}

// A widget may have its Layout from another of its components. The caller frees the key.
static char* layout_key(ed_actor* actor)
{
    char* key = NULL;
    ed_sheet sheet = ed_sheet_open(actor);
    for (size_t i = 0; i < sheet.components.count && !key; i++) {
        if (sheet.components.items[i].type == &pn_layout_type) {
            key = pni_copy_text(sheet.components.items[i].key);
        }
    }
    ed_sheet_close(&sheet);
    return key ? key : ed_component_add(actor, pn_layout_type.name, NULL);
}

static void reshape(const dragged* one, pn_vec2 least, pn_vec2 most)
{
    static const char* const names[] = {"offset_min", "offset_max", "size"};
    pn_layout layout = one->layout;
    shift_edges(one, &layout, PNI_X, least.x, most.x);
    shift_edges(one, &layout, PNI_Y, least.y, most.y);
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        const pn_field* field = pni_field_find(&pn_layout_type, names[i]);
        const char* now = pn_get(one->actor->scene->world, one->actor->entity, &pn_layout_type);
        if (now && memcmp(now + field->offset, (const char*)&layout + field->offset, sizeof(pn_vec2)) != 0) {
            char* key = layout_key(one->actor);
            ed_actor_set_field(one->actor, key, &pn_layout_type, field, &layout);
            free(key);
        }
    }
}

static pn_vec2 whole_pixels(const dragged* one, pn_vec3 way)
{
    way = pn_matrix_vector(one->into_above, way);
    return (pn_vec2){roundf(way.x), roundf(way.y)};
}

static void resize(const dragged* one, pn_vec2 side, pn_vec3 way)
{
    pn_vec2 pixels = whole_pixels(one, way);
    pn_vec2 growth = {fmaxf(pixels.x * side.x, ceilf(1 - one->size.x)),
                      fmaxf(pixels.y * side.y, ceilf(1 - one->size.y))};
    reshape(one, (pn_vec2){side.x < 0 ? -growth.x : 0, side.y < 0 ? -growth.y : 0},
            (pn_vec2){side.x > 0 ? growth.x : 0, side.y > 0 ? growth.y : 0});
}

// Moving

static pn_vec3 toward_pivot(const ed_gizmo* gizmo)
{
    pn_vec2 pixel;
    ed_eye_project(&gizmo->eye, gizmo->frame.origin, &pixel);
    return ed_eye_ray(&gizmo->eye, pixel).direction;
}

// Of the plane in which the mouse moves. For an axis, it is the one through that which best faces the eye.
static pn_vec3 normal_for(const ed_gizmo* gizmo, ed_handle handle)
{
    pn_vec3 sight = toward_pivot(gizmo);
    if (handle >= ED_AXIS_X) {
        pn_vec3 axis = ed_gizmo_axis(gizmo, (int)(handle - ED_AXIS_X));
        return pn_vec3_normalize(pn_vec3_cross(axis, pn_vec3_cross(sight, axis)));
    }
    return handle > ED_CENTER ? ed_gizmo_axis(gizmo, (int)(handle - ED_PLANE_YZ)) : sight;
}

static bool frees_axis(const ed_drag* self, int axis)
{
    if (self->handle >= ED_AXIS_X) {
        return axis == (int)(self->handle - ED_AXIS_X);
    }
    return self->handle > ED_CENTER ? axis != (int)(self->handle - ED_PLANE_YZ)
                                    : axis < 2 || self->gizmo.eye.is_3d;
}

// False while the mouse is beyond the horizon.
static bool find_way(const ed_drag* self, pn_vec2 pixel, float step, pn_vec3* way)
{
    const ed_gizmo* gizmo = &self->gizmo;
    pn_vec3 normal = normal_for(gizmo, self->handle);
    pn_vec3 from, to;
    if (!ed_eye_meet(&gizmo->eye, self->start, gizmo->frame.origin, normal, &from) ||
        !ed_eye_meet(&gizmo->eye, pixel, gizmo->frame.origin, normal, &to)) {
        return false;
    }
    bool is_on_grid = !gizmo->is_local && self->canvas_grain == 0;
    step = step > 0 && self->canvas_grain > 0 ? SNAP_PIXELS * self->canvas_grain : step;
    *way = (pn_vec3){0};
    for (int i = 0; i < 3; i++) {
        pn_vec3 axis = ed_gizmo_axis(gizmo, i);
        float base = is_on_grid && step > 0 ? pn_vec3_dot(gizmo->frame.origin, axis) : 0;
        float length = snapped(base + pn_vec3_dot(pn_vec3_subtract(to, from), axis), step) - base;
        *way = pn_vec3_add(*way, pn_vec3_scale(axis, frees_axis(self, i) ? length : 0));
    }
    return true;
}

static pn_pose moved(const dragged* one, pn_vec3 way)
{
    pn_pose pose = one->pose;
    pose.position = pn_vec3_add(pose.position, pn_matrix_vector(one->into_above, way));
    return pose;
}

static void move(const ed_drag* self, pn_vec2 pixel, float step)
{
    pn_vec3 way;
    size_t count = find_way(self, pixel, step, &way) ? self->actors.count : 0;
    for (size_t i = 0; i < count; i++) {
        const dragged* one = &self->actors.items[i];
        if (self->handle < ED_CENTER) {
            resize(one, ed_handle_side(self->handle), way);
        } else if (one->is_widget) {
            reshape(one, whole_pixels(one, way), whole_pixels(one, way));
        } else {
            set_pose(self, i, moved(one, way));
        }
    }
}

// Turning

static pn_vec3 turned(pn_vec3 vector, pn_vec3 axis, float degrees)
{
    pn_vec2 turn = pn_vec2_rotate((pn_vec2){1, 0}, degrees);
    pn_vec3 along = pn_vec3_scale(axis, pn_vec3_dot(axis, vector));
    return pn_vec3_add(along, pn_vec3_add(pn_vec3_scale(pn_vec3_subtract(vector, along), turn.x),
                                          pn_vec3_scale(pn_vec3_cross(axis, vector), turn.y)));
}

// Where one angle can take the turn it does, so that the other two stay as they were typed.
static pn_vec3 turned_angles(pn_vec3 angles, pn_vec3 axis, float degrees)
{
    const float parallel = 0.999999f;
    if (fabsf(axis.y) > parallel) {
        return (pn_vec3){angles.x, angles.y + (axis.y > 0 ? degrees : -degrees), angles.z};
    }
    pn_matrix axes = pn_matrix_from_pose((pn_pose){.rotation = angles, .scale = {1, 1, 1}});
    float along_z = pn_vec3_dot(axis, axes.z);
    if (fabsf(along_z) > parallel) {
        return (pn_vec3){angles.x, angles.y, angles.z + (along_z > 0 ? degrees : -degrees)};
    }
    axes = (pn_matrix){turned(axes.x, axis, degrees), turned(axes.y, axis, degrees),
                       turned(axes.z, axis, degrees)};
    return degrees == 0 ? angles : pn_matrix_to_pose(axes).rotation;
}

static void rotate(ed_drag* self, pn_vec2 pixel, float step)
{
    const ed_gizmo* gizmo = &self->gizmo;
    pn_vec2 center;
    ed_eye_project(&gizmo->eye, gizmo->frame.origin, &center);
    pn_vec2 from = pn_vec2_subtract(self->last, center);
    pn_vec2 to = pn_vec2_subtract(pixel, center);
    self->angle += atan2f(pn_vec2_cross(from, to), pn_vec2_dot(from, to)) * DEGREES_PER_RADIAN;

    // Clockwise on the screen is positive about an axis that points away.
    pn_vec3 axis = ed_gizmo_axis(gizmo, (int)(self->handle - ED_AXIS_X));
    float degrees = snapped(self->angle, step > 0 ? SNAP_DEGREES : 0.1f);
    degrees = pn_vec3_dot(axis, toward_pivot(gizmo)) < 0 ? -degrees : degrees;
    for (size_t i = 0; i < self->actors.count; i++) {
        const dragged* one = &self->actors.items[i];
        pn_vec3 arm = pn_vec3_subtract(one->origin, gizmo->frame.origin);
        pn_pose pose = moved(one, pn_vec3_subtract(turned(arm, axis, degrees), arm));
        pose.rotation =
            turned_angles(pose.rotation, pn_vec3_normalize(pn_matrix_vector(one->into_above, axis)),
                          pni_volume_of(&one->into_above) < 0 ? -degrees : degrees);
        set_pose(self, i, pose);
    }
}

// Scaling

static float factor_of(const ed_drag* self, pn_vec2 pixel, float step)
{
    pn_vec2 outward = pn_vec2_normalize((pn_vec2){1, -1});
    ed_figure arm = ed_handle_figure(&self->gizmo, self->handle);
    if (arm.count == 2) {
        outward = pn_vec2_normalize(pn_vec2_subtract(arm.points[1], arm.points[0]));
    }
    float factor = 1 + pn_vec2_dot(pn_vec2_subtract(pixel, self->start), outward) / self->gizmo.size;
    step = step > 0 ? SNAP_FACTOR : 0.01f;
    return fmaxf(snapped(factor, step), step);
}

static void scale(const ed_drag* self, pn_vec2 pixel, float step)
{
    float factor = factor_of(self, pixel, step);
    pn_vec3 factors = {frees_axis(self, 0) ? factor : 1, frees_axis(self, 1) ? factor : 1,
                       frees_axis(self, 2) ? factor : 1};
    pn_matrix frame = self->gizmo.frame;
    for (size_t i = 0; i < self->actors.count; i++) {
        const dragged* one = &self->actors.items[i];
        pn_vec3 arm = pn_vec3_subtract(one->origin, frame.origin);
        pn_vec3 growth = {pn_vec3_dot(arm, frame.x) * (factors.x - 1),
                          pn_vec3_dot(arm, frame.y) * (factors.y - 1),
                          pn_vec3_dot(arm, frame.z) * (factors.z - 1)};
        pn_pose pose = moved(one, pn_matrix_vector(frame, growth));
        pose.scale = pni_vec3_multiply(pose.scale, factors);
        set_pose(self, i, pose);
    }
}

void ed_drag_to(ed_drag* self, pn_vec2 pixel, float step)
{
    if (self->gizmo.tool == ED_MOVE_TOOL) {
        move(self, pixel, step);
    } else if (self->gizmo.tool == ED_ROTATE_TOOL) {
        rotate(self, pixel, step);
    } else {
        scale(self, pixel, step);
    }
    self->last = pixel;
}
