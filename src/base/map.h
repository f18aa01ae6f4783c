// A hash map from byte strings to pointers. It cannot be iterated, so nothing depends on hash order.
#pragma once

#include "pinion/base.h"

#include <string.h>

/// Starts as all zeros. Keys are copied.
typedef struct pni_map {
    struct pni_map_slot* slots;
    size_t count;
    size_t capacity;
} pni_map;

/// NULL when the key is absent.
void* pni_map_find(const pni_map* map, const void* key, size_t size);
void pni_map_insert(pni_map* map, const void* key, size_t size, void* value);
void pni_map_erase(pni_map* map, const void* key, size_t size);

/// Empties the map, passing each value to `release` unless that is NULL.
void pni_map_free(pni_map* map, void (*release)(void* value));

static inline void* pni_map_get(const pni_map* map, const char* key)
{
    return pni_map_find(map, key, strlen(key));
}

static inline void pni_map_set(pni_map* map, const char* key, void* value)
{
    pni_map_insert(map, key, strlen(key), value);
}
