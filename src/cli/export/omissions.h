// The files that a game's scripts and scenes seem to name, and that its export lacks.
#pragma once

#include "base/text.h"

/// Warns on stderr of each string in the packed scripts that is the path of such a file, or the start of one.
/// The project is the current folder.
void pni_warn_of_omissions(const pni_names* packed);
