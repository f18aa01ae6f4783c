// The one file that holds an exported game's resources. It is a ZIP archive whose members are stored, so that
// music streams from it, and whose dates are fixed, so that the same files give the same bytes.
// It holds under 4 GiB, in under 65,535 members.
#pragma once

#include "base/file.h"

typedef struct pni_archive_writer pni_archive_writer;

pni_archive_writer* pni_archive_create(const char* path, pn_error* error);

/// Adds the file at `path`. A folder, which may be empty, is added by a `name` that ends in a slash.
bool pni_archive_add(pni_archive_writer* archive, const char* name, const char* path, pn_error* error);
bool pni_archive_add_text(pni_archive_writer* archive, const char* name, const char* text, pn_error* error);

/// Releases the writer. With a NULL `error` the archive is being given up.
bool pni_archive_finish(pni_archive_writer* archive, pn_error* error);

/// Makes the archive the underlay of the folder that it lies in. Relative paths are taken to start there.
bool pni_archive_mount(const char* path, pn_error* error);
void pni_archive_unmount(void);
