// Turning what a player typed into an address, without waiting for a name server.
#pragma once

#include "base/task.h"

/// A number such as "10.0.0.1", or "localhost". The first number goes in the highest byte.
bool pni_address_parse(const char* text, uint32_t* address);

typedef struct pni_lookup {
    enum {
        PNI_LOOKUP_PENDING,
        PNI_LOOKUP_FOUND,
        PNI_LOOKUP_FAILED,
    } status;
    uint32_t address;
    char name[256];
    pni_task* task; ///< The caller releases it.
} pni_lookup;

pni_lookup pni_lookup_start(const char* name);

/// Brings its status up to date.
void pni_lookup_check(pni_lookup* lookup);
