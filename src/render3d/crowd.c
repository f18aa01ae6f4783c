#include "render3d/crowd.h"

#include "base/jobs.h"
#include "geometry/dresser.h"
#include "pinion/actor.h"

enum {
    PARCEL_ROWS = 2048
};

// What a row hangs from: its parent, or the actor that holds it.
static uint32_t parent_of(pni_crowd* self, const pni_stage* stage, const pn_chunk* chunk, size_t row)
{
    const pni_actor* actors = chunk->optional[2];
    pn_entity parent = chunk->entities[row];
    if (chunk->optional[0]) {
        parent = pni_actor_has_parent(stage, parent) ? actors[row].parent : 0;
    }
    return parent ? (uint32_t)(pni_place3d_of(self->placer, parent) - self->placer->places.items) + 1 : 0;
}

// This comes first and on one thread, since parents are shared.
static bool place_parents(pni_crowd* self, const pn_chunk* chunk, size_t first, size_t count)
{
    if (chunk->optional[0] && !chunk->optional[2]) {
        return false;
    }
    const pni_stage* stage = pni_stage_of(self->placer->world);
    uint32_t any = 0;
    pni_extend(self->parents, self->count + count);
    for (size_t i = 0; i < count; i++) {
        any |= self->parents.items[self->count + i] = parent_of(self, stage, chunk, first + i);
    }
    return any;
}

static void add_parcel(pni_crowd* self, pni_parcel parcel)
{
    parcel.first = self->count;
    parcel.is_due = true;
    self->count += parcel.count;
    pni_push(self->parcels, parcel);
}

static void add_renderers(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    const pn_transform* transforms = chunk->optional[0];
    const pni_skin* skins = chunk->optional[1];
    for (size_t first = 0; first < chunk->count; first += PARCEL_ROWS) {
        size_t count = PNI_MIN(chunk->count - first, (size_t)PARCEL_ROWS);
        add_parcel(context, (pni_parcel){
                                .count = count,
                                .entities = chunk->entities + first,
                                .renderers = (pn_mesh_renderer*)chunk->columns[0] + first,
                                .transforms = transforms ? transforms + first : NULL,
                                .skins = skins ? skins + first : NULL,
                                .has_parents = place_parents(context, chunk, first, count),
                            });
    }
}

void pni_crowd_add(pni_crowd* self, const pn_entity* entity, const pni_outfit* outfit,
                   const pn_appearance* look, pn_matrix place, const pn_instance* instances, size_t count)
{
    for (size_t first = 0; first < count; first += PARCEL_ROWS) {
        add_parcel(self, (pni_parcel){.count = PNI_MIN(count - first, (size_t)PARCEL_ROWS),
                                      .entities = entity,
                                      .instances = instances + first,
                                      .outfit = outfit,
                                      .look = look,
                                      .place = place});
    }
}

static void add_instanced(pn_world* world, const pn_chunk* chunk, void* context)
{
    pni_crowd* self = context;
    for (size_t i = 0; i < chunk->count; i++) {
        pn_instanced_mesh* mesh = (pn_instanced_mesh*)chunk->columns[0] + i;
        const pni_outfit* outfit =
            pni_outfit_put_on(world, chunk->entities[i], &mesh->look, &mesh->internal.outfit);
        const pni_place3d* place = pni_place3d_of(self->placer, chunk->entities[i]);
        if (place->visible && !mesh->internal.disabled) {
            pni_crowd_add(self, &chunk->entities[i], outfit, &mesh->look, place->matrix,
                          mesh->instances.items, mesh->instances.count);
        }
    }
}

void pni_crowd_begin(pni_crowd* self, pni_placer3d* placer, const pni_frustum* views, size_t view_count,
                     uint32_t mask)
{
    self->placer = placer;
    self->views = views;
    self->view_count = view_count;
    self->mask = mask;
    self->parcels.count = self->poses.count = self->count = self->shown = 0;
    pn_query renderers = {.with = {&pn_mesh_renderer_type},
                          .optional = {&pn_transform_type, &pni_skin_type, &pni_actor_type}};
    pn_each(placer->world, &renderers, add_renderers, self);
    pn_each(placer->world, &(pn_query){.with = {&pn_instanced_mesh_type}}, add_instanced, self);
}

static void work_out_parcel(void* context, size_t index)
{
    const pni_crowd* self = context;
    if (self->parcels.items[index].is_due) {
        pni_parcel_work_out(self, &self->parcels.items[index]);
    }
}

// Waking the other threads takes longer than one full parcel does.
static void work_out_parcels(pni_crowd* self)
{
    if (self->count > PARCEL_ROWS) {
        pni_jobs_run(pni_world_jobs(self->placer->world), self->parcels.count, work_out_parcel, self);
        return;
    }
    for (size_t i = 0; i < self->parcels.count; i++) {
        work_out_parcel(self, i);
    }
}

// Returns whether there were any.
static bool dress_misfits(pni_crowd* self)
{
    bool any = false;
    for (size_t i = 0; i < self->parcels.count; i++) {
        pni_parcel* parcel = &self->parcels.items[i];
        parcel->is_due = parcel->has_misfits;
        any |= parcel->is_due;
        for (size_t row = 0; parcel->is_due && row < parcel->count; row++) {
            pn_mesh_renderer* renderer = &parcel->renderers[row];
            pni_outfit_put_on(self->placer->world, parcel->entities[row], &renderer->look,
                              &renderer->internal.outfit);
        }
    }
    return any;
}

void pni_crowd_work_out(pni_crowd* self)
{
    pni_reserve(self->seen_in, self->count);
    pni_reserve(self->members, self->count);
    pni_reserve(self->groups, self->count);
    do {
        work_out_parcels(self);
    } while (dress_misfits(self));

    for (size_t i = 0; i < self->parcels.count; i++) {
        pni_parcel* parcel = &self->parcels.items[i];
        for (size_t row = 0; (parcel->skins || parcel->has_morphs) && row < parcel->count; row++) {
            pni_parcel_bend(self, parcel, row);
        }
        if (parcel->broken) {
            pni_report_broken_pose(self->placer->world, parcel->broken);
        }
        self->shown += parcel->shown;
    }
}

void pni_crowd_free(pni_crowd* self)
{
    free(self->parcels.items);
    free(self->seen_in.items);
    free(self->members.items);
    free(self->groups.items);
    free(self->parents.items);
    free(self->poses.items);
}
