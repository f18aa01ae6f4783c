#include "model/picking.h"

#include "assets/mesh.h"
#include "pinion/audio_source.h"
#include "pinion/camera.h"
#include "pinion/effects3d.h"
#include "pinion/light.h"
#include "pinion/particles.h"
#include "pinion/terrain.h"
#include "pinion/tilemap.h"
#include "render3d/lens.h"
#include "scene/matrix.h"
#include "scene/plane.h"

// Icons

ed_badge ed_badge_of(const ed_stage* stage, pn_entity actor)
{
    static const struct {
        const pn_type* type;
        ed_badge in_2d, in_3d;
    } badges[] = {
        {&pn_camera3d_type, ED_NO_BADGE, ED_CAMERA_BADGE},
        {&pn_camera2d_type, ED_CAMERA_BADGE, ED_NO_BADGE},
        {&pn_light_type, ED_NO_BADGE, ED_LIGHT_BADGE},
        {&pn_particles3d_type, ED_NO_BADGE, ED_PARTICLE_BADGE},
        {&pn_particle_system_type, ED_PARTICLE_BADGE, ED_NO_BADGE},
        {&pn_audio_source_type, ED_SOUND_BADGE, ED_SOUND_BADGE},
    };
    const pn_world* world = stage->world;
    if (!pn_has(world, actor, &pn_transform_type) || ed_entity_draws(world, actor)) {
        return ED_NO_BADGE;
    }
    for (size_t i = 0; i < PNI_COUNT(badges); i++) {
        if (pn_has(world, actor, badges[i].type)) {
            return stage->is_3d ? badges[i].in_3d : badges[i].in_2d;
        }
    }
    return pn_actor_first_child(world, actor) ? ED_NO_BADGE : ED_PLAIN_BADGE;
}

ed_actors ed_shown_selection(const ed_scene* scene)
{
    const ed_actors* all = &scene->project->selection;
    if (all->count == 0 || all->items[0]->scene != scene) {
        return (ed_actors){0};
    }
    size_t count = PNI_MIN(all->count, (size_t)ED_MOST_DECORATED);
    return (ed_actors){all->items + all->count - count, count};
}

ed_actors ed_decorated_actors(const ed_scene* scene)
{
    ed_actors found = {0};
    for (size_t i = 0; i < scene->by_entity.count && found.count <= ED_MOST_DECORATED; i++) {
        ed_actor* actor = scene->by_entity.items[i];
        if (actor && ed_actor_of(scene, actor->entity) == actor) {
            pni_push(found, actor);
        }
    }
    if (found.count > ED_MOST_DECORATED) {
        ed_actors selection = ed_shown_selection(scene);
        for (found.count = 0; found.count < selection.count; found.count++) {
            found.items[found.count] = selection.items[found.count];
        }
    }
    return found;
}

static bool find_badge(const ed_stage* stage, const ed_eye* eye, const ed_actor* actor, pn_vec2* pixel)
{
    return ed_badge_of(stage, actor->entity) &&
           ed_eye_project(eye, ed_stage_place(stage, actor->entity).origin, pixel);
}

// Bodies

static bool flat_box_holds(pn_matrix place, pn_bounds box, pn_vec3 point)
{
    pni_affine flat = pni_affine_of(place);
    pni_affine into;
    return pni_affine_invert(&flat, &into) &&
           pni_box_holds((pni_box){{box.min.x, box.min.y}, {box.max.x, box.max.y}},
                         pni_affine_point(&into, (pn_vec2){point.x, point.y}));
}

static bool ray_meets_box(pn_ray3d ray, pn_bounds box, float furthest)
{
    const float lows[] = {box.min.x - ray.origin.x, box.min.y - ray.origin.y, box.min.z - ray.origin.z};
    const float highs[] = {box.max.x - ray.origin.x, box.max.y - ray.origin.y, box.max.z - ray.origin.z};
    const float ways[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    float nearest = 0;
    for (int i = 0; i < 3; i++) {
        nearest = fmaxf(nearest, fminf(lows[i] / ways[i], highs[i] / ways[i]));
        furthest = fminf(furthest, fmaxf(lows[i] / ways[i], highs[i] / ways[i]));
    }
    return nearest <= furthest;
}

// By the method of Moller and Trumbore, from either side. Infinite for a miss.
static float distance_to_triangle(pn_ray3d ray, pn_vec3 a, pn_vec3 b, pn_vec3 c)
{
    pn_vec3 first = pn_vec3_subtract(b, a);
    pn_vec3 second = pn_vec3_subtract(c, a);
    pn_vec3 arm = pn_vec3_subtract(ray.origin, a);
    pn_vec3 across = pn_vec3_cross(ray.direction, second);
    pn_vec3 along = pn_vec3_cross(arm, first);
    float volume = pn_vec3_dot(first, across);
    float u = pn_vec3_dot(arm, across) / volume;
    float v = pn_vec3_dot(ray.direction, along) / volume;
    float distance = pn_vec3_dot(second, along) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : INFINITY;
}

static float distance_to_mesh(const ed_body* body, pn_ray3d ray, float nearest)
{
    pn_matrix into;
    if (!pn_matrix_invert(body->place, &into)) {
        return nearest;
    }
    // The direction keeps its scale, so that distances stay those of the world.
    ray = (pn_ray3d){pn_matrix_point(into, ray.origin), pn_matrix_vector(into, ray.direction)};
    const pni_vertex* vertices = body->mesh->vertices.items;
    const uint32_t* indices = body->mesh->indices.items;
    size_t count = ray_meets_box(ray, body->box, nearest) ? body->mesh->indices.count : 0;
    for (size_t i = 0; i + 2 < count; i += 3) {
        nearest = fminf(nearest, distance_to_triangle(ray, vertices[indices[i]].position,
                                                      vertices[indices[i + 1]].position,
                                                      vertices[indices[i + 2]].position));
    }
    return nearest;
}

static bool is_hidden(const ed_eye* eye, const ed_body* body)
{
    return eye->hides_screen && body->is_on_screen;
}

// Where a body begins and ends along a direction, measured from a point.
static pn_vec2 span_along(const ed_body* body, pn_vec3 from, pn_vec3 direction)
{
    const pn_matrix* place = &body->place;
    pn_vec3 own = {pn_vec3_dot(place->x, direction), pn_vec3_dot(place->y, direction),
                   pn_vec3_dot(place->z, direction)};
    pn_vec3 low = pni_vec3_multiply(own, body->box.min);
    pn_vec3 high = pni_vec3_multiply(own, body->box.max);
    float base = pn_vec3_dot(pn_vec3_subtract(place->origin, from), direction);
    return (pn_vec2){base + PNI_MIN(low.x, high.x) + PNI_MIN(low.y, high.y) + PNI_MIN(low.z, high.z),
                     base + PNI_MAX(low.x, high.x) + PNI_MAX(low.y, high.y) + PNI_MAX(low.z, high.z)};
}

typedef struct search {
    pn_world* world;
    const ed_eye* eye;
    pn_ray3d ray;
    pn_matrix across; // Its x and y are square to the ray.
    pn_entity found;
    float distance;
    double rank[4]; // the first that differs decides
} search;

// A quick test that nearly all fail.
static bool straddles(const search* self, const ed_body* body)
{
    pn_vec2 span = span_along(body, self->ray.origin, self->across.x);
    if (span.x > 0 || span.y < 0) {
        return false;
    }
    span = span_along(body, self->ray.origin, self->across.y);
    return span.x <= 0 && span.y >= 0;
}

static void try_solid(const ed_body* body, void* context)
{
    search* self = context;
    if (body->mesh && !straddles(self, body)) {
        return;
    }
    float distance = self->distance;
    if (body->mesh) {
        distance = distance_to_mesh(body, self->ray, distance);
    } else {
        pn_terrain_hit hit =
            pn_terrain_raycast(self->world, body->entity, self->ray.origin, self->ray.direction, distance);
        distance = hit.hit ? hit.distance : distance;
    }
    if (distance < self->distance) {
        self->distance = distance;
        self->found = body->entity;
    }
}

static void try_flat(const ed_body* body, void* context)
{
    search* self = context;
    if (!straddles(self, body) || !flat_box_holds(body->place, body->box, self->ray.origin) ||
        is_hidden(self->eye, body)) {
        return;
    }
    pn_vec3 size = pn_vec3_subtract(body->box.max, body->box.min);
    const double rank[] = {
        body->type == &pn_tilemap_type ? -1 : body->is_on_screen,
        body->sorting_order,
        body->place.origin.z,
        -fabsf(size.x * size.y * pn_vec3_cross(body->place.x, body->place.y).z),
    };
    size_t first = 0;
    while (first + 1 < PNI_COUNT(rank) && rank[first] == self->rank[first]) {
        first++;
    }
    if (!self->found || rank[first] >= self->rank[first]) {
        memcpy(self->rank, rank, sizeof rank);
        self->found = body->entity;
    }
}

// The body in front. In 2D maps lie behind all else, and of two at one depth the smaller wins.
static ed_hit pick_body(const ed_stage* stage, const ed_eye* eye, pn_vec2 pixel)
{
    search self = {stage->world, eye, ed_eye_ray(eye, pixel), .distance = stage->is_3d ? INFINITY : 0};
    self.across = pni_pose_toward((pn_vec3){0}, self.ray.direction, (pn_vec3){0, 1, 0});
    ed_bodies_each(stage, stage->is_3d ? try_solid : try_flat, &self);
    return (ed_hit){self.found,
                    pn_vec3_add(self.ray.origin, pn_vec3_scale(self.ray.direction, self.distance))};
}

// Actors

ed_actor* ed_pick(const ed_scene* scene, const ed_eye* eye, pn_vec2 pixel, float reach)
{
    ed_stage stage = ed_stage_of(scene->world, eye->is_3d);
    ed_actors actors = ed_decorated_actors(scene);
    ed_actor* found = NULL;
    for (size_t i = 0; i < actors.count; i++) {
        pn_vec2 at;
        if (find_badge(&stage, eye, actors.items[i], &at) &&
            pn_vec2_length(pn_vec2_subtract(at, pixel)) <= reach) {
            reach = pn_vec2_length(pn_vec2_subtract(at, pixel));
            found = actors.items[i];
        }
    }
    free(actors.items);
    return found ? found : ed_actor_above(scene, pick_body(&stage, eye, pixel).entity);
}

ed_actor* ed_actor_whole(ed_actor* actor)
{
    while (actor && ed_actor_is_born(actor)) {
        actor = ed_actor_above(actor->scene, pn_actor_parent(actor->scene->world, actor->entity));
    }
    return actor;
}

typedef struct lasso {
    const ed_scene* scene;
    const ed_eye* eye;
    pni_box box;
    pn_ray3d sides[4]; ///< A point of each, and the way inward.
} lasso;

static void find_sides(lasso* self)
{
    pni_box box = self->box;
    const pn_vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (int i = 0; i < 4; i++) {
        pn_ray3d ray = ed_eye_ray(self->eye, corners[i]);
        pn_ray3d next = ed_eye_ray(self->eye, corners[(i + 1) % 4]);
        pn_vec3 along = pn_vec3_add(pn_vec3_subtract(next.origin, ray.origin),
                                    pn_vec3_subtract(next.direction, ray.direction));
        self->sides[i] = (pn_ray3d){ray.origin, pn_vec3_cross(ray.direction, along)};
    }
}

static void select_whole(ed_actor* actor)
{
    actor = ed_actor_whole(actor);
    if (actor) {
        ed_select(actor, true);
    }
}

static void catch_body(const ed_body* body, void* context)
{
    const lasso* self = context;
    for (int i = 0; i < 4; i++) {
        if (!(span_along(body, self->sides[i].origin, self->sides[i].direction).x > 0)) {
            return;
        }
    }
    if (!is_hidden(self->eye, body)) {
        select_whole(ed_actor_above(self->scene, body->entity));
    }
}

void ed_select_within(const ed_scene* scene, const ed_eye* eye, pn_vec2 from, pn_vec2 to)
{
    ed_stage stage = ed_stage_of(scene->world, eye->is_3d);
    lasso self = {scene, eye, pni_box_add((pni_box){from, from}, to)};
    ed_actors actors = ed_decorated_actors(scene);
    for (size_t i = 0; i < actors.count; i++) {
        pn_vec2 at;
        if (find_badge(&stage, eye, actors.items[i], &at) && pni_box_holds(self.box, at)) {
            select_whole(actors.items[i]);
        }
    }
    free(actors.items);
    find_sides(&self);
    ed_bodies_each(&stage, catch_body, &self);
}

bool ed_selection_holds(const ed_scene* scene, const ed_eye* eye, pn_vec2 pixel)
{
    ed_stage stage = ed_stage_of(scene->world, false);
    ed_actors selection = ed_shown_selection(scene);
    size_t budget = ED_MOST_DECORATED;
    bool holds = false;
    for (size_t i = 0; i < selection.count && !holds; i++) {
        pn_entity entity = selection.items[i]->entity;
        pn_bounds box;
        holds = ed_actor_box(&stage, entity, &budget, &box) &&
                flat_box_holds(ed_stage_place(&stage, entity), box, ed_eye_ray(eye, pixel).origin);
    }
    return holds;
}

pn_vec3 ed_drop_point(const ed_stage* stage, const ed_eye* eye, pn_vec2 pixel)
{
    pn_ray3d ray = ed_eye_ray(eye, pixel);
    if (!eye->is_3d) {
        return ray.origin;
    }
    ed_hit hit = pick_body(stage, eye, pixel);
    if (hit.entity || ed_eye_meet(eye, pixel, (pn_vec3){0}, (pn_vec3){0, 1, 0}, &hit.point)) {
        return hit.point;
    }
    float ahead = pn_vec3_dot(pn_vec3_subtract(eye->target, ray.origin), ray.direction);
    return pn_vec3_add(ray.origin, pn_vec3_scale(ray.direction, ahead));
}
