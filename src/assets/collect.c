// Holding assets, and freeing those that nothing uses.
#include "assets/cache.h"

static size_t size_of(const pni_asset* asset)
{
    return asset->data && asset->reader->measure ? asset->reader->measure(asset->data) : 0;
}

// Only what has a file can come back.
static bool is_unused_since(const pni_asset* asset, int64_t tick)
{
    return asset->data && asset->path && asset->reader->measure && asset->holds == 0 &&
           asset->last_used < tick;
}

static void collect(pni_cache* cache, pni_asset* asset)
{
    asset->reader->release(asset->data);
    asset->data = NULL;
    asset->dormant = true;
    cache->freed++;
    cache->unloads++;
}

size_t pn_assets_collect(pn_world* world)
{
    pni_cache* cache = pni_cache_of(world);
    size_t before = cache->freed;
    for (size_t i = 0; i < cache->assets.count; i++) {
        // What the last tick drew is still being shown.
        if (is_unused_since(cache->assets.items[i], pn_world_ticks(world) - 1)) {
            collect(cache, cache->assets.items[i]);
        }
    }
    return cache->freed - before;
}

static int by_last_use(const void* first, const void* second)
{
    const pni_asset* a = *(pni_asset* const*)first;
    const pni_asset* b = *(pni_asset* const*)second;
    if (a->last_used != b->last_used) {
        return a->last_used < b->last_used ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

static void collect_down_to_budget(pni_cache* cache)
{
    PNI_ARRAY(pni_asset*) unused = {0};
    size_t bytes = 0;
    for (size_t i = 0; i < cache->assets.count; i++) {
        if (is_unused_since(cache->assets.items[i], cache->old_scene_start)) {
            pni_push(unused, cache->assets.items[i]);
            bytes += size_of(cache->assets.items[i]);
        }
    }
    if (unused.count > 1) {
        qsort(unused.items, unused.count, sizeof(pni_asset*), by_last_use);
    }
    for (size_t i = 0; i < unused.count && bytes > cache->budget; i++) {
        bytes -= size_of(unused.items[i]);
        collect(cache, unused.items[i]);
    }
    free(unused.items);
}

void pni_assets_scene_changed(pn_world* world)
{
    pni_cache* cache = pni_cache_of(world);
    cache->old_scene_start = cache->scene_start;
    cache->scene_start = pn_world_ticks(world);
    cache->scene_changed = true;
}

void pni_collect_after_scene_change(pn_world* world, void* cache)
{
    (void)world;
    pni_cache* self = cache;
    if (self->scene_changed) {
        self->scene_changed = false;
        collect_down_to_budget(self);
    }
}

void pn_assets_set_budget(pn_world* world, size_t bytes)
{
    pni_cache_of(world)->budget = bytes;
}

size_t pni_assets_unloads(const pn_world* world)
{
    return pni_cache_of(world)->unloads;
}

static bool is_named(pn_world* world, pn_asset_kind kind, const char* name)
{
    if (kind <= PN_ASSET_NONE || kind > PNI_LAST_ASSET_KIND) {
        pn_log(world, PN_LOG_FAULT, "%d is not a kind of asset", (int)kind);
        return false;
    }
    if (!name) {
        pn_log(world, PN_LOG_FAULT, "the name of an asset cannot be NULL");
    }
    return name != NULL;
}

static bool may_alias(pn_world* world, pn_asset_kind kind, const char* alias, const char* name)
{
    if (!is_named(world, kind, name)) {
        return false;
    }
    if (!alias || !alias[0]) {
        pn_log(world, PN_LOG_FAULT, "an alias of \"%.64s\" cannot be empty", name);
        return false;
    }
    return true;
}

void pn_asset_alias(pn_world* world, pn_asset_kind kind, const char* alias, const char* name)
{
    if (may_alias(world, kind, alias, name)) {
        pni_asset_name(world, kind, alias, pni_asset_find(world, kind, name));
    }
}

void pn_asset_file(pn_world* world, pn_asset_kind kind, const char* name, const char* path)
{
    if (may_alias(world, kind, name, path)) {
        pni_asset_name(world, kind, name, pni_asset_at(world, kind, path));
    }
}

bool pn_asset_preload(pn_world* world, pn_asset_kind kind, const char* name)
{
    return is_named(world, kind, name) && pni_asset_use(world, kind, name)->data;
}

bool pn_asset_hold(pn_world* world, pn_asset_kind kind, const char* name)
{
    if (!is_named(world, kind, name)) {
        return false;
    }
    pni_asset_find(world, kind, name)->holds++;
    return pn_asset_preload(world, kind, name);
}

void pn_asset_release(pn_world* world, pn_asset_kind kind, const char* name)
{
    if (!is_named(world, kind, name)) {
        return;
    }
    pni_asset* asset = pni_asset_find(world, kind, name);
    if (asset->holds == 0) {
        pn_log(world, PN_LOG_WARNING, "the %s \"%.64s\" is not held, so it cannot be released",
               asset->reader->shelf.noun, name);
        return;
    }
    asset->holds--;
}

pn_asset_stats pn_asset_stats_of(const pn_world* world)
{
    const pni_cache* cache = pni_cache_of(world);
    pn_asset_stats stats = {.misses = cache->misses, .freed = cache->freed};
    for (size_t i = 0; i < cache->assets.count; i++) {
        const pni_asset* asset = cache->assets.items[i];
        stats.live += asset->data != NULL;
        stats.bytes += size_of(asset);
        stats.hits += asset->hits;
    }
    return stats;
}
