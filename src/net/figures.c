// Round trips, loss, and what each kind of component has cost.
#include "net/net.h"

void pni_note_round_trip(const pni_net* net, float* mean, int32_t ticks)
{
    const float weight = 0.05f;
    float seconds = (float)PNI_MAX(ticks, 1) / (float)pn_world_settings(net->world)->tick_rate;
    *mean = *mean == 0 ? seconds : *mean + (seconds - *mean) * weight;
}

void pni_note_loss(float* mean, bool is_lost)
{
    const float weight = 0.01f, negligible = 1e-4f;
    *mean += ((float)is_lost - *mean) * weight;
    *mean = *mean < negligible ? 0 : *mean;
}

pn_net_stats pn_net_stats_of(const pn_world* world)
{
    return pni_net_of(world)->stats;
}

static int compare_costs(const void* left, const void* right)
{
    const pni_net_cost* a = left;
    const pni_net_cost* b = right;
    return a->bytes != b->bytes ? (a->bytes < b->bytes) - (a->bytes > b->bytes) : strcmp(a->name, b->name);
}

void pni_costs_list(pni_net* net)
{
    if (net->schema.kinds.count == 0) {
        return;
    }
    while (net->costs.count > 0) {
        free(net->costs.items[--net->costs.count].name);
    }
    for (size_t i = 0; i < net->schema.kinds.count; i++) {
        const pni_net_kind* kind = net->schema.kinds.items[i];
        if (kind->bits > 0) {
            pni_push(net->costs, ((pni_net_cost){pni_copy_text(kind->name), (kind->bits + 7) / 8}));
        }
    }
    pni_sort(net->costs.items, net->costs.count, sizeof(pni_net_cost), compare_costs);
}

const pni_net_costs* pni_net_costs_of(const pn_world* world, double* seconds)
{
    pni_net* net = pni_net_of(world);
    pni_costs_list(net);
    *seconds = (double)net->ticks_online / pn_world_settings(world)->tick_rate;
    return &net->costs;
}
