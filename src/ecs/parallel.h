// For the engine's own loops, which do little to each entity.
#pragma once

#include "pinion/world.h"

enum {
    PNI_WORTH_THREADS = 16384 ///< Fewer rows are done before a thread has woken.
};

/// As pn_each_parallel, but on this thread alone unless there are that many. `later` may be NULL.
void pni_each_shared(pn_world* world, const pn_query* query, pn_parallel_fn* visit, void* context);

/// The index of every entity is less.
size_t pni_entity_index_limit(const pn_world* world);
