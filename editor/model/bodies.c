#include "model/bodies.h"

#include "ecs/world.h"
#include "geometry/cuboid.h"
#include "geometry/outfit.h"
#include "pinion/camera.h"
#include "pinion/camera3d.h"
#include "pinion/light.h"
#include "pinion/model.h"
#include "pinion/terrain.h"
#include "pinion/tilemap.h"
#include "render/label.h"
#include "render/settings.h"
#include "render/sprite.h"
#include "scene/matrix.h"
#include "scene/shape.h"
#include "scene/stage.h"
#include "ui/ui.h"

// The stage

static float within_bounds(float center, float half, float least, float most)
{
    if (least == most) {
        return center;
    }
    return most - least < 2 * half ? (least + most) / 2 : PNI_CLAMP(center, least + half, most - half);
}

ed_stage ed_stage_of(pn_world* world, bool is_3d)
{
    pn_entity holder = pn_camera2d_primary(world);
    const pn_camera2d* camera = pn_get(world, holder, &pn_camera2d_type);
    const pn_window_settings* settings = pni_settings_of(world);
    float zoom = camera && camera->zoom > 0 ? camera->zoom : settings->zoom_factor;
    float grain = 1 / (settings->pixels_per_meter * zoom);
    pn_vec2 half = pn_vec2_scale(pn_canvas_size(world), grain / 2);
    pn_vec2 center = {0};
    if (camera) {
        bool follows = pn_has(world, camera->target, &pn_transform_type);
        pn_vec3 seen =
            pn_transform_world_position(world, follows ? camera->target : pn_actor_of(world, holder));
        center.x =
            within_bounds(seen.x + camera->offset.x, half.x, camera->bounds_min.x, camera->bounds_max.x);
        center.y =
            within_bounds(seen.y + camera->offset.y, half.y, camera->bounds_min.y, camera->bounds_max.y);
    }
    return (ed_stage){
        world, is_3d, {{grain, 0, 0}, {0, grain, 0}, {0, 0, 1}, {center.x - half.x, center.y - half.y, 0}}};
}

bool ed_world_is_3d(pn_world* world)
{
    const pn_type* const types[] = {
        &pn_mesh_renderer_type, &pn_instanced_mesh_type, &pn_terrain_type, &pn_model_type,
        &pn_camera3d_type,      &pn_light_type,          &pn_sky_type};
    bool found = false;
    for (size_t i = 0; i < PNI_COUNT(types); i++) {
        found |= pni_world_has_any(world, types[i]);
    }
    return found;
}

float ed_world_pixel_scale(pn_world* world)
{
    const float most_pixels = 4;
    float pixels = pni_settings_of(world)->pixels_per_meter;
    return pixels <= most_pixels ? pixels : 0;
}

static const pni_widget* widget_of(const pn_world* world, pn_entity entity)
{
    return pn_has(world, entity, &pn_layout_type) ? pni_widget_at(pni_ui_of(world), entity) : NULL;
}

static pn_matrix place_widget(const ed_stage* stage, const pni_widget* widget)
{
    pni_affine frame = pni_spot_of(pni_ui_of(stage->world), NULL, widget).frame;
    pn_vec2 center = pni_affine_point(&frame, pn_vec2_scale(widget->size, 0.5f));
    pn_matrix on_canvas = {
        {frame.x.x, frame.x.y, 0}, {frame.y.x, frame.y.y, 0}, {0, 0, 1}, {center.x, center.y, 0}};
    return pn_matrix_multiply(stage->canvas, on_canvas);
}

// The actor whose space the entity's transform is in; or else null, and `space` is that space.
static pn_entity leader_of(const ed_stage* stage, pn_entity entity, pn_matrix* space)
{
    const pn_world* world = stage->world;
    const pn_screen_space* screen = pn_get(world, entity, &pn_screen_space_type);
    const pn_transform* transform = pn_get(world, entity, &pn_transform_type);
    pn_entity parent = pn_actor_parent(world, entity);
    *space = PN_IDENTITY;
    if (screen && !screen->internal.disabled) {
        pn_vec2 size = pn_canvas_size(world);
        *space = stage->canvas;
        space->origin =
            pn_matrix_point(*space, (pn_vec3){screen->anchor.x * size.x, screen->anchor.y * size.y, 0});
        return 0;
    }
    if (widget_of(world, entity) && !widget_of(world, parent)) {
        *space = stage->canvas;
        return 0;
    }
    return transform && transform->relative ? parent : 0;
}

pn_matrix ed_stage_place(const ed_stage* stage, pn_entity entity)
{
    pn_matrix place = PN_IDENTITY;
    pn_matrix space = PN_IDENTITY;
    for (entity = pn_actor_of(stage->world, entity); entity; entity = leader_of(stage, entity, &space)) {
        const pni_widget* widget = widget_of(stage->world, entity);
        if (widget) {
            return pn_matrix_multiply(place_widget(stage, widget), place);
        }
        place = pn_matrix_multiply(pn_transform_local_matrix(stage->world, entity), place);
    }
    return pn_matrix_multiply(space, place);
}

pn_matrix ed_stage_above(const ed_stage* stage, pn_entity entity)
{
    pn_matrix space;
    pn_entity leader = leader_of(stage, entity, &space);
    return leader ? ed_stage_place(stage, leader) : space;
}

// The kinds of body

// The measuring of each kind fills in `body`, and hands it in.
typedef struct visitor {
    const ed_stage* stage;
    ed_body_fn* visit;
    void* context;
    ed_body body;
    float units_per_pixel; ///< In the world.
    pni_cel_memo cels;
} visitor;

static visitor visitor_of(const ed_stage* stage, ed_body_fn* visit, void* context)
{
    return (visitor){stage, visit, context, .units_per_pixel = pni_units_per_pixel(stage->world, 0)};
}

static void hand_in_flat(visitor* self, pn_vec2 from, pn_vec2 to, int32_t sorting_order)
{
    self->body.box = (pn_bounds){{PNI_MIN(from.x, to.x), PNI_MIN(from.y, to.y), 0},
                                 {PNI_MAX(from.x, to.x), PNI_MAX(from.y, to.y), 0}};
    self->body.sorting_order = sorting_order;
    self->visit(&self->body, self->context);
}

static void hand_in_pivoted(visitor* self, pn_vec2 size, pn_vec2 pivot, pn_vec2 offset, int32_t sorting_order)
{
    pn_vec2 corner = {offset.x - pivot.x * size.x, offset.y - pivot.y * size.y};
    hand_in_flat(self, corner, pn_vec2_add(corner, size), sorting_order);
}

static void measure_sprite(visitor* self, void* component)
{
    const pn_sprite* sprite = component;
    pni_cel cel;
    if (pni_sprite_cel(self->stage->world, sprite, &self->cels, &cel)) {
        pn_vec2 scale = pni_sprite_scale(sprite, &cel, self->body.is_on_screen ? 1 : self->units_per_pixel);
        pn_vec2 size = {cel.size.x * (sprite->flip_x ? -scale.x : scale.x),
                        cel.size.y * (sprite->flip_y ? -scale.y : scale.y)};
        hand_in_pivoted(self, size, cel.pivot, sprite->offset, sprite->sorting_order);
    }
}

static void measure_label(visitor* self, void* component)
{
    const pn_label* label = component;
    pn_world* world = self->stage->world;
    if (!widget_of(world, pn_actor_of(world, self->body.entity))) {
        hand_in_pivoted(self, pn_label_size(world, self->body.entity), label->pivot, label->offset,
                        label->sorting_order);
    }
}

static void measure_shape(visitor* self, void* component)
{
    pn_shape* shape = component;
    const pni_contour* contour = pni_contour_of(self->stage->world, self->body.entity, self->body.type,
                                                &shape->figure, &shape->internal.contour);
    if (!contour->flaw) {
        hand_in_flat(self, contour->bounds.min, contour->bounds.max, shape->sorting_order);
    }
}

static void measure_tilemap(visitor* self, void* component)
{
    pn_tilemap_extent extent = pn_tilemap_measure(self->stage->world, self->body.entity);
    self->body.place = PN_IDENTITY;
    if (extent.columns > 0) {
        hand_in_flat(self, extent.min, extent.max, ((const pn_tilemap*)component)->sorting_order);
    }
}

static void measure_widget(visitor* self, void* component)
{
    (void)component;
    const pni_widget* widget = widget_of(self->stage->world, self->body.entity);
    if (widget && widget->kinds && pni_widget_is_showing(pni_ui_of(self->stage->world), widget)) {
        hand_in_pivoted(self, widget->size, (pn_vec2){0.5f, 0.5f}, (pn_vec2){0}, 0);
    }
}

static void hand_in_mesh(visitor* self, const pn_appearance* look, pni_outfit** outfit)
{
    ed_body* body = &self->body;
    body->mesh = pni_outfit_put_on(self->stage->world, body->entity, look, outfit)->mesh->data;
    if (body->mesh) {
        body->place = pni_matrix_scaled(body->place, pni_mesh_stretch(body->mesh, look->size));
        body->box = body->mesh->bounds;
        self->visit(body, self->context);
    }
}

static void measure_mesh(visitor* self, void* component)
{
    pn_mesh_renderer* renderer = component;
    hand_in_mesh(self, &renderer->look, &renderer->internal.outfit);
}

static void measure_instances(visitor* self, void* component)
{
    pn_instanced_mesh* mesh = component;
    const pn_instance* instances = mesh->instances.items;
    pn_matrix own = self->body.place;
    for (size_t i = 0; i < mesh->instances.count; i++) {
        pn_pose pose = {instances[i].position, instances[i].rotation, instances[i].scale};
        self->body.place = pn_matrix_multiply(own, pn_matrix_from_pose(pose));
        hand_in_mesh(self, &mesh->look, &mesh->internal.outfit);
    }
}

static void measure_terrain(visitor* self, void* component)
{
    pn_vec3 size = ((const pn_terrain*)component)->size;
    self->body.box = (pn_bounds){{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
    self->body.mesh = NULL;
    self->visit(&self->body, self->context);
}

typedef struct body_kind {
    const pn_type* type;
    void (*measure)(visitor* self, void* component);
    bool is_3d;
} body_kind;

static const body_kind kinds[] = {
    {&pn_sprite_type, measure_sprite},
    {&pn_label_type, measure_label},
    {&pn_shape_type, measure_shape},
    {&pn_tilemap_type, measure_tilemap},
    {&pn_layout_type, measure_widget},
    {&pn_mesh_renderer_type, measure_mesh, true},
    {&pn_instanced_mesh_type, measure_instances, true},
    {&pn_terrain_type, measure_terrain, true},
};

static bool is_enabled(const body_kind* kind, const char* component)
{
    return !kind->type->disabled_offset || !component[kind->type->disabled_offset];
}

static void measure(visitor* self, const body_kind* kind, pn_entity entity, char* component)
{
    const pn_world* world = self->stage->world;
    if (component && kind->is_3d == self->stage->is_3d && is_enabled(kind, component) &&
        pn_transform_visible(world, pn_actor_of(world, entity))) {
        self->body = (ed_body){entity, kind->type, pni_is_on_screen(world, entity),
                               ed_stage_place(self->stage, entity)};
        kind->measure(self, component);
    }
}

// All of them. Most are plain actors that follow a sibling, so they need nothing looked up.

typedef struct sweep {
    visitor* visitor;
    const body_kind* kind;
    pn_entity parent; ///< The rest is of this one, which may be null.
    pn_matrix place;
    bool is_visible, is_on_screen;
} sweep;

static void measure_plain(sweep* self, pn_entity entity, const pn_transform* own, pn_entity parent,
                          void* component)
{
    const ed_stage* stage = self->visitor->stage;
    if (parent != self->parent) {
        *self = (sweep){self->visitor,
                        self->kind,
                        parent,
                        ed_stage_place(stage, parent),
                        pn_transform_visible(stage->world, parent),
                        pni_is_on_screen(stage->world, parent)};
    }
    if (!own->visible || !self->is_visible) {
        return;
    }
    ed_body* body = &self->visitor->body;
    body->entity = entity;
    body->type = self->kind->type;
    body->is_on_screen = self->is_on_screen;
    body->place =
        pni_vec3_is_zero(own->rotation)
            ? (pn_matrix){{own->scale.x, 0, 0}, {0, own->scale.y, 0}, {0, 0, own->scale.z}, own->position}
            : pn_matrix_from_pose((pn_pose){own->position, own->rotation, own->scale});
    if (parent && own->relative) {
        body->place = pni_matrix_multiply(&self->place, &body->place);
    }
    self->kind->measure(self->visitor, component);
}

static void measure_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    sweep* self = context;
    const pn_transform* transforms = chunk->optional[0];
    const pni_actor* actors = chunk->optional[1];
    bool is_plain = transforms && actors && !chunk->optional[2] && !chunk->optional[3];
    for (size_t i = 0; i < chunk->count; i++) {
        char* component = (char*)chunk->columns[0] + i * self->kind->type->size;
        if (!is_plain) {
            measure(self->visitor, self->kind, chunk->entities[i], component);
        } else if (is_enabled(self->kind, component)) {
            measure_plain(self, chunk->entities[i], &transforms[i], actors[i].parent, component);
        }
    }
}

void ed_bodies_each(const ed_stage* stage, ed_body_fn* visit, void* context)
{
    visitor self = visitor_of(stage, visit, context);
    for (const body_kind* kind = kinds; kind < kinds + PNI_COUNT(kinds); kind++) {
        pn_query query = {
            .with = {kind->type},
            .optional = {&pn_transform_type, &pni_actor_type, &pn_screen_space_type, &pn_layout_type}};
        if (kind->is_3d == stage->is_3d) {
            pn_each(stage->world, &query, measure_chunk, &(sweep){&self, kind, .is_visible = true});
        }
    }
}

bool ed_entity_draws(const pn_world* world, pn_entity entity)
{
    bool found = false;
    for (size_t i = 0; i < PNI_COUNT(kinds) && !found; i++) {
        found = pn_has(world, entity, kinds[i].type);
    }
    return found;
}

// Boxes

typedef struct gathering {
    pn_matrix into;
    pn_bounds box;
} gathering;

static void gather(const ed_body* body, void* context)
{
    gathering* self = context;
    self->box = pni_bounds_joined(self->box,
                                  pni_bounds_moved(body->box, pn_matrix_multiply(self->into, body->place)));
}

static pn_entity next_below(const pn_world* world, pn_entity root, pn_entity entity)
{
    pn_entity next = pn_actor_first_child(world, entity);
    for (; !next && entity != root; entity = pn_actor_parent(world, entity)) {
        next = pn_actor_next_sibling(world, entity);
    }
    return next;
}

bool ed_actor_box(const ed_stage* stage, pn_entity actor, size_t* budget, pn_bounds* box)
{
    const pni_widget* widget = widget_of(stage->world, actor);
    if (widget) {
        pn_vec3 half = {widget->size.x / 2, widget->size.y / 2, 0};
        *box = (pn_bounds){pn_vec3_scale(half, -1), half};
        return !stage->is_3d;
    }
    gathering all = {.box = ED_NO_BOUNDS};
    if (!pn_matrix_invert(ed_stage_place(stage, actor), &all.into)) {
        return false;
    }
    visitor self = visitor_of(stage, gather, &all);
    for (pn_entity each = actor; each && *budget > 0;
         each = next_below(stage->world, actor, each), --*budget) {
        for (const body_kind* kind = kinds; kind < kinds + PNI_COUNT(kinds); kind++) {
            measure(&self, kind, each, pn_get(stage->world, each, kind->type));
        }
    }
    *box = all.box;
    return box->min.x <= box->max.x;
}

bool ed_stage_box(const ed_stage* stage, pn_bounds* box)
{
    gathering all = {PN_IDENTITY, ED_NO_BOUNDS};
    ed_bodies_each(stage, gather, &all);
    *box = all.box;
    return box->min.x <= box->max.x;
}

typedef struct reaching {
    pn_bounds box;
    float reach; // of its furthest corner, from the middle of them all
} reaching;

typedef PNI_ARRAY(reaching) reachings;

static void list(const ed_body* body, void* context)
{
    pni_push(*(reachings*)context, (reaching){pni_bounds_moved(body->box, body->place)});
}

static int by_reach(const void* a, const void* b)
{
    float first = ((const reaching*)a)->reach;
    float second = ((const reaching*)b)->reach;
    return (first > second) - (first < second);
}

bool ed_stage_heart(const ed_stage* stage, pn_bounds* box)
{
    const float leeway = 1.5f;
    reachings all = {0};
    ed_bodies_each(stage, list, &all);
    pn_vec3 middle = {0};
    for (size_t i = 0; i < all.count; i++) {
        middle =
            pn_vec3_add(middle, pn_vec3_scale(pni_cuboid_of(all.items[i].box).middle, 1 / (float)all.count));
    }
    for (size_t i = 0; i < all.count; i++) {
        pni_cuboid each = pni_cuboid_of(all.items[i].box);
        all.items[i].reach =
            pn_vec3_length(pn_vec3_add(pni_vec3_absolute(pn_vec3_subtract(each.middle, middle)), each.half));
    }
    pni_sort(all.items, all.count, sizeof *all.items, by_reach);
    *box = ED_NO_BOUNDS;
    for (size_t i = 0; i < all.count && all.items[i].reach <= leeway * all.items[all.count * 2 / 3].reach;
         i++) {
        *box = pni_bounds_joined(*box, all.items[i].box);
    }
    free(all.items);
    return box->min.x <= box->max.x;
}

pn_vec3 ed_box_corner(pn_bounds box, int index)
{
    return (pn_vec3){index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                     index & 4 ? box.max.z : box.min.z};
}
