// Files that seem to lie in the current folder, wherever the disk has none of the same name. Like the current
// folder, this belongs to the process: an exported game lays its archive there before anything else.
#pragma once

#include "base/file.h"

/// Each takes any path, and any thread may call it.
typedef struct pni_underlay {
    pni_stamp (*stamp)(const char* path);
    void (*list)(const char* path, pni_names* names); ///< Adds to the names.
    FILE* (*open)(const char* path);                  ///< NULL sets errno.
} pni_underlay;

/// NULL takes it away.
void pni_underlay_set(const pni_underlay* files);

/// Whether only the underlay has this file or folder.
bool pni_underlay_serves(const char* path);

/// Before a file is changed in place: puts it on the disk, or else the folder that it is to lie in, if only
/// the underlay has that. Whatever goes wrong shows when the file is opened.
void pni_underlay_copy_up(const char* path);

// For file.c, where the disk has failed it.

pni_stamp pni_underlay_stamp(const char* path);
FILE* pni_underlay_open(const char* path);

/// Takes the names that the disk has, and sorts them all.
void pni_underlay_list(const char* path, pni_names* names);

/// The disk's own answer.
pni_stamp pni_disk_stamp(const char* path);
