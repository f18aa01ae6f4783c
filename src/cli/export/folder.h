// The folder of an export. The new files are made in a hidden corner of it, and take the places of the
// earlier ones only once they are all there. A list names them, and no file that it lacks is ever touched.
#pragma once

#include "base/file.h"

typedef struct pni_export_folder {
    char* path;      ///< Absolute.
    char* stage;     ///< Where the new files are made.
    pni_names files; ///< Those that have been made, from `stage`.

    pni_names earlier;
    bool is_new;
} pni_export_folder;

bool pni_is_export(const char* folder);

/// Whether the folder is absent, empty or an export.
bool pni_export_may_take(const char* folder, pn_error* error);

/// It waits for another export to the same folder. It is to be closed even if this fails.
bool pni_export_open(pni_export_folder* out, const char* folder, pn_error* error);

/// Where to make the file of this name. The caller frees it.
char* pni_export_add(pni_export_folder* out, const char* name);
bool pni_export_has(const pni_export_folder* out, const char* name);

/// On failure the earlier files are as they were.
bool pni_export_commit(pni_export_folder* out, pn_error* error);
void pni_export_close(pni_export_folder* out);
