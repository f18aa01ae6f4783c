#include "model/outlines.h"

#include "assets/mesh.h"
#include "collide/form.h"
#include "geometry/cuboid.h"
#include "model/wires.h"
#include "pinion/character.h"
#include "pinion/light.h"
#include "pinion/model.h"
#include "pinion/physics3d.h"
#include "pinion/terrain.h"
#include "render3d/camera3d.h"

// Figures

static void line(const ed_pen* pen, pn_vec3 from, pn_vec3 to)
{
    pen->line(pen, pn_matrix_point(pen->place, from), pn_matrix_point(pen->place, to));
}

// From the end of one radius toward that of the next, which is a quarter turn on.
static void arc(const ed_pen* pen, pn_vec3 center, pn_vec3 first, pn_vec3 second, int quarters)
{
    const int sides = 8;
    pn_vec3 last = pn_vec3_add(center, first);
    for (int i = 1; i <= quarters * sides; i++) {
        pn_vec2 turn = pn_vec2_rotate((pn_vec2){1, 0}, 90 * (float)i / (float)sides);
        pn_vec3 next =
            pn_vec3_add(center, pn_vec3_add(pn_vec3_scale(first, turn.x), pn_vec3_scale(second, turn.y)));
        line(pen, last, next);
        last = next;
    }
}

static void circle(const ed_pen* pen, pn_vec3 center, float radius)
{
    arc(pen, center, (pn_vec3){radius, 0, 0}, (pn_vec3){0, radius, 0}, 4);
}

static void path(const ed_pen* pen, const pn_vec2* points, size_t count, bool is_closed)
{
    for (size_t i = 0; i + !is_closed < count; i++) {
        pn_vec2 next = points[(i + 1) % count];
        line(pen, (pn_vec3){points[i].x, points[i].y, 0}, (pn_vec3){next.x, next.y, 0});
    }
}

void ed_trace_box(const ed_pen* pen, pn_bounds box)
{
    int corners = box.min.z == box.max.z ? 4 : 8;
    for (int i = 0; i < corners; i++) {
        for (int bit = 1; bit < corners; bit *= 2) {
            if (!(i & bit)) {
                line(pen, ed_box_corner(box, i), ed_box_corner(box, i | bit));
            }
        }
    }
}

// About Y. With a `cap` of 0 it is a cylinder, and with one of half its height a sphere.
static void capsule(const ed_pen* pen, pn_vec3 half, float cap)
{
    pn_vec3 top = {0, half.y - cap, 0};
    const pn_vec3 radii[] = {{half.x, 0, 0}, {0, 0, half.z}};
    for (int i = 0; i < 2; i++) {
        float sign = i ? -1 : 1;
        pn_vec3 end = pn_vec3_scale(top, sign);
        arc(pen, end, radii[0], radii[1], 4);
        for (int j = 0; j < 2; j++) {
            pn_vec3 side = pn_vec3_scale(radii[j], sign);
            line(pen, pn_vec3_add(side, top), pn_vec3_subtract(side, top));
            arc(pen, end, radii[j], (pn_vec3){0, cap * sign, 0}, 2);
        }
    }
}

static void shift(ed_pen* pen, pn_vec3 offset)
{
    pen->place.origin = pn_matrix_point(pen->place, offset);
}

// Components

typedef struct tracing {
    ed_pen pen;
    const ed_stage* stage;
    pn_entity actor, holder;
    bool is_selected;
} tracing;

static void trace_collider(tracing self, const void* component)
{
    const pn_collider* collider = component;
    pn_world* world = self.stage->world;
    pni_contour* own = NULL;
    pni_outline outline =
        pni_outline_of(world, self.holder, collider, pn_get(world, self.actor, &pn_shape_type), &own);
    const pni_contour* contour = outline.contour;
    self.pen.kind = collider->trigger ? ED_TRIGGER_LINE : ED_SOLID_LINE;
    shift(&self.pen, (pn_vec3){outline.offset.x, outline.offset.y, 0});
    if (outline.kind == PN_SHAPE_CIRCLE && !contour->flaw) {
        pn_vec2 center = pn_vec2_scale(pn_vec2_add(contour->bounds.min, contour->bounds.max), 0.5f);
        circle(&self.pen, (pn_vec3){center.x, center.y, 0}, contour->bounds.max.x - center.x);
    } else {
        path(&self.pen, contour->points.items, contour->points.count, outline.kind != PN_SHAPE_LINE);
    }
    pni_contour_free(own);
}

static void trace_fixture(ed_pen pen, pn_body_shape shape, pn_figure figure, bool loops)
{
    shift(&pen, (pn_vec3){figure.offset.x, figure.offset.y, 0});
    pn_vec3 half = {figure.size.x / 2, figure.size.y / 2, 0};
    if (shape == PN_BODY_BOX) {
        ed_trace_box(&pen, pni_cuboid_bounds((pni_cuboid){.half = half}));
    } else if (shape == PN_BODY_CIRCLE) {
        circle(&pen, (pn_vec3){0}, figure.radius);
    } else {
        path(&pen, figure.points.items, figure.points.count, shape == PN_BODY_POLYGON || loops);
    }
}

static void trace_rigidbody(tracing self, const void* component)
{
    const pn_rigidbody* body = component;
    pn_pose pose = pn_transform_world_pose(self.stage->world, self.actor);
    self.pen.place = pn_matrix_from_pose((pn_pose){
        {body->x != 0 ? body->x : pose.position.x, body->y != 0 ? body->y : pose.position.y, 0},
        {0, 0, body->rotation != 0 ? body->rotation : pose.rotation.z},
        {1, 1, 1},
    });
    if (body->has_trigger) {
        self.pen.kind = ED_TRIGGER_LINE;
        pn_figure figure = {.size = {body->trigger_width, body->trigger_height},
                            .radius = body->trigger_radius,
                            .offset = body->trigger_offset,
                            .points = body->trigger_points.count > 0 ? body->trigger_points : body->points};
        trace_fixture(self.pen, body->trigger_type, figure, body->loop);
    }
    if (body->has_collider) {
        self.pen.kind = ED_SOLID_LINE;
        pn_figure figure = {.size = {body->width, body->height},
                            .radius = body->radius,
                            .offset = body->offset,
                            .points = body->points};
        trace_fixture(self.pen, body->collider_type, figure, body->loop);
    }
}

// These follow physics3d/fitting.c.

// What a collider takes its shape from, and the size that this is shown at. NULL for a terrain, or nothing.
static const ed_wire* source_of(const tracing* self, const pn_collider3d* collider, bool is_hull,
                                pn_vec3* size)
{
    pn_world* world = self->stage->world;
    const pn_mesh_renderer* renderer = pn_get(world, self->actor, &pn_mesh_renderer_type);
    const pn_model* model = pn_get(world, self->actor, &pn_model_type);
    if (collider->points.count > 0) {
        return ed_wire_around(world, collider->points.items, collider->points.count);
    }
    pni_mesh_request request = {collider->mesh, collider->size};
    if (!collider->mesh || !collider->mesh[0]) {
        if (pn_has(world, self->actor, &pn_terrain_type) ||
            !(renderer || (model && model->internal.source))) {
            return NULL;
        }
        request =
            renderer ? pni_mesh_request_of(&renderer->look) : (pni_mesh_request){model->internal.source};
    }
    *size = request.size;
    return ed_wire_of_mesh(world, request, is_hull);
}

static bool must_be_convex(const tracing* self, const pn_collider3d* collider)
{
    const pn_world* world = self->stage->world;
    const pn_rigidbody3d* body = NULL;
    for (pn_entity actor = self->actor; actor && !body; actor = pn_actor_parent(world, actor)) {
        body = pn_get(world, actor, &pn_rigidbody3d_type);
    }
    return collider->trigger || (body && body->body_type == PN_BODY_DYNAMIC);
}

static pn_shape3d_kind shape_of(const tracing* self, const pn_collider3d* collider, const ed_wire* source)
{
    static const pn_shape3d_kind alike[] = {
        [PNI_NO_PRIMITIVE] = PN_SHAPE3D_MESH, [PNI_BOX] = PN_SHAPE3D_BOX,
        [PNI_SPHERE] = PN_SHAPE3D_SPHERE,     [PNI_PLANE] = PN_SHAPE3D_BOX,
        [PNI_CYLINDER] = PN_SHAPE3D_CYLINDER, [PNI_CAPSULE] = PN_SHAPE3D_CAPSULE,
        [PNI_CONE] = PN_SHAPE3D_CONVEX_HULL,  [PNI_TORUS] = PN_SHAPE3D_MESH,
    };
    pn_shape3d_kind shape = collider->shape != PN_SHAPE3D_AUTO ? collider->shape
                            : source                           ? alike[source->primitive]
                                                               : PN_SHAPE3D_BOX;
    return shape == PN_SHAPE3D_MESH && source && !source->has_wedges && must_be_convex(self, collider)
               ? PN_SHAPE3D_CONVEX_HULL
               : shape;
}

static pn_vec3 stretch_of(const ed_wire* wire, pn_vec3 size)
{
    return pni_mesh_stretch(&(pni_mesh){.bounds = wire->bounds}, size);
}

// The box that a collider without a size would fit.
static pni_cuboid fitted_box(const tracing* self, const ed_wire* source, pn_vec3 size)
{
    pn_bounds box = ED_NO_BOUNDS;
    if (source && source->bounds.min.x <= source->bounds.max.x) {
        box = pni_bounds_moved(source->bounds, pni_matrix_scaled(PN_IDENTITY, stretch_of(source, size)));
    } else if (pn_has(self->stage->world, self->actor, &pn_terrain_type)) {
        ed_actor_box(self->stage, self->actor, &(size_t){1}, &box);
    }
    return box.min.x <= box.max.x ? pni_cuboid_of(box) : (pni_cuboid){.half = {0.5f, 0.5f, 0.5f}};
}

static void trace_primitive(ed_pen pen, const pn_collider3d* collider, pn_shape3d_kind shape, pni_cuboid box)
{
    bool is_round = shape >= PN_SHAPE3D_SPHERE && shape <= PN_SHAPE3D_CYLINDER;
    pn_vec3 half = box.half;
    if (is_round && collider->shape != PN_SHAPE3D_AUTO) {
        half.x = half.z = fmaxf(fmaxf(half.x, half.z), shape == PN_SHAPE3D_SPHERE ? half.y : 0);
        half.y = shape == PN_SHAPE3D_CYLINDER ? half.y : fmaxf(half.y, half.x);
    }
    half = pni_size_or(pn_vec3_scale(collider->size, 0.5f), half);
    shift(&pen, box.middle);
    if (is_round) {
        capsule(&pen, half,
                shape == PN_SHAPE3D_SPHERE    ? half.y
                : shape == PN_SHAPE3D_CAPSULE ? fminf(half.x, half.y)
                                              : 0);
    } else {
        ed_trace_box(&pen, pni_cuboid_bounds((pni_cuboid){.half = half}));
    }
}

// A heightfield is shown as its box, as is what has no edges to show.
static void trace_collider3d(tracing self, const void* component)
{
    const pn_collider3d* collider = component;
    const pn_world* world = self.stage->world;
    if (!self.is_selected &&
        (ed_entity_draws(world, self.actor) || pn_has(world, self.actor, &pn_model_type))) {
        return;
    }
    pn_vec3 size = {0};
    const ed_wire* source = source_of(&self, collider, false, &size);
    pn_shape3d_kind shape = shape_of(&self, collider, source);
    source = shape == PN_SHAPE3D_CONVEX_HULL ? source_of(&self, collider, true, &size) : source;
    self.pen.kind = collider->trigger ? ED_TRIGGER_LINE : ED_SOLID_LINE;
    self.pen.place = pn_matrix_multiply(
        self.pen.place, pn_matrix_from_pose((pn_pose){collider->offset, collider->rotation, {1, 1, 1}}));
    size_t edges =
        source && (shape == PN_SHAPE3D_CONVEX_HULL || shape == PN_SHAPE3D_MESH) ? source->edges.count : 0;
    size_t* left = self.pen.edges_left ? self.pen.edges_left : &(size_t){SIZE_MAX};
    if (edges == 0 || edges > *left) {
        trace_primitive(self.pen, collider, shape, fitted_box(&self, source, size));
        return;
    }
    self.pen.place = pni_matrix_scaled(self.pen.place, stretch_of(source, pni_size_or(collider->size, size)));
    *left -= edges;
    for (size_t i = 0; i < edges; i++) {
        line(&self.pen, source->edges.items[i].from, source->edges.items[i].to);
    }
}

static void trace_character(tracing self, const void* component)
{
    const pn_character* character = component;
    pn_vec3 half = {character->radius, character->height / 2, character->radius};
    self.pen.kind = ED_SOLID_LINE;
    shift(&self.pen, (pn_vec3){0, half.y, 0});
    capsule(&self.pen, half, fminf(half.x, half.y));
}

static void trace_light(tracing self, const void* component)
{
    const pn_light* light = component;
    pn_matrix place = self.pen.place;
    self.pen.kind = ED_LIGHT_LINE;
    self.pen.place = pni_pose_toward(place.origin, pn_vec3_scale(place.z, -1), place.y);
    if (light->kind == PN_LIGHT_POINT && self.is_selected) {
        capsule(&self.pen, (pn_vec3){light->range, light->range, light->range}, light->range);
    } else if (light->kind != PN_LIGHT_POINT) {
        bool is_spot = light->kind == PN_LIGHT_SPOT;
        float length = is_spot && self.is_selected ? light->range : 1.5f;
        pn_vec2 edge =
            is_spot ? pn_vec2_rotate((pn_vec2){length, 0}, light->angle / 2) : (pn_vec2){length, 0.25f};
        circle(&self.pen, (pn_vec3){0, 0, is_spot ? -edge.x : 0}, edge.y);
        for (int i = 0; i < 4; i++) {
            pn_vec2 rim = pn_vec2_rotate((pn_vec2){edge.y, 0}, 90 * (float)i);
            line(&self.pen, is_spot ? (pn_vec3){0} : (pn_vec3){rim.x, rim.y, 0},
                 (pn_vec3){rim.x, rim.y, -edge.x});
        }
    }
}

static void trace_camera(tracing self, const void* component)
{
    (void)component;
    pni_lens lens = pni_camera3d_lens(self.stage->world, self.holder);
    float depth = fminf(self.is_selected ? 10 : 1, lens.far);
    pn_vec2 reach = pn_vec2_scale(lens.reach, lens.orthographic ? 1 : depth);
    pn_bounds end = {{-reach.x, -reach.y, -depth}, {reach.x, reach.y, lens.orthographic ? 0 : -depth}};
    self.pen.kind = ED_CAMERA_LINE;
    self.pen.place = lens.pose;
    ed_trace_box(&self.pen, end);
    for (int i = 0; i < 4 && !lens.orthographic; i++) {
        line(&self.pen, (pn_vec3){0}, ed_box_corner(end, i));
    }
}

static const struct {
    const pn_type* type;
    void (*trace)(tracing self, const void* component);
    bool is_3d;
} tracers[] = {
    {&pn_collider_type, trace_collider},           {&pn_rigidbody_type, trace_rigidbody},
    {&pn_collider3d_type, trace_collider3d, true}, {&pn_character_type, trace_character, true},
    {&pn_light_type, trace_light, true},           {&pn_camera3d_type, trace_camera, true},
};

void ed_trace_actor(ed_pen pen, const ed_stage* stage, pn_entity actor, bool is_selected)
{
    pn_attachment each;
    for (size_t index = 0; pn_actor_attachment(stage->world, actor, index, &each); index++) {
        for (size_t i = 0; i < PNI_COUNT(tracers); i++) {
            const void* component = tracers[i].type == each.type && tracers[i].is_3d == stage->is_3d
                                        ? pn_get(stage->world, each.holder, each.type)
                                        : NULL;
            if (component) {
                pen.place = ed_stage_place(stage, actor);
                tracers[i].trace((tracing){pen, stage, actor, each.holder, is_selected}, component);
            }
        }
    }
}
