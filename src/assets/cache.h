// What the files of the asset cache share.
#pragma once

#include "assets/assets.h"

typedef struct pni_cache {
    pni_project project;
    PNI_ARRAY(pni_asset*) assets;
    pni_map by_name[PNI_LAST_ASSET_KIND + 1];
    pni_map by_path;
    pni_map variants;    ///< By the index of the plain asset, and the variant.
    size_t next_missing; ///< Where the search for missing files goes on.
    size_t misses;
    size_t freed;
    size_t unloads; ///< See pni_assets_unloads.
    uint32_t edition;
    uint32_t reloads;

    size_t budget;
    int64_t scene_start, old_scene_start; ///< Ticks.
    bool scene_changed;                   ///< In this tick.
} pni_cache;

pni_cache* pni_cache_of(const pn_world* world);

/// A system, for after the new scene has named what it needs.
void pni_collect_after_scene_change(pn_world* world, void* cache);
