// A hash of a world's state that can say where two worlds differ.
//
// It is a sum, so the order in which things are added does not count, and neither does any address.
#pragma once

#include "ecs/world.h"

/// All that has one name: the components of a type, say.
typedef struct pni_digest_part {
    char* name;
    uint64_t salt;
    uint32_t sum;
} pni_digest_part;

/// Starts as all zeros.
typedef struct pni_digest {
    uint32_t total;

    /// Of entities alone: their plain sum, and one in which each is weighted by its index. If just one entity
    /// differs between two worlds, the second differs by its weight times what the first does.
    uint32_t sum, moment;

    PNI_ARRAY(pni_digest_part*) parts; ///< In the order in which they first came up.
    pni_map by_name;
} pni_digest;

/// Zeroes the sums, and keeps the parts.
void pni_digest_clear(pni_digest* digest);
void pni_digest_free(pni_digest* digest);

/// `entity` is null for what belongs to the whole world.
void pni_digest_add(pni_digest* digest, const char* name, pn_entity entity, uint64_t hash);

/// Adds what costs next to nothing: the random generator, the states and the number of entities.
void pni_digest_world(pni_digest* digest, const pn_world* world);

void pni_digest_resources(pni_digest* digest, pn_world* world);

typedef void pni_digest_fn(pni_digest* digest, pn_world* world, pn_entity entity);

/// Adds the components of every `stride`th entity from the index `first`, and calls `more` for each of them.
void pni_digest_entities(pni_digest* digest, pn_world* world, size_t first, size_t stride,
                         pni_digest_fn* more);

/// The live entity that alone explains why the sums are not these others, or null.
pn_entity pni_digest_blame(const pni_digest* digest, const pn_world* world, uint32_t sum, uint32_t moment);
