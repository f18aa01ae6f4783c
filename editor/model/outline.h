// A scene's hierarchy as a flat list of rows. The list is made a slice at a time, so that no frame's work
// grows with the scene. Meanwhile the former rows stay, and some may be of actors that have left.
#pragma once

#include "model/commands.h"

typedef struct ed_outline_row {
    ed_actor* actor; ///< NULL for the heading of those that have no transform, which come last.
    int depth;       ///< From 1.
} ed_outline_row;

typedef PNI_ARRAY(ed_outline_row) ed_outline_rows;

/// Starts as all zeros but for `scene` and `matches`.
typedef struct ed_outline {
    ed_scene* scene;
    bool (*matches)(const char* search, const char* text);

    /// Unless it is NULL or empty, the rows are the actors whose name, tag, template and components match,
    /// all at depth 1. It is freed with the rest.
    char* search;
    bool is_stale; ///< Set it after a change to the search, or to what is expanded.
    ed_outline_rows rows;

    uint64_t version, structure_version;
    bool is_walking;
    pn_entity at;
    int depth;
    ed_outline_rows coming, apart;
} ed_outline;

/// Does one slice, which is all of a small scene. True if the rows are up to date.
bool ed_outline_update(ed_outline* outline);
void ed_outline_free(ed_outline* outline);

static inline bool ed_outline_is_searching(const ed_outline* outline)
{
    return outline->search && outline->search[0];
}

/// Its index, or the number of rows.
size_t ed_outline_find(const ed_outline* outline, const ed_actor* actor);

/// Expands all that lie above it.
void ed_outline_unfold(ed_outline* outline, const ed_actor* actor);

/// Its name; or else in brackets the type of a component, or its id. The caller frees it.
char* ed_outline_label(const ed_actor* actor);

// Each of these passes over entities that are no ed_actor, and may be NULL.

ed_actor* ed_outline_parent(const ed_actor* actor);
ed_actor* ed_outline_first_child(const ed_actor* actor);
ed_actor* ed_outline_next_sibling(const ed_actor* actor);
