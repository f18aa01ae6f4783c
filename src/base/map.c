#include "base/map.h"

#include "base/memory.h"
#include "base/numbers.h"

typedef struct pni_map_slot {
    char* key; // NULL in an empty slot
    size_t size;
    size_t hash;
    void* value;
} slot;

// The high half is folded in because slots are picked by the low bits.
static size_t hash_bytes(const void* key, size_t size)
{
    uint64_t hash = pni_hash(PNI_HASH_START, key, size);
    return (size_t)(hash ^ hash >> 32);
}

// The slot that holds the key, or the empty one where it belongs.
static slot* probe(const pni_map* map, const void* key, size_t size, size_t hash)
{
    for (size_t i = hash;; i++) {
        slot* at = &map->slots[i & (map->capacity - 1)];
        if (!at->key || (at->hash == hash && at->size == size && memcmp(at->key, key, size) == 0)) {
            return at;
        }
    }
}

static void enlarge(pni_map* map)
{
    pni_map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->slots = pni_alloc(map->capacity * sizeof(slot));
    for (size_t i = 0; i < old.capacity; i++) {
        const slot* moved = &old.slots[i];
        if (moved->key) {
            *probe(map, moved->key, moved->size, moved->hash) = *moved;
        }
    }
    free(old.slots);
}

void* pni_map_find(const pni_map* map, const void* key, size_t size)
{
    return map->count ? probe(map, key, size, hash_bytes(key, size))->value : NULL;
}

void pni_map_insert(pni_map* map, const void* key, size_t size, void* value)
{
    if (map->count * 2 >= map->capacity) {
        enlarge(map);
    }
    size_t hash = hash_bytes(key, size);
    slot* at = probe(map, key, size, hash);
    if (!at->key) {
        *at = (slot){.key = pni_copy_span(key, size), .size = size, .hash = hash};
        map->count++;
    }
    at->value = value;
}

void pni_map_erase(pni_map* map, const void* key, size_t size)
{
    slot* at = map->count ? probe(map, key, size, hash_bytes(key, size)) : NULL;
    if (!at || !at->key) {
        return;
    }
    free(at->key);
    map->count--;

    // Close the gap with each later entry whose probe passes through it.
    size_t mask = map->capacity - 1;
    size_t gap = (size_t)(at - map->slots);
    for (size_t i = (gap + 1) & mask; map->slots[i].key; i = (i + 1) & mask) {
        if (((i - map->slots[i].hash) & mask) >= ((i - gap) & mask)) {
            map->slots[gap] = map->slots[i];
            gap = i;
        }
    }
    map->slots[gap] = (slot){0};
}

void pni_map_free(pni_map* map, void (*release)(void* value))
{
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key && release) {
            release(map->slots[i].value);
        }
        free(map->slots[i].key);
    }
    free(map->slots);
    *map = (pni_map){0};
}
