#include "render3d/lineup.h"

#include "base/jobs.h"

typedef struct pni_tally {
    uint32_t count; // and then, where the next member goes
    bool is_solid;
    size_t blended_submeshes;
} tally;

static pni_mesh_batch batch_of(const pni_crowd* crowd, uint32_t group, size_t first, uint32_t count)
{
    return (pni_mesh_batch){
        .outfit = pni_outfit_ready(crowd->placer->world, group / PNI_GROUPS_EACH),
        .first = (uint32_t)first,
        .count = count,
        .is_mirrored = group & PNI_GROUP_MIRRORED,
        .is_faded = group & PNI_GROUP_FADED,
    };
}

// Neighbours are mostly of one group, and counting them in a register is much quicker.
static size_t count_groups(pni_lineup* self, const pni_crowd* crowd, uint64_t bit)
{
    const uint64_t* seen_in = crowd->seen_in.items;
    const uint32_t* groups = crowd->groups.items;
    size_t total = 0;
    self->met.count = 0;
    for (size_t i = 0; i < crowd->count;) {
        if (!(seen_in[i] & bit)) {
            i++;
            continue;
        }
        uint32_t group = groups[i];
        uint32_t count = 0;
        for (; i < crowd->count && (!(seen_in[i] & bit) || groups[i] == group); i++) {
            count += (seen_in[i] & bit) != 0;
        }
        if (self->tallies.items[group].count == 0) {
            pni_push(self->met, group);
        }
        self->tallies.items[group].count += count;
        total += count;
    }
    return total;
}

static void open_batch(pni_lineup* self, const pni_crowd* crowd, uint32_t group, uint32_t view)
{
    tally* own = &self->tallies.items[group];
    pni_mesh_batch batch = batch_of(crowd, group, self->order.count, own->count);
    const pni_outfit* outfit = batch.outfit;
    *own = (tally){batch.first};
    for (size_t i = 0; i < outfit->surfaces.count; i++) {
        bool blends = batch.is_faded || pni_surface_blends(&outfit->surfaces.items[i], outfit->mesh->data);
        own->is_solid |= !blends;
        own->blended_submeshes += blends && view == 0;
    }
    if (own->is_solid) {
        batch.view = view;
        pni_push(self->solid, batch);
        self->order.count += batch.count;
    }
}

// Further is lower, and so comes first.
static void add_rank(pni_lineup* self, const pni_crowd* crowd, pn_vec3 place, size_t item)
{
    float depth = pni_depth_from(&crowd->views[0].lens, place);
    pni_push(self->ranks, ((pni_rank){pni_depth_of(0, -depth), (uint32_t)item, (uint32_t)item}));
}

static void rank_member(pni_lineup* self, const pni_crowd* crowd, size_t index)
{
    const pni_outfit* outfit =
        pni_outfit_at(crowd->placer->world, crowd->groups.items[index] / PNI_GROUPS_EACH);
    add_rank(self, crowd, pni_member_middle(crowd, &crowd->members.items[index], outfit->mesh->data), index);
}

static size_t arrange_view(pni_lineup* self, const pni_crowd* crowd, uint32_t view)
{
    uint64_t bit = (uint64_t)1 << view;
    size_t total = count_groups(self, crowd, bit);
    for (size_t i = 0; i < self->met.count; i++) {
        open_batch(self, crowd, self->met.items[i], view);
    }
    pni_reserve(self->order, self->order.count);
    for (size_t i = 0; total > 0 && i < crowd->count; i++) {
        if (crowd->seen_in.items[i] & bit) {
            tally* own = &self->tallies.items[crowd->groups.items[i]];
            if (own->is_solid) {
                self->order.items[own->count++] = (uint32_t)i;
            }
            if (own->blended_submeshes > 0) {
                rank_member(self, crowd, i);
            }
        }
    }
    for (size_t i = 0; i < self->met.count; i++) {
        self->tallies.items[self->met.items[i]].count = 0;
    }
    return total;
}

// Members with several blended submeshes cannot share a call, since each must be whole before the next.
static void arrange_blended(pni_lineup* self, const pni_crowd* crowd)
{
    uint32_t open = UINT32_MAX;
    pni_ranks_sort(&self->ranks);
    for (size_t i = 0; i < self->ranks.count; i++) {
        uint32_t item = self->ranks.items[i].item;
        if (item >= crowd->count) {
            pni_push(self->blended, ((pni_mesh_batch){.first = item - (uint32_t)crowd->count}));
            open = UINT32_MAX;
            continue;
        }
        uint32_t group = crowd->groups.items[item];
        if (group != open || self->tallies.items[group].blended_submeshes > 1) {
            pni_push(self->blended, batch_of(crowd, group, self->order.count, 0));
            open = group;
        }
        self->blended.items[self->blended.count - 1].count++;
        pni_push(self->order, item);
    }
}

void pni_lineup_arrange(pni_lineup* self, const pni_crowd* crowd, const pn_vec3* guests, size_t guest_count)
{
    self->order.count = self->solid.count = self->blended.count = self->ranks.count = 0;
    pni_extend(self->tallies, pni_outfit_limit(crowd->placer->world) * PNI_GROUPS_EACH);
    self->seen = arrange_view(self, crowd, 0);
    for (size_t i = 0; i < guest_count; i++) {
        add_rank(self, crowd, guests[i], crowd->count + i);
    }
    arrange_blended(self, crowd);
    for (uint32_t view = 1; view < crowd->view_count; view++) {
        arrange_view(self, crowd, view);
    }
}

enum {
    MEMBERS_IN_A_JOB = 8192
};

typedef struct copy {
    const pni_lineup* lineup;
    const pni_member* from;
    pni_member* to;
} copy;

static void copy_share(void* context, size_t index)
{
    copy job = *(const copy*)context;
    const uint32_t* order = job.lineup->order.items;
    size_t end = PNI_MIN((index + 1) * MEMBERS_IN_A_JOB, job.lineup->order.count);
    for (size_t i = index * MEMBERS_IN_A_JOB; i < end; i++) {
        job.to[i] = job.from[order[i]];
    }
}

void pni_lineup_write(const pni_lineup* self, const pni_crowd* crowd, pni_member* members)
{
    pni_jobs_run(pni_world_jobs(crowd->placer->world),
                 (self->order.count + MEMBERS_IN_A_JOB - 1) / MEMBERS_IN_A_JOB, copy_share,
                 &(copy){self, crowd->members.items, members});
}

void pni_lineup_free(pni_lineup* self)
{
    free(self->order.items);
    free(self->solid.items);
    free(self->blended.items);
    free(self->tallies.items);
    free(self->met.items);
    free(self->ranks.items);
}
