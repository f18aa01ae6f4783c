// Finding a project's files by the names that games give them: in any letter case, with either slash.
// Every path that comes out of here is relative to the folder that holds resources/.
#pragma once

#include "assets/sandbox.h"

/// Starts as all zeros, in the current folder.
typedef struct pni_project {
    char* root;
    pni_map listings;
    int suggestions;     ///< How many nearest names have been worked out.
    bool is_confined;    ///< No name leads out of the project, since some have come from a server.
    pni_sandbox sandbox; ///< It outlasts pni_project_free, and so a change of folder.
} pni_project;

/// A family of files in resources/.
typedef struct pni_shelf {
    const char* noun;          ///< Such as "image", for messages.
    const char* folder;        ///< Such as "resources/images".
    const char* extensions[5]; ///< In order of preference, then NULL.
    size_t size_limit;
    bool takes_paths; ///< A name with its extension may also be a path to anywhere.
} pni_shelf;

void pni_project_free(pni_project* project);

/// The path by which the OS knows the file. The caller frees it, as it does every string here.
char* pni_project_full_path(const pni_project* project, const char* path);

/// The same for a file that is about to be written or removed.
char* pni_project_path_to_write(pni_project* project, const char* path);

/// The path as it is spelled on disk, preferring an exact match. NULL if there is none, or if it leads
/// out of the project.
char* pni_project_resolve(pni_project* project, const char* path);

/// Where a path that is written in `file` leads, which may be out of the project. It is spelled as on disk
/// if there is such a file.
char* pni_project_follow(pni_project* project, const char* file, const char* path);

/// Whether the path has one of the shelf's extensions.
bool pni_shelf_takes(const pni_shelf* shelf, const char* path);

/// What follows the shelf's folder and its slash, if the path lies there in any letter case; or else NULL.
const char* pni_path_on_shelf(const pni_shelf* shelf, const char* path);

/// The file on the shelf that `name` means, or NULL.
char* pni_project_find(pni_project* project, const pni_shelf* shelf, const char* name);

/// The names of all the files on the shelf, subfolders included, each with its extension.
pni_names pni_project_list(pni_project* project, const pni_shelf* shelf);

/// The same kind of file anywhere in resources/, where a path can name it.
pni_shelf pni_shelf_widened(const pni_shelf* shelf);

/// Offers each name on the shelf.
void pni_project_suggest(pni_project* project, const pni_shelf* shelf, pni_nearest* nearest);

/// Says that the shelf has no `name`, and what it has that is closest. Returns false.
bool pni_project_missing(pni_project* project, const pni_shelf* shelf, const char* name, pn_error* error);

pni_stamp pni_project_stamp(const pni_project* project, const char* path);

/// Whether the file is there, and is not as `stamp` says; which is then brought up to date.
bool pni_project_notice(const pni_project* project, const char* path, pni_stamp* stamp);

bool pni_project_read(const pni_project* project, const char* path, size_t limit, pni_bytes* bytes,
                      pn_error* error);
