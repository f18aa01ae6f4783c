// The asset cache. An asset stays at one address for as long as its world, and follows its file.
#pragma once

#include "assets/project.h"
#include "pinion/world.h"

/// Files are looked at for changes once in this many ticks.
enum {
    PNI_POLL_TICKS = 15
};

typedef struct pni_reader {
    pni_shelf shelf;

    /// Returns NULL and sets `error` for a file that cannot be used. For one that has a flaw but can, it
    /// returns the data and sets `error` too. It may keep `bytes`, and then clears them.
    void* (*decode)(pni_bytes* bytes, pn_error* error);
    void (*release)(void* data);
    pn_log_level flaw_level;

    /// What the name "" stands for, or NULL.
    void* (*built_in)(void);
} pni_reader;

typedef struct pni_asset {
    void* data;       ///< NULL while the file is missing or has never been readable.
    uint32_t index;   ///< Counts from 0 in its world, so users can keep data of their own in an array.
    uint32_t version; ///< Goes up whenever `data` changes.
    const pni_reader* reader;
    char* name;
    char* path;
    pni_stamp stamp;
    pn_error* error; ///< Why there is no data.
    bool reported;
} pni_asset;

extern const pn_plugin pni_assets_plugin;

pni_project* pni_project_of(const pn_world* world);
const pni_reader* pni_reader_of(pn_asset_kind kind);

/// Never NULL. Says nothing about an asset that has no data.
pni_asset* pni_asset_get(pn_world* world, pn_asset_kind kind, const char* name);

/// Never NULL. An asset that has no data is reported as a fault, once.
const pni_asset* pni_asset_use(pn_world* world, pn_asset_kind kind, const char* name);

/// Decodes a file without caching it. Release the result through the reader.
void* pni_asset_decode(pn_world* world, const pni_reader* reader, const char* path, pn_error* error);
