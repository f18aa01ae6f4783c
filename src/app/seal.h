// A seal is what a recording keeps of a digest.
//
// A short one is the total of one tick's turn in the round. A whole one covers everything, and goes on with
// the sum, the moment and two bytes for each part, which are enough to say where two runs differ.
#pragma once

#include "app/recording.h"
#include "ecs/digest.h"

/// Starts as all zeros.
typedef struct pni_seal {
    pni_digest digest;
    pni_buffer bytes;
} pni_seal;

/// Of the world as `tick` has left it. The short seals of any second cover everything between them.
void pni_seal_make(pni_seal* seal, pn_world* world, int64_t tick, bool whole);
void pni_seal_free(pni_seal* seal);

bool pni_seal_matches(const pni_seal* seal, const pni_entry* recorded);

typedef PNI_ARRAY(const char*) pni_part_names;

/// Such as `, in Enemy of the actor "crab" (id 7)`, or "" if the seals do not tell. The caller frees it.
char* pni_seal_difference(const pni_seal* seal, const pn_world* world, const pni_entry* recorded,
                          const pni_part_names* recorded_names);
