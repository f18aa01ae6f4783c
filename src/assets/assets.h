// The asset cache. An asset stays at one address for as long as its world, and follows its file.
// Its data may be freed once it has gone unused for a tick, and comes back with its next use.
#pragma once

#include "assets/project.h"
#include "base/value.h"
#include "ecs/witness.h"
#include "pinion/assets.h"

/// Files are looked at for changes once in this many ticks.
enum {
    PNI_POLL_TICKS = 15
};

#define PNI_LAST_ASSET_KIND PN_ASSET_MODEL

typedef struct pni_reader {
    pni_shelf shelf;

    /// Returns NULL and sets `error` for a file that cannot be used. For one that has a flaw but can, it
    /// returns the data and sets `error` too. It may keep `bytes`, and then clears them.
    void* (*decode)(pni_bytes* bytes, pn_error* error);
    void (*release)(void* data);
    pn_log_level flaw_level;

    /// The bytes that the data takes. Without this it is never collected.
    size_t (*measure)(const void* data);

    /// What the name "" stands for, or NULL.
    void* (*built_in)(void);

    /// In place of `decode`, for a file that names others. It reports flaws itself.
    void* (*import)(pn_world* world, const char* path, const pni_bytes* bytes, pn_error* error);

    /// With this, the name "file?variant" is another asset of the same file, read in another way.
    void* (*import_variant)(pn_world* world, const char* path, const char* variant, const pni_bytes* bytes,
                            pn_error* error);

    /// Whether one of those others has changed since the last call.
    bool (*notice_changes)(pn_world* world, void* data);

    /// In place of `decode`, for a file that may be too large to hold. `path` is the OS's.
    void* (*open)(const char* path, pn_error* error);
} pni_reader;

/// Data that a newer file has replaced.
typedef struct pni_past_data {
    void* data;
    uint32_t last_edition;
} pni_past_data;

typedef struct pni_asset {
    void* data;       ///< NULL while it is dormant, or the file is missing or has never been readable.
    uint32_t index;   ///< Counts from 0 in its world, so users can keep data of their own in an array.
    uint32_t version; ///< Goes up whenever `data` changes.
    const pni_reader* reader;
    char* name;
    char* path;
    char* variant; ///< Or NULL. It is no part of `name`.
    pni_stamp stamp;
    pn_error* error; ///< Why there is no data.
    bool reported;
    bool dormant;      ///< It is loaded at its next use.
    bool made;         ///< Its data came from pni_asset_make, and no file is looked for.
    bool renamed;      ///< One of its names has gone to another asset, so a look-up must not be remembered.
    int64_t last_used; ///< A tick.
    size_t holds;
    size_t hits;
    bool pinned; ///< `data` goes to `past` when it is replaced.
    PNI_ARRAY(pni_past_data) past;
} pni_asset;

extern const pn_plugin pni_assets_plugin;

pni_project* pni_project_of(const pn_world* world);

/// NULL in a world without assets.
const pni_sandbox* pni_sandbox_of(const pn_world* world);

/// pni_witness_file for a path in the project.
void pni_project_witness(pn_world* world, pni_file_use use, const char* path);

const pni_reader* pni_reader_of(pn_asset_kind kind);

/// Never NULL. Says nothing about an asset that has no data.
pni_asset* pni_asset_get(pn_world* world, pn_asset_kind kind, const char* name);

/// Like pni_asset_get, but it neither loads the asset nor counts as a use.
pni_asset* pni_asset_find(pn_world* world, pn_asset_kind kind, const char* name);

/// The same by a path.
pni_asset* pni_asset_at(pn_world* world, pn_asset_kind kind, const char* path);

/// Never NULL. An asset that has no data is reported as a fault, once.
pni_asset* pni_asset_use(pn_world* world, pn_asset_kind kind, const char* name);

/// Loads what a string in a file names, or a list of them. That saves a hitch later, and one that is missing
/// is reported where it is named.
void pni_assets_load_named(pn_world* world, pn_asset_kind kind, const pni_value* name, const char* file);

/// Goes up whenever a file has changed under the running game.
uint32_t pni_assets_reloads(const pn_world* world);

/// Reloads the files that have changed, as every PNI_POLL_TICKS. Outside a tick, follow a reload with one.
void pni_assets_poll(pn_world* world);

/// Reads its file again without waiting for the next poll.
void pni_asset_reload(pn_world* world, pni_asset* asset);

/// Loads an asset that is dormant.
void pni_asset_wake(pn_world* world, pni_asset* asset);

/// Counts as a use of an asset that was looked up earlier.
static inline void pni_asset_touch(pn_world* world, pni_asset* asset)
{
    asset->last_used = pn_world_ticks(world);
    if (asset->dormant) {
        pni_asset_wake(world, asset);
    }
}

/// Counts from 1, and goes up whenever pinned data is replaced.
uint32_t pni_assets_edition(const pn_world* world);

/// The data that the asset had in an edition, if it was pinned then. Edition 0 is the present one, and pins
/// it.
const void* pni_asset_as_of(pni_asset* asset, uint32_t edition);

/// Makes `name` mean the asset.
void pni_asset_name(pn_world* world, pn_asset_kind kind, const char* name, pni_asset* asset);

/// Takes over `data`, as an asset that has no file. It replaces what was made under that name before.
pni_asset* pni_asset_make(pn_world* world, pn_asset_kind kind, const char* name, void* data);

/// Frees the data of an asset that was made.
void pni_asset_unmake(pn_world* world, pni_asset* asset);

/// Call it when a scene is about to replace another.
void pni_assets_scene_changed(pn_world* world);

/// Goes up whenever an asset loses its data, so that copies on a device can follow.
size_t pni_assets_unloads(const pn_world* world);

/// Decodes a file without caching it. Release the result through the reader.
void* pni_asset_decode(pn_world* world, const pni_reader* reader, const char* path, pn_error* error);
