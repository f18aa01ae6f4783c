// What a project's folder holds, and the paths in it.
#pragma once

#include "model/project.h"

typedef struct ed_file {
    char* path; ///< From the project's folder.
    pni_stamp stamp;
    int depth; ///< From 0.
} ed_file;

typedef PNI_ARRAY(ed_file) ed_listing;

/// In pre-order, folders first. Hidden files and build/ are left out.
ed_listing ed_listing_read(const ed_project* project);
bool ed_listing_equal(const ed_listing* a, const ed_listing* b);
void ed_listing_free(ed_listing* listing);

/// The files that a name on the shelf can mean: its own as they are named there, and then any others by their
/// paths. Each has its extension.
pni_names ed_shelf_names(ed_project* project, const pni_shelf* shelf);

// The project's own folder is "". The caller frees each string that is not const.

char* ed_folder_of(const char* path);
char* ed_path_in(const char* folder, const char* name);

/// With its dot, or "".
const char* ed_extension_of(const char* path);

/// What is left of `path` after `top`, if it is that or lies in it; or else NULL.
const char* ed_path_after(const char* top, const char* path);

/// By its extension; but JSON is of a kind only on that kind's shelf.
bool ed_file_is_kind(const char* path, pn_asset_kind kind);
