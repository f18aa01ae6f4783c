// The inner loop of the transform pass. Every version gives the same bits.
#pragma once

#include "pinion/transform.h"

typedef struct pni_node {
    const pn_transform* local;
    const pn_world_transform* parent; ///< NULL at the top.
    pn_world_transform* own;
} pni_node;

/// Works out each node's `own`, in order.
typedef void pni_refresh_fn(const pni_node* nodes, size_t count);

pni_refresh_fn pni_refresh_plain;

/// The fastest that this CPU can run.
pni_refresh_fn* pni_best_refresh(void);
