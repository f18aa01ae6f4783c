// Where scenes, templates and configs name a file, and what they would say if it had another path.
#pragma once

#include "model/project.h"

typedef struct ed_rewrite {
    ed_entry* entry;
    char* body;
} ed_rewrite;

typedef PNI_ARRAY(ed_document*) ed_documents;

typedef struct ed_references {
    ed_documents documents; ///< Those that name it.
    PNI_ARRAY(ed_rewrite) rewrites;
    pn_error obstacle; ///< Unless its message is empty, a reference that cannot follow.
    pni_names doubts;  ///< Lines for the log, of what may be a reference and is left alone.
} ed_references;

/// Of a file, or of all in a folder, that is still at `from`. `to` is NULL for one that is to go. It opens
/// every scene's and template's document, and changes none.
ed_references ed_references_find(ed_project* project, const char* from, const char* to);
void ed_references_free(ed_references* references);

/// Logs each line of a script, a map or the like that has the name of the file which was at `path`.
void ed_mentions_log(ed_project* project, const char* path);

/// Every family of files that is known by name in turn, and then NULL.
const pni_shelf* ed_shelf(size_t index);
