// One job's share of a crowd: from components to blocks, and from those to members.
#include "base/numbers.h"
#include "geometry/cuboid.h"
#include "render3d/block.h"
#include "render3d/crowd.h"

typedef struct worker {
    const pni_crowd* crowd;
    pni_parcel* parcel;
    pni_block block;
    pn_color colors[PNI_BLOCK_ROWS];
    uint32_t groups[PNI_BLOCK_ROWS];
    size_t shown;

    const pni_mesh* mesh; // of the last row, which the next is likely to have too
    pni_cuboid box;
} worker;

static inline void put_row(worker* self, size_t row, pn_pose pose, const pni_outfit* outfit,
                           const pn_appearance* look)
{
    pni_block* block = &self->block;
    block->views[row] =
        pni_audience_of(self->crowd, outfit, look->layer, self->colors[row], &self->groups[row]);
    if (!block->views[row]) {
        return;
    }
    if (self->mesh != outfit->mesh->data) {
        self->mesh = outfit->mesh->data;
        self->box = pni_cuboid_of(self->mesh->bounds);
        self->parcel->has_morphs |= self->parcel->renderers && self->mesh->target_count > 0;
    }
    if (!pni_vec3_is_zero(look->size)) {
        pose.scale = pni_vec3_multiply(pose.scale, pni_mesh_stretch(self->mesh, look->size));
    }
    pni_block_put(block->position, row, pose.position);
    pni_block_put(block->rotation, row, pose.rotation);
    pni_block_put(block->scale, row, pose.scale);
    pni_block_put(block->middle, row, self->box.middle);
    pni_block_put(block->half, row, self->box.half);
    self->shown++;
}

// Returns whether what it hangs from is visible.
static bool put_parent(worker* self, size_t row, size_t index, bool follows)
{
    uint32_t number = self->crowd->parents.items[self->parcel->first + index];
    const pni_place3d* parent = number ? &self->crowd->placer->places.items[number - 1] : NULL;
    pni_block_put_matrix(self->block.parent, row, parent && follows ? &parent->matrix : &PN_IDENTITY);
    return !parent || parent->visible;
}

// False if one of them needs another outfit.
static bool put_renderers(worker* self, size_t first, size_t count)
{
    static const pn_transform none = {.scale = {1, 1, 1}, .visible = true, .relative = true};
    const pni_parcel* parcel = self->parcel;
    for (size_t row = 0, i = first; row < count; row++, i++) {
        const pn_mesh_renderer* renderer = &parcel->renderers[i];
        const pn_transform* transform = parcel->transforms ? &parcel->transforms[i] : &none;
        if (!pni_outfit_fits(renderer->internal.outfit, &renderer->look)) {
            return false;
        }
        if (renderer->internal.disabled || !transform->visible ||
            (parcel->has_parents && !put_parent(self, row, i, transform->relative))) {
            continue;
        }
        self->colors[row] = renderer->look.color;
        put_row(self, row, pni_shown_pose(self->crowd->placer, parcel->entities[i], transform),
                renderer->internal.outfit, &renderer->look);
    }
    return true;
}

static void put_instances(worker* self, size_t first, size_t count)
{
    const pni_parcel* parcel = self->parcel;
    pn_color tint = parcel->look->color;
    for (size_t row = 0; row < count; row++) {
        const pn_instance* instance = &parcel->instances[first + row];
        self->colors[row] = pni_multiply_colors(instance->color, tint);
        put_row(self, row, (pn_pose){instance->position, instance->rotation, instance->scale}, parcel->outfit,
                parcel->look);
        if (first == 0) {
            pni_block_put_matrix(self->block.parent, row, &parcel->place);
        }
    }
}

static void take_members(worker* self, size_t first, size_t count, const uint64_t* audiences)
{
    const pni_crowd* crowd = self->crowd;
    pni_parcel* parcel = self->parcel;
    pni_block* block = &self->block;
    size_t start = parcel->first + first;
    memcpy(crowd->seen_in.items + start, block->views, count * sizeof block->views[0]);
    for (size_t row = 0; row < count; row++) {
        if (block->views[row]) {
            crowd->members.items[start + row] =
                (pni_member){pni_block_get_matrix(block->matrix, row), self->colors[row], PNI_AT_REST};
            crowd->groups.items[start + row] =
                self->groups[row] | (block->volume[row] < 0 ? PNI_GROUP_MIRRORED : 0);
        } else if (isnan(block->volume[row]) && audiences[row]) {
            parcel->broken = parcel->entities[parcel->renderers ? first + row : 0];
        }
    }
}

void pni_parcel_work_out(const pni_crowd* crowd, pni_parcel* parcel)
{
    worker self = {crowd, parcel, .block.has_parents = parcel->has_parents || parcel->instances};
    parcel->has_misfits = false;
    for (size_t first = 0; first < parcel->count; first += PNI_BLOCK_ROWS) {
        size_t count = PNI_MIN(parcel->count - first, (size_t)PNI_BLOCK_ROWS);
        memset(self.block.views, 0, sizeof self.block.views);
        if (parcel->instances) {
            put_instances(&self, first, count);
        } else if (!put_renderers(&self, first, count)) {
            parcel->has_misfits = true;
            return;
        }
        uint64_t audiences[PNI_BLOCK_ROWS];
        memcpy(audiences, self.block.views, sizeof audiences);
        pni_block_place(&self.block, crowd->views, crowd->view_count);
        take_members(&self, first, count, audiences);
    }
    parcel->shown = self.shown;
}
