// Generated files.
#pragma once

#include "pinion/base.h"

/// Writes the file unless it has this text already. So it keeps its time, and causes no work for a compiler
/// or an editor.
bool pni_file_refresh(const char* path, const char* text, pn_error* error);
