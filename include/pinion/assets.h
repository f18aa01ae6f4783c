// The cache of images, sounds, fonts and templates. A file is decoded when it is first named, and is then
// shared by every name that leads to it. What has been freed is decoded again when it is next used, so names
// and pn_image pointers are good for as long as their world.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Makes `alias` another name for what `name` means now, in place of anything that it meant before.
/// An alias is matched exactly, letter case included. Nothing is loaded.
void pn_asset_alias(pn_world* world, pn_asset_kind kind, const char* alias, const char* name);

/// Likewise makes `name` mean a file that may lie anywhere. A relative path starts at the project's folder.
void pn_asset_file(pn_world* world, pn_asset_kind kind, const char* name, const char* path);

/// Decodes it now, so that its first use does not have to. False, and a fault, if it is missing or broken.
bool pn_asset_preload(pn_world* world, pn_asset_kind kind, const char* name);

/// Preloads it, and keeps it from being freed until each hold has been released.
bool pn_asset_hold(pn_world* world, pn_asset_kind kind, const char* name);
void pn_asset_release(pn_world* world, pn_asset_kind kind, const char* name);

/// Frees all that is not held, not playing, and not used in this tick or the last. Returns how many assets
/// that was. Templates and images made from pixels stay.
size_t pn_assets_collect(pn_world* world);

/// At a scene change, assets that neither the old scene nor the new one has used are freed, the longest
/// unused first, until no more than this many bytes of them are left. It starts as 128 MiB.
void pn_assets_set_budget(pn_world* world, size_t bytes);

/// Counted since the world was made.
typedef struct pn_asset_stats {
    size_t live;   ///< Assets in memory.
    size_t bytes;  ///< Of the images, sounds and fonts among them, without their copies on a device.
    size_t hits;   ///< Times that a name led to an asset in memory.
    size_t misses; ///< Times that a file had to be looked for or decoded.
    size_t freed;  ///< Assets that have been collected.
} pn_asset_stats;

/// As they are now.
pn_asset_stats pn_asset_stats_of(const pn_world* world);

PN_END_C
