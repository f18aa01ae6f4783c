// The steps with files that each system takes in its own way. file.h is built on them.
#pragma once

#include "base/file.h"
#include "base/system_names.h"

#include <time.h>

int64_t pni_nanoseconds(struct timespec time);

/// Whatever goes wrong shows when the folder is used.
void pni_disk_make_folder(const char* path);

/// Replaces a file that is there, which C's rename need not. False sets errno.
bool pni_disk_rename(const char* from, const char* to);

/// Of the "/" that it starts with; on Windows also of "C:/", "C:" or "//server/share/". 0 if it is relative.
size_t pni_path_root_length(const char* path);

/// Absolute, and with its links resolved. The caller frees it. NULL unless the path exists.
char* pni_real_path(const char* path);
