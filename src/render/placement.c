#include "render/placement.h"

#include "pinion/window.h"

typedef struct pni_placed {
    pni_placement placement;
    uint32_t frame;
} placed;

/// The components that place an entity. Any may be NULL.
typedef struct placing {
    const pn_transform* transform;
    const pn_opacity* opacity;
    const pn_screen_space* space;
} placing;

void pni_placer_begin(pni_placer* self, pn_world* world, float blend, float scale)
{
    self->world = world;
    self->widgets = pni_drawing_of(world)->widgets;
    self->stage = pni_stage_of(world);
    self->trails = blend < 1 ? pni_trails_request(world) : NULL;
    self->ticks = (uint32_t)pn_world_ticks(world);
    self->blend = blend;
    self->canvas = pn_canvas_size(world);
    self->longest_glide[false] = pni_longest_glide(self->canvas) / scale;
    self->longest_glide[true] = pni_longest_glide(self->canvas);
    self->frame++;
}

void pni_placer_free(pni_placer* self)
{
    free(self->parents.items);
    free(self->lineage.items);
}

pni_affine pni_turned_frame(const pn_transform* transform, pni_flat_pose pose)
{
    if (transform->rotation.x != 0 || transform->rotation.y != 0) {
        return pni_affine_of(
            pn_matrix_from_pose((pn_pose){{pose.position.x, pose.position.y, 0},
                                          {transform->rotation.x, transform->rotation.y, pose.rotation},
                                          {pose.scale.x, pose.scale.y, 1}}));
    }
    pn_vec2 right = pn_vec2_rotate((pn_vec2){1, 0}, pose.rotation);
    return (pni_affine){pn_vec2_scale(right, pose.scale.x),
                        pn_vec2_scale((pn_vec2){-right.y, right.x}, pose.scale.y), pose.position};
}

static placed* slot_of(pni_placer* self, pn_entity entity)
{
    while (self->parents.count <= (uint32_t)entity) {
        pni_push(self->parents, (placed){0});
    }
    return &self->parents.items[(uint32_t)entity];
}

// `parent` is NULL at the top level.
static pni_placement place_below(const pni_placer* self, const pni_placement* parent, pn_entity entity,
                                 placing own)
{
    pni_placement result = parent ? *parent : (pni_placement){.inherited_opacity = 1, .visible = true};
    result.opacity = result.inherited_opacity;
    if (own.opacity && !own.opacity->internal.disabled) {
        result.opacity *= own.opacity->alpha > 0 ? PNI_MIN(own.opacity->alpha, 1) : 0;
        result.inherited_opacity = own.opacity->inherit ? result.opacity : result.inherited_opacity;
    }
    bool is_anchored = own.space && !own.space->internal.disabled;
    if (is_anchored) {
        result.on_screen = true;
        result.anchor = (pn_vec2){own.space->anchor.x * self->canvas.x, own.space->anchor.y * self->canvas.y};
    }

    const pn_transform* transform = own.transform;
    result.frame =
        transform ? pni_local_frame(self, entity, transform, result.on_screen) : PNI_AFFINE_IDENTITY;
    result.z = transform ? transform->position.z : 0;
    result.visible &= !transform || transform->visible;
    if (parent && !is_anchored && transform && transform->relative) {
        result.frame = pni_affine_multiply(&parent->frame, &result.frame);
        result.z += parent->z;
    } else {
        result.frame.origin = pn_vec2_add(result.frame.origin, result.anchor);
    }
    return result;
}

// Each actor is worked out once a frame. NULL for none, and good until the next call.
static const pni_placement* place_actor(pni_placer* self, pn_entity actor)
{
    const pn_world* world = self->world;
    pn_entity known = actor;
    for (; known && slot_of(self, known)->frame != self->frame; known = pn_actor_parent(world, known)) {
        pni_push(self->lineage, known);
    }
    const pni_placement* above = known ? &slot_of(self, known)->placement : NULL;
    while (self->lineage.count > 0) {
        pn_entity entity = self->lineage.items[--self->lineage.count];
        placing own = {pn_get(world, entity, &pn_transform_type), pn_get(world, entity, &pn_opacity_type),
                       pn_get(world, entity, &pn_screen_space_type)};
        placed* slot = slot_of(self, entity);
        *slot = (placed){place_below(self, above, entity, own), self->frame};
        if (self->widgets) {
            self->widgets->place(self, entity, &slot->placement);
        }
        above = &slot->placement;
    }
    return above;
}

bool pni_place_row(pni_placer* self, const pn_chunk* chunk, size_t row, pni_placement* placement)
{
    const pn_transform* transforms = chunk->optional[0];
    const pn_opacity* opacities = chunk->optional[1];
    const pn_screen_space* spaces = chunk->optional[2];
    const pni_actor* actors = chunk->optional[3];
    if (transforms && !chunk->optional[4]) {
        placing own = {&transforms[row], opacities ? &opacities[row] : NULL, spaces ? &spaces[row] : NULL};
        *placement =
            place_below(self, place_actor(self, actors ? actors[row].parent : 0), chunk->entities[row], own);
    } else {
        *placement = *place_actor(self, pn_actor_of(self->world, chunk->entities[row]));
    }
    return placement->visible && placement->opacity > 0;
}
