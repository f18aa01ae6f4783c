// Where scenes, templates and configs name a file, and what they would say if it had another path.
#pragma once

#include "model/project.h"

typedef struct ed_rewrite {
    ed_entry* entry;
    char* body;
} ed_rewrite;

typedef PNI_ARRAY(ed_document*) ed_documents;

typedef struct ed_references {
    ed_documents documents; ///< Those that name any.
    PNI_ARRAY(ed_rewrite) rewrites;
    pn_error obstacle;  ///< Unless its message is empty, a reference that cannot follow.
    pni_names warnings; ///< Lines for the log, of what is or may be a reference, and is left alone.
} ed_references;

/// Of the files, and all in the folders, that are still at `from`. `to` has the new path of each, or is NULL
/// if they are to go. It opens every scene's and template's document, and changes none.
ed_references ed_references_find(ed_project* project, const pni_names* from, const pni_names* to);
void ed_references_free(ed_references* references);

/// Logs each line of a script, a map or the like that has the name of a file which was at one of the paths.
void ed_mentions_log(ed_project* project, const pni_names* paths);

/// Every family of files that is known by name in turn, and then NULL.
const pni_shelf* ed_shelf(size_t index);
