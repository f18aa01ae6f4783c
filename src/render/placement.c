#include "render/placement.h"

#include "pinion/window.h"

typedef struct pni_placed {
    pni_placement placement;
    uint32_t frame;
} placed;

void pni_placer_begin(pni_placer* self, pn_world* world, float blend, float scale)
{
    self->world = world;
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

const pni_placement* pni_place_actor(pni_placer* self, pn_entity actor)
{
    const pn_world* world = self->world;
    pn_entity known = actor;
    for (; known && slot_of(self, known)->frame != self->frame; known = pn_actor_parent(world, known)) {
        pni_push(self->lineage, known);
    }
    const pni_placement* above = known ? &slot_of(self, known)->placement : NULL;
    while (self->lineage.count > 0) {
        pn_entity entity = self->lineage.items[--self->lineage.count];
        pni_placing own = {pn_get(world, entity, &pn_transform_type), pn_get(world, entity, &pn_opacity_type),
                           pn_get(world, entity, &pn_screen_space_type)};
        placed* slot = slot_of(self, entity);
        *slot = (placed){pni_place_below(self, above, entity, own), self->frame};
        above = &slot->placement;
    }
    return above;
}
